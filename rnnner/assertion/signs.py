"""The signs that clinical notes put before a name: "?pneumonia" and "+cough, -fever"."""

import re

import numpy as np

from rnnner.assertion.lexicon import HYPHEN, id_of
from rnnner.text.analysis import Analysis

_QUESTION, _POSSIBLE, _NON = map(id_of, ("?", "possible", "non"))
_DOUBT = re.compile(r"(?:^|(?<=[\s(,:]))\?(?=\w)|(?<=[,:] )\? ")
_MINUS = re.compile(r"(?:^|(?<=[\s,:]))-(?=\w)")
# A hyphen is more often a bullet, so its line must show that it lists findings with signs.
_SIGNED_LIST = re.compile(r"(?:^|[\s:])\+[^\W\d]|, ?-[^\W\d]")
_NEAR = 200  # characters


def spell_out_signs(analysis: Analysis, ids: np.ndarray, names: np.ndarray) -> None:
    """Give each such sign the id of the word that it stands for. `names` are first tokens."""
    text, before = analysis.text, names[names > 0] - 1
    for token in before[(ids[before] == _QUESTION) | (ids[before] == HYPHEN)].tolist():
        start = int(analysis.starts[token])
        if _DOUBT.match(text, start):
            ids[token] = _POSSIBLE
        elif _MINUS.match(text, start):
            head = text[max(start - _NEAR, 0) : start].rpartition("\n")[2]
            tail = text[start : start + _NEAR].partition("\n")[0]
            if _SIGNED_LIST.search(head + tail):
                ids[token] = _NON
