"""Training the two rankers, and putting the linker together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from experiments.linker.corpora import Abstract, recent_texts
from experiments.linker.examples import (
    FOLDS,
    Examples,
    examples,
    fold_of,
    left_out_synonyms,
    sample,
    without,
)
from experiments.linker.translations import learn_glossary
from experiments.linker.usage import Usage, usages_of, with_usage
from experiments.linker.vectors import from_vocabulary, tuned
from rnnner.linking.context import LABEL, ODDS, in_context, shortlists
from rnnner.linking.features import CUES
from rnnner.linking.index import build_index
from rnnner.linking.likeness import WORD_CUES, corpus_choices, likeness
from rnnner.linking.model import LinkerModel
from rnnner.linking.ragged import starts_of
from rnnner.linking.ranker import NONE, Choices, Ranker, Weights, probabilities
from rnnner.linking.vocabulary import Listing
from rnnner.nn.optimisers.adagrad import Adagrad
from rnnner.nn.optimisers.adam import Adam

Array = np.ndarray
_BATCH, _PARTS = 128, 3


class Recipe(NamedTuple):
    hidden: int
    epochs: int
    rate: float
    cues: int = 1
    cue_rate: float = 0.0


BY_NAME = Recipe(48, 10, 0.01, CUES, 0.08)
BY_CONTEXT = Recipe(24, 12, 0.005)
BY_LIKENESS = Recipe(1, 3, 0.03, WORD_CUES, 0.04)


class Lessons(NamedTuple):
    choices: Choices
    gold: Array
    weight: Array

    def take(self, questions: Array) -> "Lessons":
        starts, x, cues = self.choices
        sizes = np.diff(starts)[questions]
        new = starts_of(sizes)
        rows = np.arange(new[-1]) + np.repeat(starts[questions] - new[:-1], sizes)
        return Lessons(
            Choices(new, x[rows], cues[rows]), self.gold[questions], self.weight[questions]
        )


def train_linkers(
    vocabulary: Listing, training_sets: Sequence[Sequence[Abstract]], sources: str
) -> list[LinkerModel]:
    """A linker for each set. All start from the same vectors, which know only the vocabulary."""
    rng = np.random.default_rng(0)
    synonyms = left_out_synonyms(vocabulary, rng)
    vectors = from_vocabulary(without(vocabulary, synonyms), rng)

    def train(usages: list[Usage]) -> LinkerModel:
        rng = np.random.default_rng(1)
        folds = list(examples(vocabulary, usages, synonyms, vectors, rng))
        rankers = fit_rankers(folds, usages, rng)
        listing = with_usage(vocabulary, usages)
        glossary = learn_glossary(listing.names, tuned(vectors, listing, rng))
        index = build_index(listing.names, listing.facts, listing.parents, glossary)
        return LinkerModel(listing.labels, index, glossary, *rankers, sources)

    return [train(usages_of(own, vocabulary)) for own in training_sets]


def fit_rankers(
    folds: list[Examples], usages: list[Usage], rng: np.random.Generator
) -> tuple[Weights, Weights, Weights]:
    """The second ranker learns from others that have not seen its examples."""
    in_documents = []
    for part in range(_PARTS):
        held = range(part, FOLDS, _PARTS)
        by_name = fit(_joined([_by_name(f) for f in folds if f.fold not in held]), BY_NAME, rng)
        by_likeness = _fit_likeness([u for u in usages if fold_of(u) not in held], rng)
        in_documents += [_by_context(f, by_name, by_likeness) for f in folds if f.fold in held]
    by_name = fit(_joined([_by_name(fold) for fold in folds]), BY_NAME, rng)
    return by_name, fit(_joined(in_documents), BY_CONTEXT, rng), _fit_likeness(usages, rng)


def _fit_likeness(usages: list[Usage], rng: np.random.Generator) -> Weights:
    """Recent abstracts are like no corpus, and nor are the first few words of any."""
    old = [usage for usage in usages if not usage.is_recent]
    others = sample(recent_texts(), len(old), rng)
    others += [usage.text[: rng.integers(150)] for usage in old]
    choices = corpus_choices([usage.text for usage in old] + others)
    gold = np.array([usage.corpus for usage in old] + [NONE] * len(others))
    return fit(Lessons(choices, gold, np.ones(len(gold), np.float32)), BY_LIKENESS, rng)


def fit(lessons: Lessons, recipe: Recipe, rng: np.random.Generator) -> Weights:
    """Adam with a falling rate. The cues take Adagrad's steps, which stay small for a rare one."""
    ranker = Ranker.new(lessons.choices.x.shape[1], recipe.hidden, recipe.cues, rng, np.float32)
    *dense, table = ranker.parameters.values()
    if not recipe.cue_rate:
        ranker.parameters["u"].value[0, ODDS] = 1  # start from the first ranker's answer
    adam, adagrad = Adam(dense, recipe.rate, clip=1e9), Adagrad([table], recipe.cue_rate)
    Q = len(lessons.gold)
    batches = [
        batch
        for _ in range(recipe.epochs)
        for batch in np.array_split(rng.permutation(Q), 1 + Q // _BATCH)
    ]
    for step, batch in enumerate(batches):
        adam.rate = recipe.rate * (1 - step / len(batches))
        ranker.forward(*lessons.take(batch))[1](1.0)
        adam.step()
        adagrad.step()
    return ranker.weights._replace(t=(ranker.weights.t * 64).round() / 64)  # so that it packs well


def _weights(fold: Examples) -> Array:
    return np.array([q.weight for page in fold.pages for q in page.questions], np.float32)


def _by_name(fold: Examples) -> Lessons:
    wanted = np.flatnonzero([page.kind != "today" for page in fold.pages for _ in page.questions])
    return Lessons(fold.choices, fold.gold, _weights(fold)).take(wanted)


def _by_context(fold: Examples, by_name: Weights, by_likeness: Weights) -> Lessons:
    lists = shortlists(fold.choices, fold.labels, probabilities(by_name, fold.choices))
    counts = [len(page.questions) for page in fold.pages]
    like = likeness(by_likeness, [page.text for page in fold.pages])
    choices = in_context(lists, counts, like, fold.index)
    right = (lists[:, :, LABEL] == fold.answers[:, None]) & (fold.answers != NONE)[:, None]
    return Lessons(choices, np.where(right.any(axis=1), right.argmax(axis=1), NONE), _weights(fold))


def _joined(parts: list[Lessons]) -> Lessons:
    sizes = np.concatenate([np.diff(part.choices.starts) for part in parts])
    x, cues = (np.concatenate([part.choices[k] for part in parts]) for k in (1, 2))
    gold, weight = (np.concatenate([part[k] for part in parts]) for k in (1, 2))
    return Lessons(Choices(starts_of(sizes), x, cues), gold, weight)
