import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import numpy as np
import pytest

import rnnner
from rnnner import Document
from rnnner.features.vocabulary import SHORT_FORM, KnownWords
from rnnner.model.acronyms import agree
from rnnner.text.analysis import LONGEST_SENTENCE, Analysis
from tests.model import toy


@pytest.fixture(scope="module")
def tagger():
    return rnnner.load(Path(__file__).with_name("saved") / "v1.rnnner")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "𝛼 😀 \ud800 is rare.\r\n\r\nWe treated Wilson\u00a0disease in adults.",
            "Wilson\u00a0disease",
        ),
        ("We treated β‐thalassémia in adults.", "β‐thalassémia"),
        ("WE TREATED BREAST CANCER IN ADULTS.", "BREAST CANCER"),
    ],
)
def test_offsets_index_the_untouched_text(tagger, text, expected):
    mention = tagger.tag(text)[-1]
    assert text[mention.start : mention.end] == mention.text == expected


@pytest.mark.parametrize("text", ["", " \n", "\u200b"])
def test_a_text_with_no_tokens_has_no_mentions(tagger, text):
    assert tagger.tag(text) == []


def test_min_score_filters(tagger):
    (mention,) = tagger.tag("On gout")
    assert tagger.tag("On gout", min_score=mention.score) == [mention]
    assert tagger.tag("On gout", min_score=mention.score + 1e-9) == []


def test_a_result_does_not_depend_on_its_neighbours(tagger):
    texts = ["Wilson disease (WD) is rare. We treated WD in adults.", "", "On WD", "On gout"]
    documents = [Document(str(n), text) for n, text in enumerate(texts)] + toy.corpus()
    for document in tagger.tag_documents(documents):
        alone = tagger.tag(document.text)
        assert [m.score for m in document.mentions] == pytest.approx([m.score for m in alone], 1e-4)
        assert [(m.start, m.end) for m in document.mentions] == [(m.start, m.end) for m in alone]


def test_documents_are_tagged_lazily_and_in_order(tagger):
    endless = (Document(str(n), "On gout" + " " * 5000) for n in count())
    assert [d.id for d in islice(tagger.tag_documents(endless), 300)] == list(map(str, range(300)))


def test_a_tagger_pickles_and_threads_can_share_it(tagger):
    texts = [document.text * 20 for document in toy.corpus()] * 5
    expected = list(map(pickle.loads(pickle.dumps(tagger)).tag, texts))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(tagger.tag, texts)) == expected


def test_no_token_is_dropped_from_endless_text(tagger):
    text = "We treated gout in adults " * 4000 + "x" * 100_000
    tokens = Analysis([Document("", text)])
    assert len(tokens.starts) == tokens.offsets[-1] == 20_001
    assert np.diff(tokens.offsets).max() == LONGEST_SENTENCE
    assert [m.text for m in tagger.tag(text)].count("gout") > 3990


def test_given_tokens_and_sentences_are_kept_beside_found_ones():
    given = Document("", "IL-2. Up\nx", tokens=(((0, 5), (6, 8)), (), ((9, 10),)))
    tokens = Analysis([Document("", "a-a"), given, Document("", "x")])
    assert [tokens.forms[w] for w in tokens.words] == ["a", "-", "a", "IL-2.", "Up", "x", "x"]
    assert len(tokens.forms) == 5
    assert tokens.offsets.tolist() == [0, 3, 5, 6, 7]


@pytest.mark.parametrize("spans", [((0, 9),), ((1, 1),), ((1, 2), (0, 1))])
def test_impossible_tokens_are_refused(tagger, spans):
    with pytest.raises(rnnner.RnnnerError, match="document d: tokens"):
        list(tagger.tag_documents([Document("d", "ab", tokens=(spans,))]))


def test_a_short_form_reads_its_long_form_in_its_own_document_only():
    texts = ["A-T or ataxia telangiectasia (A-T), not A-TM.", "A-T"]
    tokens = Analysis([Document("", text) for text in texts])
    words, rows, _ = KnownWords(["telangiectasia"], "").encode(tokens, toy.config())
    marked = np.flatnonzero(words.marks[rows, 1] == SHORT_FORM)
    assert marked.tolist() == [0, 1, 2, 7, 8, 9]
    assert (words.ids[rows[marked]] == 1).any(axis=1).all()


def test_agreement_moves_only_an_acronyms_repeats_in_one_document():
    tokens = Analysis([Document("", "WD or WD or"), Document("", "WD")])
    sentences = KnownWords([], "").encode(tokens, replace(toy.config(), abbreviations=False))
    z = np.array([[0.0], [1], [4], [3], [9]], np.float32)
    agree(z, tokens, sentences, 0.5)
    assert z.ravel().tolist() == [1, 1, 3, 3, 9]
