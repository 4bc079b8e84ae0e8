"""The concept box, and the corrections of names as lists."""

from collections import Counter

from rnnner.linking.catalogue import catalogue
from rnnner.pages.annotation import page
from tests.pages.annotation.samples import with_fields
from tests.pages.browser import wait_until
from tests.scoring.marked import marked

FIBROSIS = {"concept": "MESH:D005355", "concept_name": "Fibrosis", "concept_score": 0.6}
CIRRHOSIS = "MESH:D008103", "Liver Cirrhosis"
DOCUMENTS = [
    with_fields(marked("[cirrhosis] and [gout]", "1"), **FIBROSIS, codes={"omim": ["1"]}),
    marked("[acne]", "2"),
]


def link(curator):
    mention = curator.documents()[0].mentions[0]
    return mention.concept, mention.concept_name


def offers(curator):
    return curator.each("#concepts:not([hidden]) .note")


def test_a_name_or_an_id_saves_both(anyone):
    anyone.open(*DOCUMENTS)
    anyone.press("j")
    for typed in "Liver Cirrhosis", "d008103", "hepatic cirrhosis":
        anyone.type_concept(typed, "Enter")
        assert "Liver Cirrhosis (MESH:D008103)" in anyone.message()
        changed = anyone.documents()[0].mentions[0]
        assert (changed.concept, changed.concept_name, changed.codes) == (*CIRRHOSIS, None)
        anyone.press("Control+z")
    anyone.type_concept("Wilson's disease", "Enter")
    assert link(anyone) == ("MESH:D006527", "Hepatolenticular Degeneration")
    anyone.type_concept("D008103|D006073", "Enter")
    assert link(anyone) == ("MESH:D008103|MESH:D006073", "Liver Cirrhosis|Gout")


def test_the_linkers_other_candidates_come_first_and_typing_searches(anyone):
    candidates = catalogue([], Counter(["cirrhosis"]), None)["candidates"]["cirrhosis"]
    others = [id for id, _ in candidates if id != FIBROSIS["concept"]]
    anyone.open(*DOCUMENTS)
    anyone.press("j")
    anyone.type_concept("")
    assert offers(anyone)[: len(others)] == others and CIRRHOSIS[0] in others
    anyone.press(*"cirr liv")
    assert offers(anyone)[0] == CIRRHOSIS[0]
    anyone.press("ArrowDown", "Enter")
    assert link(anyone) == CIRRHOSIS and not offers(anyone)
    anyone.type_concept("gou")
    anyone.click("#concepts .row")
    assert link(anyone) == ("MESH:D006073", "Gout")


def test_what_is_no_concept_is_refused_unless_the_curator_insists(anyone):
    anyone.open(*DOCUMENTS)
    anyone.press("j")
    anyone.type_concept("D0081033", "Enter", "Control+s")
    assert "No concept has the name or id “D0081033”" in anyone.message()
    assert anyone.documents() == DOCUMENTS
    wait_until(lambda: "“cirrhosis” is unchanged" in anyone.message())
    anyone.type_concept("LOCAL:7", "Enter", "Enter")
    assert link(anyone) == ("LOCAL:7", None)


def test_a_click_on_a_list_straight_after_typing_does_both(anyone):
    anyone.open(*DOCUMENTS)
    anyone.press("j")
    anyone.type_concept("liver cirrhosis")
    anyone.click("#mentions-1")
    assert anyone.chosen() == "gout"
    anyone.type_concept("gout")
    anyone.click("#documents-1")
    assert anyone.text("#document-id") == "2"
    assert [m.concept_name for m in anyone.documents()[0].mentions] == ["Liver Cirrhosis", "Gout"]


def test_the_box_searches_the_users_own_vocabulary(curator, tmp_path):
    (tmp_path / "terms.tsv").write_text(
        "id\tname\tsynonyms\nL:1\t<b>Zor</b>\tblue fog\nL:2\tZar\t\n"
    )
    with open(tmp_path / "page.html", "w", encoding="utf-8") as file:
        page.write([DOCUMENTS[1].to_dict()], file, vocabulary=str(tmp_path / "terms.tsv"))
    curator.visit()
    curator.press("j")
    curator.type_concept("Gout", "Enter")
    assert "No concept" in curator.message()
    curator.press("Escape")
    curator.type_concept("Blue fog", "Enter")
    assert link(curator) == ("L:1", "<b>Zor</b>")


def test_the_corrections_of_names_download_as_lists(anyone):
    text = "[cirrhosis], lung [cancer], [severe acne], [pain], [HD], [flu], [ache], [ache], fog"
    document = with_fields(marked(text), **FIBROSIS)
    mentions = [
        m.to_dict() | {"long_form": "hip dip" if m.text == "HD" else None}
        for m in document.mentions
    ]
    record = document.to_dict() | {
        "mentions": [{k: v for k, v in m.items() if v is not None} for m in mentions]
    }
    with open(anyone.folder / "page.html", "w", encoding="utf-8") as file:
        page.write([record], file)
    anyone.visit()
    anyone.click("#download-never")
    assert "no cleared name" in anyone.message()
    anyone.press("j")
    anyone.type_concept("liver cirrhosis", "Enter", "j", "u", "j", "i", "j", "Delete", "j")
    anyone.type_concept("gout", "Enter", "j")
    anyone.type_concept("-", "Enter", "j", "Delete")
    anyone.select("fog")
    anyone.press("1", "Control+s")
    assert anyone.listed_names("always") == [
        "cirrhosis\tMESH:D008103",
        "lung cancer",
        "acne",
        "hip dip\tMESH:D006073",
        "flu\t-",
        "fog",
    ]
    assert anyone.listed_names("never") == ["severe acne", "pain"]
    assert "1 name that you decided in two ways: “ache”" in anyone.message()
