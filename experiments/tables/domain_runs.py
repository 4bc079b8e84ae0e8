"""One system on one kind of name, and the word vectors for it, as jobs for the runner."""

from dataclasses import asdict
from typing import Any

from experiments.baselines.corpus import Corpus
from experiments.baselines.lexicon import Lexicon
from experiments.baselines.runs import train_system
from experiments.runner import RUNS
from rnnner.datasets.catalogue import files_of
from rnnner.datasets.corpora import SPLITS
from rnnner.datasets.fetch import fetch
from rnnner.datasets.inputs import read
from rnnner.datasets.vectors import load_vectors
from rnnner.formats.vectors import write_vectors
from rnnner.model.config import Config
from rnnner.scoring.metrics import evaluate, only_types, without_types
from rnnner.text.document import Document
from rnnner.training.loop import train
from rnnner.word2vec.learning import Settings, embed


def splits(corpus: str, kind: str | None) -> list[list[Document]]:
    """Training, development and test documents, with only the mentions of `kind`, or with all."""
    return [
        [without_types(only_types(d, [kind]) if kind else d) for d in read(f"{corpus}:{split}")]
        for split in SPLITS
    ]


def learn_vectors(output: str, text: str, **settings: Any) -> dict[str, Any]:
    vectors = embed(*map(fetch, files_of(text)), settings=Settings(**settings))
    write_vectors(vectors, RUNS / output, binary=True)
    return {"words": len(vectors.words)}


def train_network(
    corpus: str, kind: str | None, vectors: str | None = None, **changes: Any
) -> dict[str, Any]:
    training, dev, test = splits(corpus, kind)
    config, loaded = Config.paper(**changes), load_vectors(vectors) if vectors else None
    epochs: list = []
    tagger = train(training, dev, config, vectors=loaded, on_epoch=epochs.append)
    return {
        "seed": config.seed,
        "config": asdict(config),
        "epoch": max(epoch.number for epoch in epochs if epoch.best),
        "curve": [{"epoch": e.number, "loss": e.loss, "dev_f1": e.dev.f1} for e in epochs],
        "dev": evaluate(dev, tagger.tag_documents(dev)).as_dict(),
        "test": evaluate(test, tagger.tag_documents(test)).as_dict(),
    }


def train_crf(corpus: str, kind: str | None, **system: Any) -> dict[str, Any]:
    """With no lexicon, so that every domain has the same features."""
    training, dev, test = splits(corpus, kind)
    tag = train_system(Corpus(training + dev + test, Lexicon([])), training, **system)
    return {
        "seed": 0,
        "dev": evaluate(dev, map(tag, dev)).as_dict(),
        "test": evaluate(test, map(tag, test)).as_dict(),
    }
