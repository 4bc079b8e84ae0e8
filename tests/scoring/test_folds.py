import pytest

from rnnner import Document, RnnnerError
from rnnner.scoring.folds import split_folds

DOCUMENTS = [Document(str(i), f"text {i}") for i in range(23)]


def test_each_document_is_tested_once_and_trained_on_otherwise():
    folds = split_folds(DOCUMENTS, 5, seed=0)
    assert sorted(len(fold.test) for fold in folds) == [4, 4, 5, 5, 5]
    assert {document for fold in folds for document in fold.test} == set(DOCUMENTS)
    assert all(set(train) == set(DOCUMENTS) - set(test) for train, test in folds)
    assert folds == split_folds(DOCUMENTS, 5, seed=0) != split_folds(DOCUMENTS, 5, seed=1)


@pytest.mark.parametrize("seed", range(5))
def test_copies_share_a_fold(seed):
    copies = [Document("x", "text  3"), Document("x", "revised"), Document("y", "revised")]
    for _, test in split_folds(DOCUMENTS + copies, 10, seed):
        assert len(set(test) & {DOCUMENTS[3], *copies}) in (0, 4)


@pytest.mark.parametrize("k", [1, 24])
def test_impossible_numbers_of_folds(k):
    with pytest.raises(RnnnerError, match=f"23 distinct documents into {k} folds"):
        split_folds(DOCUMENTS * 2, k, 0)
