"""Fitting the factors of `rnnner/linking/calibration.py`."""

from collections import Counter, defaultdict
from dataclasses import replace
from unittest.mock import patch

from experiments.linker import corpora
from experiments.linker.literature import read_literature
from experiments.linker.training import Training
from rnnner.concepts.ids import concept_ids
from rnnner.concepts.vocabulary import bundled_vocabulary
from rnnner.linking.calibration import TRUST, kind_of
from rnnner.linking.linker import Linker
from rnnner.scoring.concepts import outcomes

HELD_OUT = "ncbi:dev", "bc5cdr:dev", corpora.BC8


def fitted() -> dict[str, float]:
    model = Training(corpora.training(HELD_OUT), read_literature(HELD_OUT)).run()
    return factors(Linker(replace(model, vocabulary=bundled_vocabulary())))


def factors(linker: Linker) -> dict[str, float]:
    """For each kind of link: how many are right, over the sum of their raw scores."""
    gold = [document for name in HELD_OUT for document in corpora.gold(name)]
    with patch.dict(TRUST, dict.fromkeys(TRUST, 1.0)):
        linked = linker(gold)
    right, expected = Counter[str](), defaultdict[str, float](float)
    for _, found, is_right in outcomes(zip(gold, linked), linker.vocabulary.main_id):
        if found and found.concept_score is not None:
            kind = kind_of(len(concept_ids(found)), found.concept_score)
            right[kind] += is_right
            expected[kind] += found.concept_score
    return {kind: round(right[kind] / expected[kind], 3) for kind in TRUST}
