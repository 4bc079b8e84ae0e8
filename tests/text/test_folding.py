import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnnner.text.analysis import Analysis
from rnnner.text.folding import fold


def recase(text):
    return Analysis.of_names([text]).text


FOLDED = {
    "Sjögren": "Sjogren", "Sjo\u0308gren": "Sjogren", "β": "beta", "Δ": "Delta", "µg": "mug",
    "ά": "alpha", "𝛃": "beta", "–": "-", "‑": "-", "−": "-", "’": "'", "“": '"',
    "ＡＬＳ": "ALS", "Ca²": "Ca2", "Ⅱ": "II", "leu\u00adkemia": "leukemia", "Sørensen": "Sorensen",
    "anæmia": "anaemia", "漢": "漢", "\u0301": "\u0301", "\ud800": "\ud800", "plain": "plain",
    "ﬁbrosis": "fibrosis",
}  # fmt: skip


def test_fold():
    assert {word: fold(word) for word in FOLDED} == FOLDED


@pytest.mark.parametrize(
    "sentence",
    [
        "A new case of gout in a man with HIV and BRCA1 loss.",
        "Hepatitis A in X-linked ALD (MELAS).",
        "Type II diabetes and a child's HNPCC",
        "Anemia in β-thalassemia",
        "Meningitis.",
    ],
)
def test_capitals_become_sentence_case(sentence):
    assert recase(sentence.upper()) == sentence


def test_a_few_small_letters_do_not_hide_capitals():
    assert recase("LOSS OF p53 IN β-THALASSEMIA") == "Loss of p53 in β-thalassemia"


@pytest.mark.parametrize(
    "sentence", ["RESULTS: WILSON disease.", "CADASIL", "HIV, AIDS", "2.5", ""]
)
def test_other_sentences_stay(sentence):
    assert recase(sentence) == sentence


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.sampled_from("ABE İẞΣ'") | st.characters(), min_size=1))
def test_lengths(text):
    assert fold(text)
    assert len(recase(text)) == len(text)
