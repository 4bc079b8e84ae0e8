"""The linker's training, on a few made-up terms."""

import pytest

from experiments import wider
from experiments.linker import corpora
from experiments.linker.listed import added_cause
from experiments.linker.literature import scan
from experiments.linker.translations import learn_glossary
from rnnner.concepts.names import word_hash, words_of
from rnnner.linking.search.glossary import rows_of

ORGANS = {"kidney": "renal", "liver": "hepatic", "heart": "cardiac", "lung": "pulmonary"}
TROUBLES = "failure", "cancer", "injury", "abscess", "infarction", "fibrosis"
NAMES = [(f"{a} {t}", f"{b} {t}") for a, b in ORGANS.items() for t in TROUBLES]


def test_synonyms_and_roots_teach_which_words_stand_in():
    names = [(k, words_of(name)) for k, own in enumerate(NAMES) for name in own]
    glossary = learn_glossary([*names, (99, ("fibrotic",))], None)
    for pair in ("kidney", "renal"), ("fibrotic", "fibrosis"):
        word, other = rows_of([word_hash(*words_of(word)) for word in pair], glossary.hashes)
        assert glossary.translations[word, :2].tolist() == [other, -1]


@pytest.mark.parametrize(
    ("concept", "name", "cause"),
    [
        ("Chemical and Drug Induced Liver Injury", "liver injury", "drug"),
        ("Chemical and Drug Induced Liver Injury", "hepatotoxicity", None),
        ("Leukemia, Acute, X-Linked", "acute leukemia", "genes"),
        ("Congenital Abnormalities", "malformations", None),
    ],
)
def test_a_concept_may_add_a_cause(concept, name, cause):
    assert added_cause(concept, name) == cause


def test_the_longest_names_and_the_definitions_are_found_in_each_passage():
    texts = [("Severe dengue (SD) is rare.", ["D1"]), ("", []), ("Crohn's disease or dengue.", [])]
    found = scan(iter(texts), ["dengue", "severe dengue", "Crohn disease"])
    named = [(passage, found.spellings[k]) for passage, k in found.named]
    assert named == [(0, "severe dengue"), (1, "crohn disease"), (1, "dengue")]
    assert ("SD", "Severe dengue", 0) in found.mentions
    assert found.definitions == [("SD", "Severe dengue", 0, 0)] and found.headings == {0: ["D1"]}


@pytest.mark.parametrize("held_out", [(), (corpora.BC8,)])
def test_no_scored_abstract_reaches_training(mirror, held_out):
    scored = [d for name in (*corpora.TEST, *held_out) for d in corpora.gold(name)]
    training = [abstract.document for abstract in corpora.training(held_out)]
    assert len(training) > 2000
    assert not {d.id for d in scored} & {d.id for d in training}
    assert not {d.text[:100] for d in scored} & {d.text[:100] for d in training}
    assert not {d.id for d in training} & {own["id"] for own in wider.records("craft", "held")}
