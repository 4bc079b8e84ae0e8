from dataclasses import replace

import pytest

from rnnner import Mention
from rnnner.scoring.analysis import analyse
from rnnner.scoring.failures import find_failures
from tests.scoring.marked import marked


@pytest.mark.parametrize(
    ("gold", "predicted", "expected"),
    [
        ("[gout] hurts", "[gout] hurts", []),
        ("[gout]\nhurts", "gout\nhurts", [("missed", "[gout] hurts")]),
        ("gout hurts", "gout [hurts]", [("spurious", "gout {hurts}")]),
        ("[lung cancer]", "lung [cancer]", [("too short", "[lung {cancer}]")]),
        ("rare [gout]", "[rare gout|X]", [("too long", "{rare [gout}]")]),
        ("[a b] c", "a [b c]", [("shifted", "[a {b] c}")]),
        ("[gout|A]", "[gout|B]", [("wrong category", "[{gout}]")]),
        ("[a]b", "a[b]", [("missed", "[a]b"), ("spurious", "a{b}")]),
        ("[a or b]", "[a] or [b]", [("too short", "[{a} or b]"), ("too short", "[a or {b}]")]),
        ("[a] or [b]", "[a or b]", [("too long", "[{a] or b}"), ("too long", "{a or [b}]")]),
    ],
)
def test_kinds_and_context(gold, predicted, expected):
    failures = find_failures([(marked(gold), marked(predicted))])
    assert [(failure.kind, failure.context) for failure in failures] == expected


PAIRS = [
    (
        marked("[HD|A], [CF|A], [Gout|A], [lung and skin cancer|CompositeMention]; flu"),
        marked("[HD|A], CF, [Gout|B], [lung and skin cancer|A]; [flu|B]"),
    ),
    (marked("[familial ALS|A]"), marked("familial [ALS|A]")),
]


def test_confusion_recall_and_causes():
    analysis = analyse(PAIRS, training=[marked("[gout] and [HD]")])
    assert analysis.confusion == {
        "A": {"A": 1, "B": 1, "(none)": 2},
        "CompositeMention": {"A": 1, "B": 0, "(none)": 0},
        "(none)": {"A": 1, "B": 1, "(none)": 0},
    }
    assert analysis.recall == {
        "all": (5, 1),
        "acronyms": (2, 1),
        "composite": (1, 0),
        "seen in training": (2, 1),
        "unseen in training": (3, 0),
    }
    assert analysis.causes == {"acronym": 2, "nested name": 1, "either": 2}


def test_untyped_analysis_still_knows_composite_mentions():
    analysis = analyse(PAIRS, untyped=True)
    assert analysis.recall == {"all": (5, 3), "acronyms": (2, 1), "composite": (1, 1)}
    assert analysis.kinds["wrong category"] == 0


@pytest.mark.parametrize("one_covers_all", [False, True])
def test_the_work_grows_as_the_mentions_do(one_covers_all):
    class Counted(Mention):
        reads = 0

        def __getattribute__(self, name):
            Counted.reads += 1
            return super().__getattribute__(name)

    def work(count):
        gold = marked(f"[{'a b ' * count}]" if one_covers_all else "[a b] " * count)
        pair = [
            replace(d, mentions=tuple(Counted(m.start, m.end, m.text, m.type) for m in d.mentions))
            for d in (gold, marked("a [b] " * count))
        ]
        Counted.reads = 0
        failures = analyse([pair]).failures
        assert len(failures) == count
        return Counted.reads + sum(len(failure.context) for failure in failures)

    assert work(1000) < 11 * work(100)
