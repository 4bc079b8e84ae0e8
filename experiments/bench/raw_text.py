"""Raw text to mentions: the default model beside what a user could run instead."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import islice
from statistics import median
from typing import Any

import rnnner
from experiments.bench.timing import fastest, in_new_process, interleave, peak_megabytes, ratio
from experiments.models.data import documents
from experiments.models.recipes import TEST
from rnnner.datasets.fetch import fetch
from rnnner.text.document import Document

ROUNDS, ABSTRACTS = 7, 2000  # each round has abstracts of its own, so that no cache has seen them
SAMPLES = {"spacy": 100, "assembled": 100, "bert": 3, "bert int8": 6}  # so many for a slow peer
BERT_BATCHES = (1, 4, 16)
SCORED = ("ours", "dictionary", "spacy")
SIDES = (*SCORED, "bert", "bert int8")

Tag = Callable[[list[Document]], Any]


def abstracts(count: int) -> list[Document]:
    return list(islice(rnnner.read(fetch("text/ohsumed.txt.gz"), one_per_line=True), count))


def measure() -> dict[str, Any]:
    taggers = {side: load(side) for side in SIDES}
    gold = {name: list(documents(name)) for name in TEST["general"]}
    f1 = {
        side: {n: rnnner.evaluate(g, taggers[side](g), untyped=True).f1 for n, g in gold.items()}
        for side in SCORED
    }
    megabytes = {side: in_new_process(__name__, f"memory({side!r})") for side in SIDES}
    return speeds(taggers) | {"f1": f1, "megabytes": megabytes}


def speeds(taggers: dict[str, Tag]) -> dict[str, Any]:
    """Each side's words a second, and the ratios of its time a word to the first side's."""
    every = abstracts((ROUNDS + 1) * ABSTRACTS)
    rounds = {
        side: [
            every[first : first + ABSTRACTS : ABSTRACTS // SAMPLES.get(side, ABSTRACTS)]
            for first in range(0, len(every), ABSTRACTS)
        ]
        for side in taggers
    }
    work = {side: partial(_tag_next, tag, iter(rounds[side])) for side, tag in taggers.items()}
    per_word = {
        side: [seconds / _words(texts) for seconds, texts in zip(times, rounds[side][1:])]
        for side, times in interleave(work, ROUNDS).items()
    }
    ours = next(iter(per_word.values()))
    return {
        "words_per_second": {side: 1 / median(times) for side, times in per_word.items()},
        "lead": {side: ratio(times, ours) for side, times in per_word.items()},
    }


def load(side: str) -> Tag:
    """A peer's libraries are imported only now, so that each side's memory is its own."""
    if side.startswith("ours"):
        tagger = rnnner.load(link=side != "ours", assertions=side != "ours")
        return lambda texts: list(tagger.tag_documents(texts))
    if not side.startswith("bert"):
        module = "spacy_ner" if side == "spacy" else side
        return import_module(f"experiments.bench.peers.{module}").load()
    from experiments.bench.peers import bert

    tag, sample = bert.in_int8() if side == "bert int8" else bert.in_float32(), abstracts(2)
    trials = interleave({str(size): partial(tag, sample, size) for size in BERT_BATCHES}, 1)
    size = int(fastest(trials, ""))
    print(f"{side}: {size} sentences a batch", file=sys.stderr)
    return lambda texts: tag(texts, size)


def memory(side: str) -> float:
    load(side)(abstracts(SAMPLES.get(side, ABSTRACTS)))
    return peak_megabytes()


def _tag_next(tag: Tag, rounds: Iterator[list[Document]]) -> None:
    tag(next(rounds))


def _words(texts: list[Document]) -> int:
    return sum(len(document.text.split()) for document in texts)
