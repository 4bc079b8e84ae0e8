from itertools import product

import pytest
from seqeval.metrics.sequence_labeling import get_entities

from rnnner.text.document import Mention
from rnnner.text.schemes import align, chunks, spell

TAGS = ["O", *(f"{prefix}-{kind}" for prefix in "BIES" for kind in ("x", "y-z"))]


def test_every_short_sequence_reads_as_in_seqeval_and_spells_back():
    for tags in product(TAGS, repeat=4):
        found = chunks(tags)
        assert found == [(first, last + 1, kind) for kind, first, last in get_entities(list(tags))]
        assert chunks(spell(found, 4, "bio")) == chunks(spell(found, 4, "bioes")) == found


@pytest.mark.parametrize(
    "scheme, tags", [("bio", "B-x B-x I-x I-x O"), ("bioes", "S-x B-x I-x E-x O")]
)
def test_spell(scheme, tags):
    assert spell([(0, 1, "x"), (1, 4, "x")], 5, scheme) == tags.split()


@pytest.mark.parametrize(
    "spans, expected, misfits",
    [
        ([(8, 11), (0, 7)], [(0, 2), (2, 3)], 0),
        ([(1, 5)], [(0, 2)], 1),
        ([(3, 8)], [(1, 2)], 1),
        ([(0, 3), (0, 7), (4, 11)], [(0, 2)], 2),
        ([(3, 4), (20, 22)], [], 2),
    ],
)
def test_align(spans, expected, misfits):
    mentions = [Mention(start, end, "", "x") for start, end in spans]
    found = [(first, last, "x") for first, last in expected]
    assert align(mentions, [(0, 3), (4, 7), (8, 11)]) == (found, misfits)
