"""Count the training texts, labelled or not, that overlap a test document."""

from collections.abc import Iterable, Sequence
from typing import Any

from experiments.models.data import documents, lines, text_files, word_runs
from rnnner.text.document import Document


def overlap(corpora: Sequence[str], tests: Sequence[str]) -> dict[str, Any]:
    held = documents(*tests)
    runs = {run for document in held for run in word_runs(document.text)}

    def count(texts: Iterable[Document]) -> dict[str, int]:
        shared = [len(runs.intersection(word_runs(document.text))) for document in texts]
        return {"texts": len(shared), "sharing": sum(map(bool, shared)), "most": max(shared)}

    labelled = documents(*corpora)
    return {
        "shared_ids": sorted({d.id for d in held} & {d.id for d in labelled}),
        "labelled": count(labelled),
        "unlabelled": count(lines(text_files())),
    }
