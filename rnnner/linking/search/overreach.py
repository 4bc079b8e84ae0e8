"""Candidates that the ranker may like, although they say something that the name does not."""

from functools import partial

import numpy as np

from rnnner.linking.ranker import Choices
from rnnner.linking.search.features import TELLING, column
from rnnner.linking.search.index import LABEL_FACTS

Array = np.ndarray
_LIGHT, _HEAVY = 0.2, 0.5  # a word's weight; a vague word is light
_NEAR_SPELLING, _NEAR_MEANING = 0.7, 0.6
_FAMILY, _DESCRIPTOR = map(LABEL_FACTS.index, ("family", "descriptor"))


def overreaches(choices: Choices, facts: Array, is_vague: Array) -> Array:
    """For each candidate, given its concept's facts and whether its name ends vaguely."""
    of = partial(column, choices)
    is_family, head, added = facts[:, _FAMILY] > 0, of("head_found"), of("least_added")
    is_heading_unsaid = of("preferred_added") > 2 * TELLING

    # Another disorder of the same thing: a substance's "excess" is not its "deficiency".
    swaps_head = (head == 0) & (added > _HEAVY)
    # A whole family may be too narrow, if its name is this name and a telling word more.
    narrows = is_vague & is_heading_unsaid & (added > TELLING) & (of("joint_left") == 0)
    # One word, which only looks somewhat like the candidate's.
    looks_alike = (of("one_word") > 0) & (of("same_recall") == 0) & (of("spelt") == head)
    looks_alike &= (head < _NEAR_SPELLING) & (of("cosine") < _NEAR_MEANING) & ~is_family
    # Two steps away: a loose translation of the head, in a synonym that no abstract has used.
    is_loose = (head > 0) & (head < 1) & (of("spelt") == 0) & (of("joint_left") > _HEAVY)
    is_loose &= is_heading_unsaid & (of("best_used") == 0) & (facts[:, _DESCRIPTOR] > 0)
    return swaps_head | narrows | looks_alike | (is_loose & ~is_family)


def is_implied(choices: Choices) -> Array:
    """Whether the name has each word of the candidate's preferred name, but the vague ones."""
    return column(choices, "preferred_added") <= _LIGHT
