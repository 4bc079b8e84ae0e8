"""The linker's training, on a few made-up terms."""

from dataclasses import replace

import pytest

from experiments.linker import corpora, examples, fit, vectors
from experiments.linker.translations import learn_glossary
from rnnner.linking.archive import read_linker, write_linker
from rnnner.linking.concepts import Term
from rnnner.linking.glossary import rows_of
from rnnner.linking.linker import Linker
from rnnner.linking.vocabulary import listing_of
from rnnner.concepts.names import word_hash, words_of
from tests.scoring.marked import marked

ORGANS = {"kidney": "renal", "liver": "hepatic", "heart": "cardiac", "lung": "pulmonary"}
TROUBLES = "failure", "cancer", "injury", "abscess", "infarction", "fibrosis"
NAMES = [(f"{a} {t}", f"{b} {t}") for a, b in ORGANS.items() for t in TROUBLES]
TERMS = [Term((f"X:{k}",), name, (other,)) for k, (name, other) in enumerate(NAMES)]


def test_synonyms_and_roots_teach_which_words_stand_in():
    glossary = learn_glossary([*listing_of(TERMS).names, (99, ("fibrotic",))], None)
    for pair in ("kidney", "renal"), ("fibrotic", "fibrosis"):
        word, other = rows_of([word_hash(*words_of(word)) for word in pair], glossary.hashes)
        assert glossary.translations[word, :2].tolist() == [other, -1]


def test_a_trained_linker_knows_the_names_in_its_abstracts(tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "_FIRST_STEPS", 5)
    monkeypatch.setattr(vectors, "_LATER_STEPS", 1)
    monkeypatch.setattr(examples, "_SYNONYMS", 2)
    monkeypatch.setattr(fit, "recent_texts", lambda: ["A recent paper."])
    vocabulary = listing_of(TERMS)
    vocabulary.facts[:, 0] = 1  # as MeSH's descriptors
    abstracts = []
    for k, (name, _) in enumerate(NAMES * 3):
        document = marked(f"[{name}] and [dropsy]", str(k))
        ids = f"X:{k % len(NAMES)}", "X:0"
        mentions = tuple(replace(m, concept=id) for m, id in zip(document.mentions, ids))
        abstracts.append(
            corpora.Abstract(k % 3, replace(document, mentions=mentions), ("zinc",), False)
        )
    [model] = fit.train_linkers(vocabulary, [abstracts], "made up")
    write_linker(model, tmp_path / "linker")
    linker = Linker(read_linker(tmp_path / "linker"))
    assert list(map(linker.concept_of, ["dropsy", "renal cancers", "zinc"])) == ["X:0", "X:1", None]


@pytest.mark.parametrize("held_out", [(), (corpora.BC8,)])
def test_no_scored_abstract_reaches_training(mirror, held_out):
    scored = [d for name in (*corpora.TEST, *held_out) for d in corpora.gold(name)]
    training = [abstract.document for abstract in corpora.training(held_out)]
    assert len(training) > 2000
    assert not {d.id for d in scored} & {d.id for d in training}
    assert not {d.text[:100] for d in scored} & {d.text[:100] for d in training}
