"""One run of one of the paper's networks, as a job for the runner."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from experiments.tables.predictions import pack
from rnnner.datasets.inputs import read
from rnnner.datasets.vectors import load_vectors
from rnnner.formats.vectors import Vectors
from rnnner.model.config import Config
from rnnner.scoring.metrics import evaluate
from rnnner.text.document import Document
from rnnner.training.loop import train


def train_and_score(corpus: str, vectors: str | None = None, **changes: Any) -> dict[str, Any]:
    """Train `Config.paper(**changes)`, choosing the epoch on the development set."""
    training, dev, test = (list(read(f"{corpus}:{split}")) for split in ("train", "dev", "test"))
    config, loaded = Config.paper(**changes), load_vectors(vectors) if vectors else None
    epochs: list = []
    tagger = train(training, dev, config, vectors=loaded, on_epoch=epochs.append)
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
        if loaded is not None and config.features == "we":
            for name, words in vocabularies(training, loaded).items():
                masked = tagger.tag_documents(mask(document, words) for document in gold)
                result["predictions"][f"{split}, {name}"] = pack(masked)
    return result


def vocabularies(training: Sequence[Document], vectors: Vectors) -> dict[str, set[str]]:
    """Two vocabularies that owe nothing to the held-out sets, for the leakage checks."""
    seen = {d.text[a:b].lower() for d in training for spans in d.tokens or () for a, b in spans}
    # A row with no negative entry is taken for a stand-in, given to a word that PubMed lacked.
    trained = {word for word, row in zip(*vectors) if (row < 0).any()}
    return {"training and PubMed": seen | trained, "training": seen}


def mask(document: Document, vocabulary: set[str]) -> Document:
    """Overwrite each word outside `vocabulary` with one that no model knows, keeping offsets."""
    text = document.text
    for start, end in (span for spans in document.tokens or () for span in spans):
        if text[start:end].lower() not in vocabulary:
            text = text[:start] + "\N{REPLACEMENT CHARACTER}" * (end - start) + text[end:]
    return replace(document, text=text, mentions=())
