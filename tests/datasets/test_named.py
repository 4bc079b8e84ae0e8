import re

import numpy as np
import pytest

import rnnner
from rnnner.datasets.catalogue import CATALOGUE, files_of
from rnnner.datasets.fetch import fetch
from rnnner.datasets.lexicons import lexicon_names
from rnnner.datasets.sources import SOURCES
from rnnner.datasets.vectors import load_vectors

NCBI_TYPES = {"SpecificDisease", "DiseaseClass", "Modifier", "CompositeMention"}


@pytest.mark.parametrize(
    ("corpus", "documents", "mentions", "types"),
    [
        ("ncbi", (593, 100, 100), (5145, 787, 960), NCBI_TYPES),
        ("ncbi-2012", (593, 100, 100), (5148, 791, 961), NCBI_TYPES),
        ("bc5cdr", (500, 500, 500), (9385, 9591, 9809), {"Disease", "Chemical"}),
        ("bc5cdr-disease", (500, 500, 500), (4182, 4244, 4424), {"Disease"}),
        ("biored-disease", (400, 100, 100), (3646, 982, 917), {"Disease"}),
        ("paper-a", (5661, 939, 961), (5126, 781, 954), {"Disease"}),
    ],
)
def test_splits_have_their_published_sizes(mirror, corpus, documents, mentions, types):
    splits = [list(rnnner.read(f"{corpus}:{split}")) for split in ("train", "dev", "test")]
    assert tuple(map(len, splits)) == documents
    assert tuple(sum(len(d.mentions) for d in split) for split in splits) == mentions
    whole = list(rnnner.read(corpus))
    assert whole == [document for split in splits for document in split]
    assert {m.type for d in whole for m in d.mentions} == types
    assert all(d.text[m.start : m.end] == m.text for d in whole for m in d.mentions)


def test_biored_keeps_its_other_types_and_its_concepts(mirror):
    whole, diseases = (list(rnnner.read(f"{name}:dev")) for name in ("biored", "biored-disease"))
    mentions = [m for d in whole for m in d.mentions]
    assert len(mentions) == 3533 and len({m.type for m in mentions}) == 6
    wanted = [(m.start, m.concept) for m in mentions if m.type == "DiseaseOrPhenotypicFeature"]
    assert [(m.start, m.concept) for d in diseases for m in d.mentions] == wanted
    assert sum(bool(concept) for _, concept in wanted) > 970
    assert any(d.relations for d in whole) and not any(d.relations for d in diseases)


def test_biored_overlaps_the_other_corpora_as_the_docs_say(mirror):
    def ids(corpora, splits):
        return {d.id for c in corpora for split in splits for d in rnnner.read(f"{c}:{split}")}

    older, seen, test = ("ncbi", "bc5cdr"), ("train", "dev"), ("test",)
    assert len(ids(["biored"], seen) & ids(older, test)) == 70
    assert len(ids(["biored"], test) & ids(older, seen)) == 22


def test_task_b_has_a_mention_for_each_b_tag(mirror):
    documents = list(rnnner.read("paper-b"))
    tags = " ".join(p.read_text() for p in mirror.glob("sahu-anand/class_data/*_tags.txt")).split()
    assert len(documents) == 5880 + 954 + 985
    assert sum(len(sentence) for d in documents for sentence in d.tokens) == len(tags)
    types = [m.type for d in documents for m in d.mentions]
    assert set(types) == NCBI_TYPES
    assert types.count("Modifier") == tags.count("B-M")
    assert types.count("DiseaseClass") == tags.count("B-DC")


def test_a_no_break_space_stays_inside_its_token(mirror):
    tokens = [d.text[a:b] for d in rnnner.read("paper-a") for s in d.tokens for a, b in s]
    assert sum("\xa0" in token for token in tokens) == 3


def test_paper_vectors_are_skip_gram_then_cbow(mirror):
    words, matrix = load_vectors("paper")
    assert (len(words), matrix.shape, matrix.dtype) == (10347, (10347, 50), np.float32)
    for name, half in (("skipgram", matrix[-1, :25]), ("cbow", matrix[-1, 25:])):
        fields = (mirror / f"sahu-anand/word2vec/{name}_25d.txt").read_text().split()
        assert half.tolist() == np.float32(fields[-25:]).tolist()


def test_vectors_by_path(tmp_path):
    (tmp_path / "v.txt").write_text("2 2\ngout 1 2\nflu 3 4\n")
    assert load_vectors(str(tmp_path / "v.txt")).words == ["gout", "flu"]


def test_lexicons_hold_names_and_synonyms_but_no_ids(mirror):
    medic = lexicon_names("medic")
    assert "STHAG6" in medic and "613097" not in medic
    assert len(set(medic)) == len(medic)


def test_every_file_has_a_name_and_its_checksum(mirror):
    assert {file for name in CATALOGUE for file in files_of(name)} == set(SOURCES)
    mirrored = (
        file
        for file in SOURCES
        if not file.startswith(("text/", "text-more/")) and "_50d" not in file
    )
    assert all(fetch(file) == mirror / file for file in mirrored)


def test_urls_are_pinned_to_a_commit():
    for file, (_, url, _) in SOURCES.items():
        mirror_only = (
            file.startswith(("text", "bc8", "medmentions", "vocabulary", "wider"))
            or "-dev." in file
        )
        assert url is None if mirror_only else re.search("/[0-9a-f]{40}/", url)


@pytest.mark.parametrize(
    ("name", "message"), [("ncbi:valid", "train, dev, test"), ("ncib:train", "bc5cdr")]
)
def test_a_misspelt_name_lists_the_choices(name, message):
    with pytest.raises(rnnner.RnnnerError, match=message):
        rnnner.read(name)


def test_a_file_named_like_a_dataset(mirror, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    for name in ("ncbi:test", "notes:old"):
        (tmp_path / name).write_text("Gout hurts.")
    assert len(list(rnnner.read("ncbi:test"))) == 100
    assert "./ncbi:test" in caplog.text
    for name in ("./ncbi:test", "notes:old"):
        assert [document.text for document in rnnner.read(name)] == ["Gout hurts."]
