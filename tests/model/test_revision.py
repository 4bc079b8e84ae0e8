import pytest

from rnnner import Document, Mention
from rnnner.model.revision import (
    parted_at_definitions,
    with_repeats_of_sure_names,
    with_short_forms_as_defined,
)
from rnnner.text.analysis import Analysis
from rnnner.text.sections import with_sections


def revised(marked, score):
    """Mentions are marked <so>, before and after."""
    text, mentions = "", []
    for k, piece in enumerate(marked.replace(">", "<").split("<")):
        if k % 2:
            mentions.append(Mention(len(text), len(text) + len(piece), piece, "D", score))
        text += piece
    analysis = Analysis([Document("", text)])
    context = text, analysis.text, analysis.definitions[0]
    mentions = with_short_forms_as_defined(mentions, *context, {"fog", "MELAS"}.__contains__)
    for m in reversed(with_repeats_of_sure_names(mentions, *context)):
        text = f"{text[: m.start]}<{m.text}>{text[m.end :]}"
    return text


@pytest.mark.parametrize(
    ("before", "score", "after"),
    [
        ("<Wilson disease> (WD). WD, not WDX", 0.6, "<Wilson disease> (<WD>). <WD>, not WDX"),
        ("Hearing screen (<HS>). An <HS> test", 0.6, "Hearing screen (HS). An HS test"),
        ("Brain fog (<BF>). BF", 0.99, "<Brain fog> (<BF>). <BF>"),
        ("<Tumor> growth factor (TGF)", 0.99, "<Tumor> growth factor (TGF)"),
        ("<gout>, gout and <acute gout>", 0.99, "<gout>, <gout> and <acute gout>"),
        ("On <HD> (hemodialysis). <HD> tires", 0.99, "On HD (hemodialysis). HD tires"),
        ("AS (<aortic stenosis>). AS", 0.6, "<AS> (<aortic stenosis>). <AS>"),
        ("<Pain> relief scale (<PRS>)", 0.6, "<Pain> relief scale (PRS)"),
        ("World Alliance for <Gout> (<WAG>). WAG", 0.99, "World Alliance for <Gout> (WAG). WAG"),
        ("<Paget disease> (PD), PD-L1, PD-free", 0.6, "<Paget disease> (<PD>), PD-L1, <PD>-free"),
        ("lung (LC) or <skin cancer> (SC)", 0.6, "lung (<LC>) or <skin cancer> (<SC>)"),
        ("Mild early lactic acid spell (<MELAS>)", 0.6, "Mild early lactic acid spell (<MELAS>)"),
        ("Mild early lactic acid spell (<MELAS>)", 1, "<Mild early lactic acid spell> (<MELAS>)"),
        ("<gout>, gout", 0.6, "<gout>, gout"),
    ],
)
def test_a_document_agrees_with_itself(before, score, after):
    assert revised(before, score) == after


def test_a_mention_names_the_section_that_holds_it():
    mentions = [Mention(at, at + 1, "x", "D") for at in (0, 2, 6, 9)]
    found = with_sections(mentions, Document("", "", passages=((5, 8, "METHODS"), (1, 4, "title"))))
    assert [m.section for m in found] == [None, "title", "METHODS", None]


@pytest.mark.parametrize(
    ("name", "listed", "kept"),
    [
        ("Crohn disease (CD) flare", {"Crohn disease"}, "Crohn disease"),
        ("Crohn disease (CD) flare", {"Crohn disease", "Crohn disease flare"}, None),
        ("Crohn disease (CD) flare", set(), None),
        ("Crohn disease (mild) flare", {"Crohn disease"}, None),
    ],
)
def test_a_listed_name_ends_where_it_defines_its_short_form(name, listed, kept):
    (definitions,), whole = (
        Analysis([Document("", name)]).definitions,
        Mention(0, len(name), name, "D"),
    )
    (mention,) = parted_at_definitions([whole], definitions, listed.__contains__)
    assert mention.text == name[mention.start : mention.end] == (kept or name)
