"""Apply to all spreads what was corrected, and nothing else."""

from dataclasses import replace

from tests.pages.annotation.samples import CLASS, MODIFIER, with_fields
from tests.pages.browser import wait_until
from tests.scoring.marked import marked

D = "Disease"


def promised(curator):
    return wait_until(lambda: curator.text("#everywhere-count"))


def test_a_new_boundary_reaches_each_form_and_is_counted_beforehand(anyone):
    documents = [
        marked("😀 lung [cancer], lung cancer. Lung Cancer, lung cancers, LUNG CANCER", "1"),
        with_fields(marked("Lung [cancer] or [small lung cancer], [cancer]", "2"), concept="D2"),
        with_fields(marked("[lung cancer|Modifier] cells", "3"), concept="D3"),
    ]
    anyone.open(*documents)
    anyone.press("j", "u")
    assert promised(anyone) == "change 1, add 2"
    anyone.click("Apply to all")
    assert anyone.message() == (
        "Changed 1 and added 2 of “lung cancer” in 2 documents. "
        "Left 1 where another mention overlaps."
    )
    assert anyone.mentions()[2] == [("lung cancer", MODIFIER)]
    anyone.press("2", "Shift+R")
    first, second, third = anyone.documents()
    assert [(m.start, m.type) for m in first.mentions] == [(k, CLASS) for k in (2, 15, 28)]
    assert [m.text for m in second.mentions] == ["Lung cancer", "small lung cancer", "cancer"]
    assert (second.mentions[0].concept, second.mentions[0].type) == ("D2", CLASS)
    assert third.mentions == (replace(documents[2].mentions[0], type=CLASS),)
    anyone.press("Delete", "Shift+H")
    assert [len(found) for found in anyone.mentions()] == [0, 3, 1]
    assert promised(anyone) == "clear 2"
    anyone.press("Shift+R")
    assert [len(found) for found in anyone.mentions()] == [0, 2, 0]
    anyone.press(*["Control+z"] * 7)
    assert anyone.documents() == documents


def test_a_category_or_a_concept_adds_no_mention_and_changes_no_other_field(anyone):
    document = with_fields(marked("[gout], [Gout|Modifier], gout"), concept="D1")
    anyone.open(document)
    anyone.press("j", "Shift+R")
    assert "Only a correction" in anyone.message() and anyone.documents() == [document]
    anyone.type_concept("Gout", "Enter", "Shift+R")
    linked = with_fields(document, concept="MESH:D006073", concept_name="Gout")
    assert anyone.documents() == [linked]
    anyone.press("Control+z", "Control+z", "2", "Shift+R")
    assert anyone.documents() == [with_fields(document, type=CLASS)]


def test_what_was_rejected_stays_out_even_after_a_reload(anyone):
    anyone.open(marked("fog, [fog], fog, fog"))
    anyone.press("j", "Delete")
    anyone.select("fog")
    anyone.press("1", "Shift+R")
    assert "added 2" in anyone.message() and "Left 1 that you decided" in anyone.message()
    anyone.press("j", "Delete")
    anyone.reload()
    anyone.press("j", "3", "Shift+R")
    assert [(m.start, m.type) for m in anyone.documents()[0].mentions] == [(0, CLASS), (15, CLASS)]


def test_a_choice_made_by_hand_stays_and_a_spread_one_can_be_taken_back(curator):
    curator.open(marked("[flu], [flu], [flu]"))
    curator.press("k", "5", "j", "3", "Shift+R")
    assert curator.mentions() == [[("flu", CLASS), ("flu", CLASS), ("flu", MODIFIER)]]
    curator.press("1", "Shift+R")
    assert curator.mentions() == [[("flu", D), ("flu", D), ("flu", MODIFIER)]]
    curator.press("Delete", "Shift+R")
    assert curator.mentions() == [[("flu", MODIFIER)]]


def test_a_checked_document_changes_only_at_a_second_press(curator):
    curator.open(marked("[flu]", "1"), marked("[flu]", "2"), marked("[flu]", "3"))
    curator.press("Control+Enter", "j", "3")
    curator.click("Apply to all", count=2)
    assert curator.mentions() == [[("flu", D)], [("flu", CLASS)], [("flu", CLASS)]]
    assert promised(curator) == "change 1, add 0"
    curator.click("Apply to checked")
    assert curator.mentions()[0] == [("flu", CLASS)]
    assert curator.text("#progress") == "0 of 3 checked"
