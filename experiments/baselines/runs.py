"""The baselines as jobs for the runner."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from experiments.baselines.corpus import Corpus
from experiments.baselines.crf import Crf
from experiments.baselines.lexicon import Lexicon
from experiments.baselines.postprocess import drop_unbalanced, resolve_abbreviations
from experiments.baselines.svm import Svm
from rnnner.datasets.inputs import read
from rnnner.datasets.lexicons import lexicon_names
from rnnner.scoring.folds import split_folds
from rnnner.scoring.metrics import evaluate, without_types
from rnnner.text.document import Document, Mention

LEXICON = "medic"


def hold_out(corpus: str, untyped: bool, **system: Any) -> dict[str, Any]:
    """Train on the training set; score the development and test sets."""
    train, dev, test = (_read(f"{corpus}:{split}", untyped) for split in ("train", "dev", "test"))
    tag = train_system(_corpus(train + dev + test), train, **system)
    return {
        "seed": 0,  # nothing is random; every run has the same fields
        "dev": evaluate(dev, map(tag, dev)).as_dict(),
        "test": evaluate(test, map(tag, test)).as_dict(),
    }


def cross_validate(dataset: str, folds: int, seed: int, **system: Any) -> dict[str, Any]:
    """Untyped scores of each fold, and of all folds' predictions pooled."""
    documents = _read(dataset, untyped=True)
    corpus = _corpus(documents)
    gold: list[Document] = []
    predicted: list[Document] = []
    scores = []
    for train, test in split_folds(documents, folds, seed):
        tagged = list(map(train_system(corpus, train, **system), test))
        scores.append(evaluate(test, tagged).as_dict())
        gold += test
        predicted += tagged
    return {"pooled": evaluate(gold, predicted).as_dict(), "folds": scores}


def train_system(
    corpus: Corpus, documents: Sequence[Document], method: str, min_count: int, **settings: Any
) -> Callable[[Document], Document]:
    """`method` is "crf", "crfsuite" or "svm". BANNER's two last steps follow the CRFs."""
    tag = corpus.train(documents, partial(_learner(method), **settings), min_count)
    if method == "svm":
        return tag
    return lambda document: resolve_abbreviations(drop_unbalanced(tag(document)))


def _learner(method: str) -> Callable:
    if method == "crfsuite":
        from experiments.baselines.crfsuite import CrfSuite  # an optional dependency

        return lambda X, tags, K, penalty: CrfSuite.fit(X, tags, penalty)
    learners: dict[str, Callable] = {"crf": Crf.fit, "svm": Svm.fit}
    return learners[method]


def _corpus(documents: list[Document]) -> Corpus:
    return Corpus(documents, Lexicon(lexicon_names(LEXICON)))


def _read(dataset: str, untyped: bool) -> list[Document]:
    documents = (replace(d, mentions=tuple(map(_trimmed, d.mentions))) for d in read(dataset))
    return [without_types(d) if untyped else d for d in documents]


def _trimmed(mention: Mention) -> Mention:
    """A few tags of the 2012 release take in a space, which no run of tokens could match."""
    name = mention.text.strip()
    start = mention.start + mention.text.index(name)
    return replace(mention, start=start, end=start + len(name), text=name)
