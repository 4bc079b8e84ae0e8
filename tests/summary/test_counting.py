import json
import math
import sqlite3
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnnner.concepts.term import Term
from rnnner.concepts.vocabulary import Vocabulary, bundled_vocabulary
from rnnner.errors import RnnnerError
from rnnner.summary import counting
from rnnner.summary.counting import association, count
from rnnner.summary.notes import Reading
from rnnner.summary.numbers import json_text
from tests.summary.linked import (
    ASTHMA,
    BREAST,
    CANCERS,
    ECZEMA,
    GOUT,
    LUNG,
    NEOPLASMS,
    PAPERS,
    linked,
)


def summary(documents, vocabulary=None):
    with count(documents, vocabulary or bundled_vocabulary()) as counts:
        return json.loads("".join(json_text(counts, Reading())))


def changed(document, *changes):
    mentions = (replace(m, **change) for m, change in zip(document.mentions, changes))
    return replace(document, mentions=tuple(mentions))


def test_documents_wordings_years_and_negations():
    found = summary(PAPERS)
    assert (found["documents"], found["documents_with_disease"]) == (5, 4)
    assert found["years"] == {"2020": 1, "2021": 2, "2023": 1}
    assert found["notes"] == ["Documents without a year, which the years leave out: 1."]
    asthma, eczema, feet, gout = found["concepts"]
    assert asthma == {
        "concept": ASTHMA,
        "name": "Asthma",
        "documents": 3,
        "mentions": 4,
        "uncertain_documents": 0,
        "uncertain_mentions": 0,
        "negated_documents": 1,
        "negated_mentions": 2,
        "wordings": {"asthma": 3, "Asthma": 1, "BA": 1, "Bronchial asthma": 1},
        "years": {"2020": 1, "2021": 2},
        "documents_with_subtypes": 3,
        "main_documents": 0,
        "main_documents_with_subtypes": 0,
        "excluded_documents": 0,
        "excluded_mentions": 0,
        "years_with_subtypes": {"2020": 1, "2021": 2},
    }
    assert (feet["concept"], feet["name"], feet["documents"]) == (None, "Itchy feet", 2)
    assert (gout["documents"], gout["uncertain_documents"], gout["negated_documents"]) == (1, 1, 1)
    (pair,) = found["pairs"]
    assert (pair["concepts"], pair["documents"], pair["lift"]) == ([ASTHMA, ECZEMA], 2, 1.67)
    assert pair["association"] == pytest.approx(math.log(5 / 3) / math.log(5 / 2) * 2 / 5, abs=1e-4)


def test_a_composite_counts_for_each_once():
    found = summary([linked("[both=A|E|A] [again=A]")])
    assert [(c["concept"], c["mentions"]) for c in found["concepts"]] == [(ASTHMA, 2), (ECZEMA, 1)]
    assert [pair["concepts"] for pair in found["pairs"]] == [[ASTHMA, ECZEMA]]


def test_an_unlinked_abbreviation_counts_as_its_long_form():
    document = changed(linked("[Wobbly <i>knee</i>] ([WK])"), {}, {"long_form": "wobbly knee"})
    (knee,) = summary([document])["concepts"]
    assert (knee["name"], knee["wordings"]) == ("wobbly knee", {"WK": 1, "Wobbly knee": 1})


def by_id(found):
    return {c["concept"]: c for c in found["concepts"] + found["groups"]}


def test_a_family_counts_each_document_once():
    found = summary(CANCERS)
    neoplasms, by_site = by_id(found)[NEOPLASMS], by_id(found)["MESH:D009371"]
    assert (neoplasms["documents"], neoplasms["documents_with_subtypes"]) == (1, 3)
    assert neoplasms["years_with_subtypes"] == {"2020": 1, "2021": 1, "2022": 1}
    assert by_site in found["groups"] and by_site.keys() == neoplasms.keys()
    assert (by_site["name"], by_site["documents"]) == ("Neoplasms by Site", 0)
    assert by_site["documents_with_subtypes"] == 3 and found["concept_count"] == 5


def test_a_disease_and_its_ancestor_are_no_pair():
    pairs = {frozenset(pair["concepts"]) for pair in summary(CANCERS)["pairs"]}
    assert pairs == set(map(frozenset, combinations([LUNG, BREAST, ASTHMA], 2)))


def test_families_follow_tree_numbers_and_not_the_parents_of_parents():
    found = by_id(summary([linked("[NMO=MESH:D009471]")]))
    assert "MESH:D009422" in found and NEOPLASMS not in found


def test_a_users_parents_make_families_even_in_a_ring():
    parents = {"1": ["2"], "2": ["3"], "3": ["2"], "4": ["3"]}
    vocabulary = Vocabulary.of(Term((id,), f"t{id}", parents=tuple(p)) for id, p in parents.items())
    found = by_id(summary([linked("[a=1] [b=4]"), linked("[a=1]"), linked("[b=4]")], vocabulary))
    assert [found[id]["documents_with_subtypes"] for id in "1234"] == [2, 3, 3, 2]


def test_a_users_number_is_not_taken_for_omims():
    assert not summary([linked("[a=277900]")])["groups"]


def test_an_exclusion_is_kept_apart_and_a_resolved_disease_counts():
    found = by_id(summary(CANCERS))
    fields = "documents", "negated_documents", "excluded_documents", "excluded_mentions"
    assert [found[BREAST][field] for field in fields] == [2, 0, 1, 1]
    assert [found[LUNG][field] for field in fields] == [2, 1, 0, 0]


def test_a_crowded_document_pairs_its_most_mentioned(monkeypatch):
    monkeypatch.setattr(counting, "MOST_PAIRED", 2)
    found = summary([linked("[a=A] [e=E] [e=E] [g=G] [g=G]")])
    assert len(found["concepts"]) == 3 and "most mentioned are paired: 1" in found["notes"][0]
    assert [set(pair["concepts"]) for pair in found["pairs"]] == [{ECZEMA, GOUT}]


def test_association_puts_a_close_pair_above_a_common_one_and_a_lucky_one():
    close, common, lucky = (40, 50, 60), (300, 3000, 1000), (2, 2, 2)
    scores = [association(*pair, total=10_000) for pair in (close, lucky, common)]
    assert 1 > scores[0] > scores[1] > scores[2] == 0 == association(5, 5, 5, 5)


def test_no_documents():
    found = summary([])
    assert (found["documents"], found["concepts"], found["pairs"]) == (0, [], [])


def example(marked):
    with count([linked(marked)], bundled_vocabulary(), for_page=True) as counts:
        (found,) = counts.examples()
    return found.before, found.mention, found.after


def test_a_long_sentence_is_cut_around_its_example():
    before, mention, after = example(f"First. A {'word ' * 99}[gout=G]{' more' * 99}. Last\ud800.")
    assert before.startswith("… word ") and mention == "gout" and after.endswith(" more …")
    assert len(before + after) < 270


def test_an_example_has_no_tag_or_part_of_one():
    marked = "It is rare.<h4>Results</h4>Risk of <i>[gout=G]</i> was &lt;5%.<h4>End</h4>"
    assert example(marked) == ("Risk of ", "gout", " was <5%.")
    for padding in range(105, 130, 3):
        before, _, _ = example(f'In <a href="x" title="y z">one</a> {"w" * padding} [gout=G].')
        assert not set(before) & set('<>"=')


def test_a_full_disk_is_one_line(monkeypatch):
    monkeypatch.setattr(counting, "_RECORDS", "PRAGMA max_page_count = 8;" + counting._RECORDS)
    with pytest.raises(RnnnerError, match="disk is full; set TMPDIR") as caught:
        summary(PAPERS * 200)
    assert not isinstance(caught.value, sqlite3.Error)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.tuples(st.sampled_from(["", "-", "?"]), st.sampled_from("UVWXY")))))
def test_the_counts_are_those_of_the_obvious_method(rows):
    found = summary([linked("".join(f"[{mark}x={id}] " for mark, id in row)) for row in rows])
    present = [sorted({id for mark, id in row if mark != "-"}) for row in rows]
    documents = [c["documents"] for c in found["concepts"]]
    assert documents == sorted(documents, reverse=True)
    assert +Counter({c["concept"]: c["documents"] for c in found["concepts"]}) == Counter(
        id for ids in present for id in ids
    )
    assert [(p["documents"]) for p in found["pairs"]] == sorted(
        (p["documents"] for p in found["pairs"]), reverse=True
    )
    assert {tuple(sorted(p["concepts"])): p["documents"] for p in found["pairs"]} == Counter(
        pair for ids in present for pair in combinations(ids, 2)
    )
