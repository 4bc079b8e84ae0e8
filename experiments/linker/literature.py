"""The unlabelled text, read once: its passages, names, definitions and the tagger's mentions."""

import gzip
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from zlib import crc32

import numpy as np

import rnnner
from experiments import wider
from experiments.linker import corpora
from experiments.linker.listed import is_short, listed_names
from rnnner.concepts.names import spelling
from rnnner.datasets.fetch import fetch
from rnnner.linking.senses import REACH, word_number
from rnnner.linking.short_forms import read
from rnnner.text.analysis import Analysis
from rnnner.text.document import Document
from rnnner.text.word_facts import WordFacts

Array = np.ndarray
_FILES = {
    "text": "aioner dismech epi4gard evidence_inference gene_review_fulltext medquad ohsumed "
    "rare_europepmc",
    "text-recent": "covidqa_fulltext pubmed_daily_2026 pubmed_five_topics_2020 "
    "pubmed_topics_2020-2024",
    "text-more": "cancer registry trial-reports",
}
INDEXED = "indexed-cancer", "indexed-pubmedqa"
_WIDER = *INDEXED, "gutbrainie", "neurotrialner"
_AT_ONCE, _PASSAGE, _LONGEST_NAME = 500, 2 * REACH, 8
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Defined(NamedTuple):
    short: str
    long: str
    document: int
    passage: int


class Found(NamedTuple):
    """A mention that the `general` tagger finds."""

    name: str
    wording: str  # with the document's short forms written out
    passage: int


class Literature(NamedTuple):
    """P passages, each a document or a few hundred tokens of one."""

    starts: Array  # [P + 1] in `words`
    words: Array  # `word_number` of each token
    spellings: list[str]  # the names that were sought
    named: Array  # [any, 2]: a passage, and a spelling in it that is no part of a longer one
    definitions: list[Defined]
    mentions: list[Found]
    headings: dict[int, list[str]]  # of the passages that NLM has indexed


def read_literature(held_out: Iterable[str] = (corpora.BC8,)) -> Literature:
    """Without the abstracts of the test sets and of `held_out`."""
    names = [name.text for name in listed_names() if not is_short(name.text)]
    scored = {d.text[:50] for own in (*corpora.TEST, *held_out) for d in corpora.gold(own)}
    return scan((own for own in _texts() if own[0][:50] not in scored), names)


def _texts() -> Iterator[tuple[str, list[str]]]:
    for name in _WIDER:
        yield from (
            (own["text"], own.get("disease_ids", [])) for own in wider.records(name, "kept")
        )
    for folder, files in _FILES.items():
        for file in files.split():
            with gzip.open(fetch(f"{folder}/{file}.txt.gz"), "rt", encoding="utf-8") as lines:
                yield from ((line, []) for line in lines)


def scan(texts: Iterator[tuple[str, list[str]]], names: Iterable[str]) -> Literature:
    """From each text and its headings."""
    finder, numbers = _Finder(sorted(set(map(spelling, names)))), WordFacts(word_number)
    starts, words, named, definitions, mentions, headings = [], [], [], [], [], {}
    tokens = passages = documents = 0
    tagger = rnnner.load()
    while batch := list(islice(texts, _AT_ONCE)):
        untagged = [Document("", text) for text, _ in batch]
        tagged, analysis = tagger.tag_documents(untagged), Analysis(untagged, fused_references=True)
        offsets = analysis.document_offsets()
        pieces = np.ceil(np.diff(offsets) / _PASSAGE).astype(int)
        cuts = zip(offsets, offsets[1:], pieces)
        firsts = np.concatenate([np.linspace(*own, endpoint=False) for own in cuts]).astype(int)

        def passage_of(token: Array, firsts: Array = firsts, before: int = passages) -> Array:
            return before + firsts.searchsorted(token, "right") - 1

        at, found = finder.places(analysis)
        named.append(np.unique(np.column_stack([passage_of(at), found]), axis=0))
        for d, (own, document) in enumerate(zip(analysis.definitions, tagged)):
            written, wordings, _ = read(own, document.mentions, document.text)
            places = [analysis.origins[d] + mention.start for mention in document.mentions]
            for name, k in zip(written, passage_of(analysis.starts.searchsorted(places))):
                mentions.append(Found(name, wordings[name], int(k)))
            places = [analysis.origins[d] + one.short_span[0] for one in own.values()]
            for one, k in zip(own.values(), passage_of(analysis.starts.searchsorted(places))):
                definitions.append(Defined(one.short, one.long, documents + d, int(k)))
            if batch[d][1]:
                headings[int(passage_of(offsets[d]))] = batch[d][1]
        starts.append(tokens + firsts)
        words.append(numbers.of(analysis.forms).astype(np.int32)[analysis.words])
        tokens, passages = tokens + len(analysis.words), passages + len(firsts)
        documents += len(batch)
    arrays = np.concatenate([*starts, [tokens]]), np.concatenate(words)
    return Literature(*arrays, finder.spellings, np.vstack(named), definitions, mentions, headings)


def _token_hash(word: str) -> int:
    """0 for the tokens that a spelling leaves out."""
    word = word.lower()
    return crc32(word.encode(errors="replace")) + 1 if word not in ("-", "'", "s") else 0


class _Finder:
    """Finds spellings by a hash of their words, which grows a word at a time at every token."""

    def __init__(self, spellings: Sequence[str]) -> None:
        self.spellings, self._hashes = list(spellings), WordFacts(_token_hash)
        wholes, beginnings = {}, set()
        for k, name in enumerate(spellings):
            key = 0
            for word in filter(None, map(_token_hash, name.split())):
                key = (key * int(_MIXER) + word) % (1 << 64)
                beginnings.add(key)
            wholes[key] = k
        self._keys = np.array(sorted(beginnings), np.uint64)
        self._names = np.array([wholes.get(key, -1) for key in sorted(beginnings)])

    def places(self, analysis: Analysis) -> tuple[Array, Array]:
        """The first token of each longest match, and its spelling."""
        hashes = self._hashes.of(analysis.forms).astype(np.uint64)[analysis.words]
        tokens = np.flatnonzero(hashes)
        hashes = np.append(hashes[tokens], np.uint64(0))
        at, keys = np.arange(len(tokens)), np.zeros(len(tokens), np.uint64)
        names, ends = np.full(len(tokens), -1), np.zeros(len(tokens), int)
        for length in range(1, _LONGEST_NAME + 1):
            keys = keys * _MIXER + hashes[(at + length - 1).clip(max=len(tokens))]
            rows = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
            at, keys, rows = (own[self._keys[rows] == keys] for own in (at, keys, rows))
            whole = self._names[rows] >= 0
            names[at[whole]], ends[at[whole]] = self._names[rows[whole]], at[whole] + length
        is_longest = ends > np.append(0, np.maximum.accumulate(ends)[:-1])
        return tokens[is_longest], names[is_longest]
