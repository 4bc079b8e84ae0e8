import pytest

from rnnner import Document, RnnnerError
from rnnner.text.analysis import Analysis

GOOD = Document("good", "a b. c", tokens=(((0, 1), (2, 4)), (), ((5, 6),)))


def test_each_document_keeps_its_own_tokens_or_gets_ours():
    documents = [GOOD, Document("raw", "x-y"), Document("none", "z", tokens=()), GOOD]
    own = [[(0, 1), (2, 4)], [(5, 6)]]
    assert Analysis(documents).sentence_tokens() == [own, [[(0, 1), (1, 2), (2, 3)]], [], own]


@pytest.mark.parametrize(
    "tokens", [[(-1, 1)], [(1, 1)], [(2, 1)], [(0, 4)], [(0, 30)], [(0, 2), (1, 3)]]
)
def test_the_document_with_bad_tokens_is_named(tokens):
    with pytest.raises(RnnnerError, match="document bad:"):
        Analysis([GOOD, Document("bad", "abc", tokens=(tuple(tokens),)), GOOD])
