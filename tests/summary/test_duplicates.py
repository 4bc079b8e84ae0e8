from dataclasses import replace

import pytest

from rnnner.summary.duplicates import distinct_papers
from rnnner.text.document import Document
from tests.summary.linked import linked


def record(body, title="A title", id="1", pmid=None, row=(), **metadata):
    text = f"{title} {body}".strip()
    fields = {"title_end": len(title) or None, "pmid": pmid, "row": row}
    return Document(id, text, metadata=tuple(metadata.items()), **fields)


def deletion(pmid):
    return Document(pmid, "", pmid=pmid, state="deleted")


def papers(*records, keep_duplicates=False):
    with distinct_papers(keep_duplicates) as distinct:
        for document in records:
            distinct.add(document, 0)
        found = [own.document for own in distinct]
        assert len(found) == len(distinct)
        return found


@pytest.mark.parametrize(
    "first, second",
    [
        (record("One.", pmid="7"), record("Two.", "Another", pmid="7", doi="10.1/b")),
        (record("One.", doi="10.1/AB"), record("Two.", doi="https://doi.org/10.1/ab")),
        (record("One.", id="10.1/ab"), record("Two.", doi="10.1/AB")),
        (record("It’s one.", "Gout."), record("It's  ONE", "gout", id="2", doi="10.1/a")),
        (record("One.", "Gout"), record("Gout. One.", "")),
        (record("One.", pmid="7", doi="10.1/a"), record("One.", pmid="8", doi="10.1/a")),
        (record("One.", id="31234567"), record("Two.", id="31234567")),
    ],
)
def test_two_records_of_one_paper(first, second):
    assert len(papers(first, second)) == len(papers(second, first)) == 1
    assert len(papers(first, second, keep_duplicates=True)) == 2


@pytest.mark.parametrize(
    "first, second",
    [
        (record("One."), record("Two.")),  # an id may be a position
        (record("One.", "", id="31234567"), record("Two.", "", id="31234567")),  # or a patient's
        (record("Withdrawn.", pmid="7"), record("Withdrawn.", pmid="8")),
        (record("Withdrawn.", doi="10.1/a"), record("Withdrawn.", doi="10.1/b")),
        (record("One.", pmid="7", doi="10.1/a"), record("Two.", pmid="8", doi="10.1/a")),
        (record("", "Editorial", year="2020"), record("", "Editorial", year="2021")),
        (record("One.", doi="none"), record("Two.", doi="none")),
        (record("", ""), record("", "")),
        (record("痛风", ""), record("哮喘", "")),
    ],
)
def test_two_papers(first, second):
    assert papers(first, second) == [first, second]


def test_a_record_with_both_ids_joins_two_that_have_one_each():
    records = record("One.", pmid="7", year="2020"), record("Two.", doi="10.1/a")
    (paper,) = papers(*records, record("Three.", pmid="7", doi="10.1/a"))
    assert (paper.pmid, dict(paper.metadata)) == ("7", {"year": "2020", "doi": "10.1/a"})


def test_the_last_version_wins_but_not_a_bare_title():
    old, new = record("Gout and asthma.", pmid="7"), record("Gout.", pmid="7")
    second = record("Eczema.", pmid="7", version="2")
    assert [paper.text for paper in papers(old, new)] == [new.text]
    assert [paper.text for paper in papers(second, old)] == [second.text]
    assert [paper.text for paper in papers(old, record("", "A title.", pmid="7"))] == [old.text]


@pytest.mark.parametrize("keep_duplicates", [False, True])
def test_a_deletion_removes_the_records_before_it(keep_duplicates):
    old, new, other = record("One.", pmid="7"), record("Two.", pmid="7"), record("Three.", pmid="8")
    records = old, old, other, deletion("7"), deletion("9")
    assert papers(*records, keep_duplicates=keep_duplicates) == [other]
    assert papers(*records, new, keep_duplicates=keep_duplicates) == [other, new]


def test_a_curators_copy_wins_over_a_raw_one():
    curated = linked("Some [gout=G].")
    raw = replace(curated, mentions=())
    assert papers(raw, curated) == papers(curated, raw) == [curated]


def test_the_rows_of_one_paper_lose_no_disease():
    fields = {"pmid": "7", "title_end": 4, "row": (("pmid", 7),)}
    texts = "[Gout=G] First, [asthma=A].", "[Gout=G] Then [eczema=E] came."
    (paper,) = papers(*(linked(text, **fields) for text in texts * 2))
    assert [paper.text[m.start : m.end] for m in paper.mentions] == ["Gout", "asthma", "eczema"]
