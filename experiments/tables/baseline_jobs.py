"""The baselines' settings, chosen on the development sets, and their jobs."""

from functools import cache
from typing import Any

from experiments.baselines.runs import LEXICON, cross_validate, hold_out
from experiments.fingerprint import data_digest
from experiments.runner import Job
from rnnner.datasets.corpora import SPLITS
from rnnner.datasets.inputs import read
from rnnner.datasets.lexicons import lexicon_names

_CRF = {"min_count": 10, "penalty": 1.0}
SYSTEMS: dict[str, dict[str, Any]] = {
    "CRF, order 1": {"method": "crf", "order": 1, **_CRF},
    "CRF, order 2": {"method": "crf", "order": 2, **_CRF},
    "CRFsuite": {"method": "crfsuite", **_CRF},
    "SVM": {"method": "svm", "min_count": 10, "penalty": 10.0},
}
FOLDS = 10


def hold_out_job(system: str, corpus: str, task: str) -> Job:
    settings = {"corpus": corpus, "untyped": task == "A", **SYSTEMS[system]}
    data = _data(*(f"{corpus}:{split}" for split in SPLITS))
    return Job(f"{system}, {corpus}", hold_out, settings, data, cost=20)


def cross_validation_job(system: str, dataset: str) -> Job:
    settings = {"dataset": dataset, "folds": FOLDS, "seed": 0, **SYSTEMS[system]}
    name = f"{system}, {FOLDS} folds of {dataset}"
    return Job(name, cross_validate, settings, _data(dataset), cost=100 * settings["order"])


@cache
def _data(*datasets: str) -> str:
    return data_digest(*map(read, datasets), lexicon_names(LEXICON))
