import random
from dataclasses import replace

import pytest
from seqeval import metrics as seqeval

from rnnner import Document, Mention, RnnnerError, evaluate
from rnnner.text.schemes import chunks
from tests.scoring.marked import marked


def counts(scores):
    return scores.gold, scores.predicted, scores.correct


def test_span_and_type_must_both_be_right():
    gold = [marked("[gout|A], [flu|A], [lung cancer|B] and [acne|B]")]
    predicted = [marked("[gout|A], [flu|B], lung [cancer|B] and acne")]
    scores = evaluate(gold, predicted)
    assert counts(scores) == (4, 3, 1)
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx((100 / 3, 25, 200 / 7))
    assert {t: counts(c) for t, c in scores.by_type.items()} == {"A": (2, 1, 1), "B": (2, 2, 0)}
    assert scores.macro_f1 == pytest.approx(100 / 3)
    assert counts(evaluate(gold, predicted, untyped=True)) == (4, 3, 2)


def test_the_f1_of_means_is_not_the_mean_of_f1():
    gold = [marked("[gout|A], [flu|A], [acne|A] and [pox|B]")]
    scores = evaluate(gold, [marked("[gout|A], [flu|B], acne and [pox|B]")]).as_dict()
    assert scores["macro_precision"] == pytest.approx((100 + 50) / 2)
    assert scores["macro_recall"] == pytest.approx((100 / 3 + 100) / 2)
    assert scores["f1_of_means"] == pytest.approx(100 * 12 / 17)
    assert (scores["macro_f1"], scores["f1"]) == pytest.approx((100 * 7 / 12, 100 * 4 / 7))


def test_nothing_to_find_scores_zero():
    for documents in ([], [marked("No disease.")]):
        scores = evaluate(documents, documents)
        assert (scores.precision, scores.recall, scores.f1, scores.macro_f1) == (0, 0, 0, 0)
        assert scores.f1_of_means == 0


def test_a_repeated_prediction_earns_nothing():
    gold = marked("[gout] and [flu]")
    assert counts(evaluate([gold], [replace(gold, mentions=gold.mentions[:1] * 2)])) == (2, 1, 1)


def test_a_discontinuous_mention_is_not_its_outer_span():
    whole = marked("[lung and skin cancer]")
    parts = replace(whole, mentions=(replace(whole.mentions[0], fragments=((0, 4), (14, 20))),))
    spaced = Document(
        "1", " " + whole.text, (Mention(1, 21, "", "Disease", None, None, ((1, 5), (15, 21))),)
    )
    assert evaluate([parts], [whole]).correct == 0
    assert evaluate([parts], [spaced]).correct == 1


@pytest.mark.parametrize("prefixes", ["BI", "BIES"])
def test_agrees_with_seqeval(prefixes):
    rng = random.Random(0)
    tags = ["O"] * 3 + [f"{prefix}-{kind}" for prefix in prefixes for kind in "XYZ"]

    def documents(rows):
        for i, row in enumerate(rows):
            mentions = tuple(Mention(a, b, "w" * (b - a), kind) for a, b, kind in chunks(row))
            yield Document(str(i), "w" * len(row), mentions)

    for _ in range(20):
        gold = [rng.choices(tags, k=rng.randint(1, 12)) for _ in range(15)]
        predicted = [[t if rng.random() < 0.7 else rng.choice(tags) for t in row] for row in gold]
        ours = evaluate(documents(gold), documents(predicted))
        theirs = [
            seqeval.precision_score(gold, predicted),
            seqeval.recall_score(gold, predicted),
            seqeval.f1_score(gold, predicted),
            seqeval.f1_score(gold, predicted, average="macro"),
        ]
        assert [ours.precision, ours.recall, ours.f1, ours.macro_f1] == pytest.approx(
            [100 * value for value in theirs]
        )


def test_order_is_free_and_ids_tell_equal_texts_apart():
    gold = [marked("[gout]", "a"), marked("gout", "b"), marked("[flu]", "c")]
    assert counts(evaluate(gold, gold[::-1])) == (2, 2, 2)


def test_repeated_ids_are_each_scored():
    gold = [marked("[gout] or flu"), marked("gout or [flu]"), marked("[acne]")]
    assert counts(evaluate(gold, [gold[2], gold[0], gold[1]])) == (3, 3, 3)


def test_other_ids_and_spacing_are_aligned_with_a_warning(caplog):
    gold = [marked("In [Crohn's disease] ([CD])\u200b, [𝛼-thalassemia].", "77")]
    predicted = [marked("In [Crohn ' s disease] ( CD [)] ,\n[𝛼 - thalassemia] .", "file:1")]
    assert counts(evaluate(gold, predicted)) == (3, 3, 2)
    assert "other ids" in caplog.text and "spacing" in caplog.text


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        (
            "a",
            "document b is in the gold standard but not in the predictions .2 documents against 1",
        ),
        ("abc", "document c is in the predictions but not in the gold standard"),
        ("abb", "document b is in the predictions more often than"),
        ("aB", "document b: the texts differ at offset 7: 'flu' in the gold standard, 'Flu' in"),
    ],
)
def test_differing_documents_are_refused(predicted, message):
    pool = {
        "a": marked("gout", "a"),
        "b": marked("It was flu", "b"),
        "B": marked("It  was Flu", "b"),
        "c": marked("acne", "c"),
    }
    with pytest.raises(RnnnerError, match=message):
        evaluate([pool["a"], pool["b"]], [pool[name] for name in predicted])
