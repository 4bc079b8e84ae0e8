"""What each step of the recipe adds, and each rule around the network, on development data."""

import json
from typing import Any
from unittest.mock import patch

from experiments.answers.measures import Measures, f1
from experiments.models import recipes
from experiments.models.data import documents
from experiments.models.fit import configured
from experiments.models.recipes import DEVELOPMENT, SHIPPED, TRAINING, from_scratch
from experiments.models.release import as_shipped, temperature_of
from experiments.models.steps import Step, build
from experiments.pages import fill
from experiments.tables.report import RESULTS, table
from rnnner.model import revision
from rnnner.model.tagger import Tagger
from rnnner.scoring.metrics import evaluate
from rnnner.text.document import Document

CORPORA = dict(zip(DEVELOPMENT, ("NCBI", "BC5CDR", "BioRED", "BioCreative VIII")))
WIDER = {"neurotrialner": "Trials", "chia": "Criteria", "gutbrainie": "Recent"}
SETTINGS: dict[str, dict[str, Any]] = {
    "without 8-bit products": {"eight_bit": False},
    "without scores under 0.45": {"least_score": 0.45},
    "without `definitions`": {"definitions": False},
    "with `consistency`": {"consistency": True},
    "with `agreement`": {"agreement": 0.5},
}
RULES = {
    "with names that run on past their definitions": "parted_at_definitions",
    "with half pairs of brackets": "with_whole_brackets",
}


def steps() -> dict[str, Step]:
    return {
        "The corpora as labelled, and no lexicon": from_scratch(
            "bare", ours=TRAINING, lexicon=None
        ),
        "A teacher: our convention, and the lexicon": recipes.teacher(0),
        "A teacher that reads the wider sets too": recipes.teacher(1),
        "The student of four teachers": recipes.student(0),
    }


def run(processes: int | None) -> str:
    built, general = steps(), recipes.general(0)
    build([*built.values(), general], processes)
    scores = {name: _scores(configured(step.file)) for name, step in built.items()}
    temperature = temperature_of("general", general)
    shipped = as_shipped("general", general, temperature)
    scores["**Fine-tuned as `general`**"] = _scores(shipped)
    scores["The same with no bonus for a mention"] = _scores(configured(general.file, **SHIPPED))
    for name, changes in SETTINGS.items():
        scores[f"The same {name}"] = _scores(as_shipped("general", general, temperature, **changes))
    for name, rule in RULES.items():  # these have no setting of their own
        with patch.object(revision, rule, lambda mentions, *_: mentions):
            scores[f"The same {name}"] = _scores(shipped)
    (RESULTS / "ablation.json").write_text(json.dumps(scores, indent=1) + "\n")
    lines = [[name, *(f"{value:.1f}" for value in own.values())] for name, own in scores.items()]
    text = table(["F1", *CORPORA.values(), *WIDER.values()], lines)
    fill("models.md", {"ablation": text})
    return text


def _scores(tagger: Tagger) -> dict[str, float]:
    """Of exact spans in the corpora, and of overlapping ones in the wider sets."""
    gold = {name: documents(name) for name in CORPORA}
    exact = {
        n: evaluate(own, tagger.tag_documents(own), untyped=True).f1 for n, own in gold.items()
    }
    measures = Measures(lambda texts: list(tagger.tag_documents(Document("", t) for t in texts)))
    return exact | {name: f1(measures.spans(name)) for name in WIDER}
