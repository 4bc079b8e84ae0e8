"""Concepts, their hierarchy and their codes."""

import pickle

import pytest

import rnnner
from rnnner.concepts.term import Term
from rnnner.concepts.vocabulary import Vocabulary, bundled_vocabulary
from rnnner.linking.lookup import require_concept

WILSON, LIVER, NEOPLASMS = "MESH:D006527", "MESH:D008107", "MESH:D009369"


@pytest.mark.parametrize(
    "query",
    [
        "Wilson disease", "d006527", "OMIM:277900", "MONDO_0010200", "ORPHA:905", "Orphanet 905",
        "http://www.orpha.net/ORDO/Orphanet_905", "ICD10CM:E83.01", "ICD-10-CM E83.01", "e8301",
        "DOID:893", "UMLS:C0019202", "C0019202",
    ],
)  # fmt: skip
def test_a_name_an_id_or_a_code_finds_its_concept(query):
    concept = rnnner.concept(query)
    assert (concept.id, concept.name) == (WILSON, "Hepatolenticular Degeneration")
    assert concept.codes["orphanet"] == ["905"] and concept.codes["icd10cm"] == ["E83.01"]
    assert concept.is_under(LIVER) and concept.is_under(concept) and not concept.is_under(NEOPLASMS)


@pytest.mark.parametrize("query", ["", "xyzzy", "ORPHA:0", "MESH:D999999", "Z99.99"])
def test_what_fits_nothing_is_none(query):
    assert rnnner.concept(query) is None


def test_a_name_in_doubt_gets_the_nearest_concepts():
    assert require_concept("cancer").id == NEOPLASMS
    with pytest.raises(rnnner.RnnnerError, match=f"nearest: .*{WILSON}"):
        require_concept("Wilsen disease")


def test_the_hierarchy_is_the_tree_numbers():
    assert not rnnner.concept("neuromyelitis optica").is_under(NEOPLASMS)
    strabismus = rnnner.concept("strabismus")
    assert strabismus.id not in strabismus.ancestors
    assert rnnner.concept("MESH:C565201").is_under("MESH:D011471")  # by the heading it maps to
    assert rnnner.concept("OMIM:231000").is_under("MESH:D005776")  # by its ancestors in Mondo


def test_a_users_parents_may_form_a_cycle_or_be_missing():
    parents = {"a": ("b",), "b": ("c", "absent"), "c": ("a",), "d": ("d",)}
    vocabulary = Vocabulary.of(Term((id,), id, parents=own) for id, own in parents.items())
    assert [vocabulary.ancestors(id) for id in "adx"] == [{"b", "c"}, set(), set()]


def test_a_concept_pickles_without_the_bundled_vocabulary():
    packed = pickle.dumps(bundled_vocabulary().find(WILSON))
    assert len(packed) < 1000 and pickle.loads(packed).is_under(LIVER)
