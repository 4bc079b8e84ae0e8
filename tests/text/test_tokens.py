import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnnner.text.characters import BLANKS
from rnnner.text.code_points import code_points
from rnnner.text.document import Document
from rnnner.text.sentences import sentence_tokens
from rnnner.text.tokens import token_spans


def spans(text):
    starts, ends = token_spans(code_points(text))
    return list(zip(starts.tolist(), ends.tolist()))


@pytest.mark.parametrize(
    "text, tokens",
    [
        ("", []),
        (" \t\n\x00\u200b\u00ad", []),
        ("X-linked (G6PD), 2.5%", ["X", "-", "linked", "(", "G6PD", ")", ",", "2", ".", "5", "%"]),
        ("Sjo\u0308gren’s\u00a0β2", ["Sjo\u0308gren", "’", "s", "β2"]),
        ("leu\u00ad\u00adkemia\u00ad \u00adx", ["leu\u00ad\u00adkemia", "x"]),
        ("\ufeffa\u200bb_c", ["a", "b", "_", "c"]),
        ("a\ud800😀𝛃b", ["a", "\ud800", "😀", "𝛃b"]),
    ],
)
def test_tokens(text, tokens):
    assert [text[start:end] for start, end in spans(text)] == tokens


def test_every_space_and_control_is_blank():
    for character in map(chr, range(sys.maxunicode + 1)):
        if character.isspace() or unicodedata.category(character) == "Cc":
            assert character in BLANKS


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.sampled_from("aB1 ..?\n\r)\u00ad\u200b。") | st.characters()), st.integers(0, 30))
def test_sentences_hold_every_token_once(text, title_end):
    sentences = sentence_tokens(Document("d", text, title_end=title_end))
    assert all(sentences)
    assert [span for sentence in sentences for span in sentence] == spans(text)
    kept = "".join(text[start:end] for start, end in spans(text))
    assert [c for c in kept if c not in BLANKS] == [c for c in text if c not in BLANKS]


def test_a_document_keeps_its_own_tokens():
    document = Document("d", "X-linked. A", tokens=(((0, 9), (10, 11)),))
    assert sentence_tokens(document) == [[(0, 9), (10, 11)]]


def test_a_huge_token_stays_whole():
    assert spans("a" + "\u00ad" * 500_000 + "b" * 500_000) == [(0, 1_000_001)]
