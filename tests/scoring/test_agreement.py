import pytest

import rnnner
from rnnner.scoring.agreement import agree, difference_kind, summarise
from tests.scoring.marked import marked

A = ("a", [marked("[gout|X], [flu|X], [lung cancer|X], acne")])
B = ("b", [marked("[gout|X] , [flu|Y] , lung [cancer|X] , [acne|X]")])


def test_equation_1_at_both_levels():
    (pair,) = agree([A, B])
    assert pair.levels["span"].f1 == 100 * 2 * 2 / (3 + 4)
    assert pair.levels["span_and_category"].f1 == 100 * 2 * 1 / (3 + 4)
    assert list(map(difference_kind, pair.differences)) == ["category", "span", "only second"]
    assert summarise([pair])["span"]["deviation"] is None


def test_mean_and_deviation_are_over_pairs_that_share_documents():
    pairs = agree([A, B, ("c", A[1]), ("d", [marked("[mumps]", "9")])])
    assert [(pair.first, pair.second) for pair in pairs] == [("a", "b"), ("a", "c"), ("b", "c")]
    assert summarise(pairs)["span"] == pytest.approx(
        {"mean": 500 / 7, "deviation": 300 / 7 / 3**0.5}
    )


def test_documents_that_cannot_be_aligned_are_named(caplog):
    first = ("a", [*A[1], marked("[tumour]", "2"), marked("[mumps]", "3")])
    (pair,) = agree([first, ("b", [*A[1], marked("[tumor]", "2")])])
    assert (pair.documents, pair.unaligned, pair.levels["span"].f1) == (1, ["2"], 100)
    assert "(the first is 2) and 1 that only one has" in caplog.text


def test_nothing_shared_is_an_error():
    with pytest.raises(rnnner.RnnnerError, match="a, b: no two share"):
        agree([A, ("b", [marked("[mumps]", "9")])])
