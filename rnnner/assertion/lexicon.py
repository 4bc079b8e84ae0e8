"""The phrases as a tree of word ids, and the search for the longest one at a token.

A node is a phrase's beginning. A word's id is also the node of the phrases that begin with it.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from rnnner.assertion import roles as r
from rnnner.assertion.phrases import DRUG_ENDINGS, ENTRIES, NOT_DRUGS
from rnnner.nn.tuned.jit import inline
from rnnner.text.word_facts import WordFacts

PHRASES = {
    phrase: sense
    for sense, entries in ENTRIES.items()
    for entry in entries.split(",")
    if entry.strip()
    for phrase in product(*(words.split("|") for words in entry.split()))
} | {(",",): r.COMMA}

_SPELLED = sorted({word for phrase in PHRASES for word in phrase})
_MARKS = [word for word in _SPELLED if not word.isalnum()]
# Marks come before words. Those in angle brackets stand for all others of their kind.
_KNOWN = ["-", "<joint>", "<mark>", "<name>", *_MARKS, "<word>", "<adverb>"]
_KNOWN += [word for word in _SPELLED if word.isalnum()]
_IDS = {word: number for number, word in enumerate(_KNOWN)}
HYPHEN, JOINT, NAMED, FIRST_WORD = (_IDS[word] for word in ("-", "<joint>", "<name>", "<word>"))

_NOT_ADVERBS = ("aly", "family", "belly", "dactyly", "elderly", "july")  # "anomaly"
_UNLISTED = {"<word>": r.WORD, "<adverb>": r.ADVERB, "<mark>": r.SILENT}
_UNFINISHED = 255  # the sense of a node that is no whole phrase


class Tree(NamedTuple):
    senses: np.ndarray  # of each node
    last_words: np.ndarray  # of each node
    children: np.ndarray  # those of node n are from children[n] up to children[n + 1]


def _kind(word: str) -> str:
    if word.endswith("ly") and not word.endswith(_NOT_ADVERBS):
        return "<adverb>"
    return "<word>" if word[:1].isalnum() else "<mark>"


def id_of(form: str) -> int:
    word = form.lower()
    if word in _IDS:
        return _IDS[word]
    if word.endswith(DRUG_ENDINGS) and len(word) > 6 and word not in NOT_DRUGS:
        return _IDS["DRUG"]
    if word.isalpha() and word[-1] != "y":
        return FIRST_WORD  # "<word>"
    if word.isdigit():
        return _IDS["YEAR" if len(word) == 4 and word[:2] in ("19", "20") else "NUMBER"]
    return JOINT if word in ("/", ".", "'") else _IDS[_kind(word)]


def _tree() -> Tree:
    senses: dict[tuple[int, ...], int]
    senses = {(_IDS[word],): _UNLISTED.get(word, _UNLISTED[_kind(word)]) for word in _KNOWN}
    senses |= {tuple(_IDS[word] for word in phrase): sense for phrase, sense in PHRASES.items()}
    beginnings = {ids[:length] for ids in senses for length in range(1, len(ids) + 1)}
    nodes = sorted(beginnings, key=lambda ids: (len(ids), ids))
    numbers = {ids: number for number, ids in enumerate(nodes)}
    parents = [numbers.get(ids[:-1], -1) for ids in nodes]
    return Tree(
        np.array([senses.get(ids, _UNFINISHED) for ids in nodes], np.uint8),
        np.array([ids[-1] for ids in nodes], np.int64),
        np.searchsorted(parents, np.arange(len(nodes) + 1)),
    )


TREE, WORD_IDS = _tree(), WordFacts(id_of)


@inline
def longest_phrase(tree: Tree, ids: np.ndarray, first: int, end: int) -> tuple[int, int]:
    """The sense of the longest phrase in ids[first:end] that starts at `first`, and its stop."""
    node = ids[first]
    sense, stop = tree.senses[node], first + 1
    for token in range(first + 1, end):
        child, last = tree.children[node], tree.children[node + 1]
        if child < last and ids[token] <= JOINT:
            continue
        while child < last and tree.last_words[child] != ids[token]:
            child += 1
        if child == last:
            break
        node = child
        if tree.senses[node] != _UNFINISHED:
            sense, stop = tree.senses[node], token + 1
    return sense, stop
