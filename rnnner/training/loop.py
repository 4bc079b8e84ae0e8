"""Training: epochs of updates, keeping the weights of the epoch that is best on dev."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.formats.vectors import Vectors
from rnnner.model.archive import MAX_TYPES
from rnnner.model.config import Config
from rnnner.model.model import Model
from rnnner.model.name_lists import Names, listed_names
from rnnner.model.tagger import Tagger
from rnnner.scoring.metrics import Scores, score_pairs
from rnnner.text.analysis import Analysis
from rnnner.text.document import Document
from rnnner.text.given import given_documents
from rnnner.training.coverage import report_coverage
from rnnner.training.disputed_words import DisputedWords
from rnnner.training.examples import epoch_batches, gold_tags, wanted
from rnnner.training.initial import copy_of, new_model, settled
from rnnner.training.plan import checksum, default_plan, given_plan
from rnnner.training.update import Trainer

_FEWEST_UPDATES = 20  # in an epoch; with fewer, patience runs out before a small corpus is learned


class Epoch(NamedTuple):
    number: int  # from 1
    loss: float  # the mean over sentences
    dev: Scores | None
    best: bool  # whether these are the weights kept so far


class TrainingInterrupted(KeyboardInterrupt):
    """Ctrl-C after at least one epoch. `tagger` is the best model so far."""

    def __init__(self, tagger: Tagger) -> None:
        self.tagger = tagger


class TrainingTerminated(SystemExit):
    """The same, for a signal such as SIGTERM whose handler raises SystemExit."""

    def __init__(self, tagger: Tagger, code: str | int | None) -> None:
        self.tagger, self.code = tagger, code


def train(
    documents: Iterable[Document],
    dev: Iterable[Document] | None,
    config: Config | None = None,
    *,
    vectors: Vectors | str | None = None,
    lexicon: Names | None = None,
    genres: Iterable[Iterable[Document]] | None = None,
    init: Tagger | None = None,
    on_epoch: Callable[[Epoch], object] | None = None,
    on_step: Callable[[int, int, float], object] | None = None,
) -> Tagger:
    """Learn the mentions of `documents`, by the modern recipe unless `config` says otherwise.

    With `dev`, the best epoch on it is kept; with None, the last. `vectors` is a file or a name,
    and defaults to those of the bundled `general` model. `lexicon` lists names whose matches
    become a feature. `genres` are the corpora that `documents` joins, if they label differently:
    which of them a text reads like becomes a feature. `init` is a model to fine-tune, which brings
    its own network and features; `plan.py` then chooses the default recipe, and looks for slips
    in the documents. `on_step` gets the updates done in this epoch, their total, and the mean loss.
    """
    documents = list(given_documents(documents, "train"))
    dev = None if dev is None else list(given_documents(dev, "train"))
    config, documents, dev = (
        given_plan(config, documents, dev, init) if config else default_plan(documents, dev, init)
    )
    config = replace(settled(config, init.config if init else None), trained_on=checksum(documents))
    types = _types(documents, config)
    documents = wanted(documents, config)
    rng = np.random.default_rng(config.seed)
    if init is None:
        tokens = Analysis(documents, (), bool(config.references))
        lexicon = None if lexicon is None else listed_names(lexicon)
        model = new_model(config, types, tokens, vectors, rng, lexicon, genres)
    elif vectors is None and lexicon is None and genres is None:
        kept = init.types if config.correcting and not config.types else ()
        model = copy_of(init._model, config, sorted({*types, *kept}))
        tokens = model.tokenise(documents)
    else:
        raise RnnnerError("a model to fine-tune brings its own vectors, lexicon and genres")
    disputed = None
    if init is not None and config.correcting and model.config.uses_words:
        disputed = DisputedWords(model, documents, tokens)
        model = disputed.model
    gold, offsets = gold_tags(documents, tokens, model.tags)
    if not gold.any():
        raise RnnnerError("no training mention covers a token")
    sentences = model.encode(tokens)._replace(offsets=offsets)
    if model.config.uses_words and config.word_init == "pretrained" and not disputed:
        report_coverage(model, tokens, gold)
    config = _with_enough_updates(model.config, len(offsets) - 1)
    score = None if dev is None else _scorer(model, wanted(dev, config))
    steps = math.ceil((len(offsets) - 1) / config.batch_size)
    trainer = Trainer(model.network, config, steps, rng, disputed.rows if disputed else None)
    best = _Best(trainer)
    try:
        for number in range(1, config.epochs + 1):
            total, seen = 0.0, 0
            for step, batch in enumerate(epoch_batches(sentences, gold, config, rng), 1):
                total, seen = total + trainer.step(batch), seen + len(batch[1]) - 1
                if not math.isfinite(total):
                    raise _diverged(number, step)
                if on_step:
                    on_step(step, steps, total / seen)
            if disputed:
                disputed.keep_small()
            with trainer.tagging_weights():
                if not all(np.isfinite(p.value).all() for p in trainer.learned):
                    raise _diverged(number, steps)
                scores = score() if score else None
                best.offer(number, scores)
            if on_epoch:
                on_epoch(Epoch(number, total / seen, scores, best.epoch == number))
            if number - best.epoch >= config.patience:
                break
    except (KeyboardInterrupt, SystemExit) as stop:
        if not best.epoch:
            raise
        best.restore()
        if isinstance(stop, SystemExit):
            raise TrainingTerminated(Tagger(model), stop.code) from None
        raise TrainingInterrupted(Tagger(model)) from None
    best.restore()
    return Tagger(model)


def _with_enough_updates(config: Config, sentences: int) -> Config:
    """The recipes' own batch shrinks for a small corpus. Any other size is the user's."""
    if config.batch_size != Config.modern().batch_size:
        return config
    return replace(config, batch_size=min(config.batch_size, max(1, sentences // _FEWEST_UPDATES)))


class _Best:
    """The weights of the best epoch so far."""

    def __init__(self, trainer: Trainer) -> None:
        self._parameters, self._f1, self.epoch = trainer.learned, 0.0, 0
        self._values: list[np.ndarray] = []

    def offer(self, epoch: int, scores: Scores | None) -> None:
        # Until something is found, later is better: a small corpus may take many epochs to start.
        if scores is None or scores.f1 > self._f1 or not self._f1:
            self._values = [parameter.value.copy() for parameter in self._parameters]
            self._f1, self.epoch = scores.f1 if scores else 0.0, epoch

    def restore(self) -> None:
        for parameter, value in zip(self._parameters, self._values):
            parameter.value[:], parameter.grad = value, None


def _types(documents: list[Document], config: Config) -> list[str]:
    found = sorted({mention.type for document in documents for mention in document.mentions})
    if not found:
        raise RnnnerError("the training data has no mentions to learn from")
    if absent := [name for name in config.types if name not in found]:
        raise RnnnerError(f"the training data has no {absent[0]}, only {', '.join(found)}")
    types = sorted({m.type for document in wanted(documents, config) for m in document.mentions})
    if len(types) > MAX_TYPES:
        raise RnnnerError(f"the training data has {len(types)} types; the limit is {MAX_TYPES}")
    return types


def _scorer(model: Model, dev: list[Document]) -> Callable[[], Scores]:
    """A function that scores the model as it then is. The text is encoded only once."""
    if not any(m.type in model.tags.types for document in dev for m in document.mentions):
        raise RnnnerError(f"the dev data has no mention of {', '.join(model.tags.types)}")
    tokens = model.tokenise(dev)
    sentences = model.encode(tokens)

    def score() -> Scores:
        found = model.mentions(dev, tokens, sentences)
        return score_pairs((d, replace(d, mentions=tuple(m))) for d, m in zip(dev, found))

    return score


def _diverged(epoch: int, step: int) -> RnnnerError:
    return RnnnerError(
        f"epoch {epoch}, update {step}: the loss is no longer finite; "
        "try a lower learning rate, and check the vectors' scale"
    )
