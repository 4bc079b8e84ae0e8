"""One run of one of the paper's networks, as a job for the runner."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from experiments.tables.predictions import pack
from rnnner.datasets.inputs import read
from rnnner.datasets.vectors import load_vectors
from rnnner.model.config import Config
from rnnner.model.training import train
from rnnner.scoring.metrics import evaluate
from rnnner.text.document import Document

VECTORS = "paper"


def train_and_score(corpus: str, **changes: Any) -> dict[str, Any]:
    """Train `Config.paper(**changes)`, choosing the epoch on the development set."""
    training, dev, test = (list(read(f"{corpus}:{split}")) for split in ("train", "dev", "test"))
    config = Config.paper(**changes)
    epochs: list = []
    tagger = train(training, dev, config, vectors=load_vectors(VECTORS), on_epoch=epochs.append)
    result: dict[str, Any] = {
        "seed": config.seed,
        "config": asdict(config),
        "epoch": max(epoch.number for epoch in epochs if epoch.best),
        "curve": [{"epoch": e.number, "loss": e.loss, "dev_f1": e.dev.f1} for e in epochs],
        "predictions": {},
    }
    for split, gold in (("dev", dev), ("test", test)):
        predicted = list(tagger.tag_documents(gold))
        result[split] = evaluate(gold, predicted).as_dict()
        result["predictions"][split] = pack(predicted)
        if config.features == "we":
            masked = tagger.tag_documents(mask_unseen_words(gold, training))
            result["predictions"][f"{split}, unseen words masked"] = pack(masked)
    return result


def mask_unseen_words(
    documents: Sequence[Document], training: Sequence[Document]
) -> list[Document]:
    """Overwrite each word that training lacks with one that no vocabulary has, keeping offsets."""
    seen = {d.text[a:b].lower() for d in training for spans in d.tokens or () for a, b in spans}

    def mask(document: Document) -> Document:
        text = document.text
        for start, end in (span for spans in document.tokens or () for span in spans):
            if text[start:end].lower() not in seen:
                text = text[:start] + "\N{REPLACEMENT CHARACTER}" * (end - start) + text[end:]
        return replace(document, text=text, mentions=())

    return [mask(document) for document in documents]
