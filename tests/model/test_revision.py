import pytest

from rnnner import Document, Mention
from rnnner.model.revision import made_consistent, parted_at_definitions
from rnnner.text.analysis import Analysis
from rnnner.text.sections import with_sections


def revised(marked, score):
    """Mentions are marked <so>, before and after."""
    text, mentions = "", []
    for k, piece in enumerate(marked.replace(">", "<").split("<")):
        if k % 2:
            mentions.append(Mention(len(text), len(text) + len(piece), piece, "D", score))
        text += piece
    tokens = Analysis([Document("", text)])
    for m in reversed(made_consistent(mentions, text, tokens.text, tokens.long_forms[0])):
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
    (long_forms,), whole = (
        Analysis([Document("", name)]).long_forms,
        Mention(0, len(name), name, "D"),
    )
    (mention,) = parted_at_definitions([whole], long_forms, listed.__contains__)
    assert mention.text == name[mention.start : mention.end] == (kept or name)
