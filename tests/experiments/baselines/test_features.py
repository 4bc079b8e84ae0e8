import re

import numpy as np
import pytest

from experiments.baselines.design import WINDOW, extract
from experiments.baselines.lexicon import Lexicon
from experiments.baselines.word_features import stem, word_features


@pytest.mark.parametrize(
    "word, expected",
    [("tumors", "tumor"), ("anomalies", "anomaly"), ("lupus", "lupus"), ("red", "red")],
)
def test_stem(word, expected):
    assert stem(word) == expected


def test_word_features():
    expected = {"word=brca1", "shape=AAAA0", "brief-shape=A0", "suffix=CA1", "number=brca0"}
    assert expected <= set(word_features("BRCA1"))
    assert "greek" in word_features("Beta") and "roman" in word_features("VII")
    assert not {"greek", "roman", "has-digit"} & set(word_features("betaine"))


@pytest.mark.parametrize(
    "words, tags",
    [
        ("breast cancers and cancer", "BEOS"),
        ("breast tissue", "OO"),
        ("( Tay - Sachs disease )", "OBIIEO"),
        ("Tay-Sachs disease", "BE"),
        ("all ALL", "OS"),
        ("wilson disease", "BE"),
    ],
)
def test_lexicon_takes_the_longest_match(words, tags):
    names = ["Breast Cancer", "Cancer", "Tay Sachs Disease", "ALL", "WILSON DISEASE", "-"]
    assert "".join(Lexicon(names).tags(words.split())) == tags


def test_tokens_share_the_features_of_their_windows_within_sentences():
    texts = ["a rare flu is not a cold", "flu", "colds are rare"]
    sentences = [(text, [m.span() for m in re.finditer(r"\S+", text)]) for text in texts]
    X = extract(sentences, Lexicon(["flu"]))
    windows = [
        {
            (step, feature)
            for step in WINDOW
            if 0 <= i + step < len(words)
            for feature in [*word_features(words[i + step]), words[i + step] == "flu"]
        }
        for words in map(str.split, texts)
        for i in range(len(words))
    ]
    matrix = X.dot(np.eye(X.width))
    assert (matrix @ matrix.T).tolist() == [[len(a & b) for a in windows] for b in windows]
    assert np.array_equal(X.transposed_dot(np.eye(len(matrix))), matrix.T)

    part = X.take([2, 1]).keep(np.arange(5))
    assert part.offsets.tolist() == [0, 3, 4]
    assert np.array_equal(part.dot(np.eye(5)), matrix[[8, 9, 10, 7], :5])
