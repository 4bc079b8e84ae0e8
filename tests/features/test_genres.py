from itertools import product

import pytest
from click.testing import CliRunner

import rnnner
from rnnner import Document, RnnnerError
from rnnner.cli import main
from rnnner.features.genres import Genres, learn_genres
from rnnner.text.analysis import Analysis
from tests.model import toy

GENETICS, DRUGS = toy.genres()


def test_cues_are_the_words_common_in_one_corpus_alone():
    assert learn_genres([GENETICS, DRUGS]).cues == [["exon", "gene"], ["dose", "mg"]]


def test_a_document_has_a_genre_only_by_a_clear_vote():
    texts = ["Gene gene", "", "gene", "mg mg mg gene", "mg mg mg mg gene", "other words"]
    tokens = Analysis([Document("", text) for text in texts])
    found = Genres([["gene"], ["mg"]]).of_tokens(tokens)
    assert found.tolist() == [1] * 2 + [0] + [0] * 4 + [2] * 5 + [0] * 2


def test_one_sentence_is_labelled_as_its_document_reads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rnnner.write(GENETICS, "a.jsonl")
    rnnner.write(DRUGS, "b.jsonl")
    arguments = "train a.jsonl b.jsonl --genres -o m --vectors random --hidden 12"
    assert CliRunner().invoke(main, arguments.split()).exit_code == 0
    tagger = rnnner.load("m")
    texts = ["A gene, exon 12. Some had pain.", "A dose, mg 12. Some had pain.", ""]
    together = tagger.tag_documents(Document("", text) for text in texts)
    assert [[m.text for m in d.mentions] for d in together] == [[], ["pain"], []]
    assert [len(tagger.tag(text)) for text in texts] == [0, 1, 0]


@pytest.mark.parametrize(
    ("genres", "config", "message"),
    [
        ([DRUGS], toy.config(), "from 2 to 8 corpora, not 1"),
        ([DRUGS, DRUGS], toy.config(), "corpus 1 cannot be a genre"),
        ([GENETICS, DRUGS], rnnner.Config.paper(word_init="zero"), "need the modern recipe"),
    ],
)
def test_genres_that_cannot_work_are_refused(genres, config, message):
    with pytest.raises(RnnnerError, match=message):
        rnnner.train(DRUGS, None, config, genres=genres)


def test_the_runner_up_may_be_any_other_genre():
    words, counts = ["gene", "mg", "virus"], list(product(range(6), repeat=3))
    texts = ["the " + " ".join(w for w, n in zip(words, own) for _ in range(n)) for own in counts]
    tokens = Analysis([Document("", text) for text in texts])
    found = Genres([[word] for word in words]).of_tokens(tokens)[tokens.document_offsets()[:-1]]
    for own, genre in zip(counts, found, strict=True):
        _, second, first = sorted(own)
        assert genre == (1 + own.index(first) if first >= 2 * second + 2 else 0)
