"""Cross-validation by document, which also pre-annotates a corpus (Doğan & Lu, section 2.3)."""

from collections.abc import Iterable, Iterator
from typing import Any

from rnnner.errors import RnnnerError
from rnnner.model.config import Config
from rnnner.scoring.folds import Fold, copies, split_folds
from rnnner.scoring.pairing import Pair
from rnnner.text.document import Document
from rnnner.training.examples import wanted
from rnnner.training.loop import train
from rnnner.training.plan import given_plan

_INNER_FOLDS = 10  # a tenth of each training part is set aside to choose the epoch


def cross_validate(
    documents: Iterable[Document], k: int, config: Config, **options: Any
) -> Iterator[list[Pair]]:
    """For each fold, its gold documents with the predictions of a model that never saw them.

    `options` go to `train`. Every split is checked before the first model is trained.
    """
    config, documents, _ = given_plan(config, list(documents), None, options.get("init"))
    if absent := set(config.types) - {m.type for d in documents for m in d.mentions}:
        raise RnnnerError(f"the documents have no mention of the type {min(absent)!r}")
    folds = split_folds(documents, k, config.seed)
    inner = [_inner_split(fold.train, config, number) for number, fold in enumerate(folds, 1)]
    for fold, (training, dev) in zip(folds, inner):
        tagger = train(training, dev, config, **options)
        yield list(zip(wanted(fold.test, config), tagger.tag_documents(fold.test), strict=True))


def _inner_split(documents: list[Document], config: Config, number: int) -> Fold:
    """The first split whose dev part has a type of mention that the rest can teach."""
    k = min(_INNER_FOLDS, len(copies(documents)))
    for split in split_folds(documents, k, config.seed) if k > 1 else ():
        taught, tested = (
            {m.type for d in wanted(part, config) for m in d.mentions} for part in split
        )
        if taught & tested:
            return split
    raise RnnnerError(
        f"fold {number}: too few documents with mentions remain to train on and to choose an epoch"
    )
