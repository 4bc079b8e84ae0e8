"""Marking the tokens that spell a name from a list, as a hint to the network.

A name is kept as a hash of its words, so a model file holds no readable list, and opens at once.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from zlib import crc32

import numpy as np

from rnnner.nn.tuned.jit import inline, kernel
from rnnner.text.analysis import Analysis
from rnnner.text.cleaning import plain
from rnnner.text.tokens import Tokens
from rnnner.text.word_facts import WordFacts

Array = np.ndarray
Tables = tuple[Array, Array, Array]
Key = Callable[[str], str | None]  # what a word is matched by; None to skip it

OUTSIDE, SINGLE, FIRST, MIDDLE, LAST = PLACES = range(5)
LONGEST_NAME = 32  # tokens
_IGNORED = {"-", "'", "s"}  # so "Sjogren's", "Sjogrens" and "Sjogren" all match
_SKIP = -1  # the key of such a token
_NO_NAME, _OPENING, _NAME = range(3)  # what some words are: of no name, the start of one, or one
_BUCKET_SHIFT = 49
_BUCKET_STARTS = np.arange(1 << 63 - _BUCKET_SHIFT) << _BUCKET_SHIFT


class Lexicon:
    """`hashes` are the names', in order. `openings` has a bit set for every start of a name.

    A bit may be set by chance, which costs one more look-up and changes no result.
    """

    def __init__(self, hashes: Array, openings: Array, key: Key | None = None) -> None:
        self._keys = _key_facts(key)
        if not len(openings) or (np.diff(hashes) <= 0).any():
            raise ValueError("the lexicon's hashes are out of order")
        self.hashes, self.openings = np.array(hashes, np.int64), np.array(openings, np.uint8)
        # Hashes are spread evenly, so their first bits narrow a search to a few of them.
        self._buckets = np.append(self.hashes.searchsorted(_BUCKET_STARTS), len(hashes))

    @classmethod
    def of(cls, names: Iterable[str], key: Key | None = None) -> "Lexicon":
        """Words match if their `key` does, which by default is `match_key`."""
        tokens, keys = Analysis.of_names(set(names)), _key_facts(key)
        offsets = tokens.document_offsets()
        hashes = np.zeros(len(offsets) - 1, np.int64)
        openings = np.zeros(offsets[-1] // 2 + 1, np.uint8)
        _add_names(hashes, openings, keys.of(tokens.forms)[tokens.words], offsets)
        return cls(np.unique(hashes[hashes > 0]), openings, key)

    def places(self, tokens: Analysis) -> Array:
        """Each token's place in the longest name that covers it, seeking from the left."""
        places = np.full(len(tokens.words), OUTSIDE)
        tables = self.hashes, self._buckets, self.openings
        keys = self._keys.of(tokens.forms)
        _mark_names(places, tokens.words, keys, np.empty_like(keys), tokens.offsets, tables)
        return places

    def holds(self, names: Analysis) -> Array:
        """Whether each document of `names` is a name of the list."""
        offsets = names.document_offsets()
        hashes = np.zeros(len(offsets) - 1, np.int64)
        _add_names(hashes, np.zeros(1, np.uint8), self._token_keys(names), offsets)
        return self.hashes.searchsorted(hashes, "right") > self.hashes.searchsorted(hashes)

    def has_name(self, name: str) -> bool:
        """Faster than `holds` for a single name."""
        digest = 0
        for key in self._token_keys(Tokens(plain(name))).tolist():
            digest = digest if key == _SKIP else _extended(digest, key)
        return bool(_holds(self.hashes, self._buckets, digest))

    def _token_keys(self, tokens: Tokens) -> Array:
        return self._keys.of(tokens.forms)[tokens.words]


def match_key(form: str) -> str | None:
    """Blind to case and to most plurals and British spellings. Saved models hold its hashes."""
    if form in _IGNORED:
        return None
    if form.isupper() and 1 < len(form) <= 4:
        return form  # "WAS" is a disease, and "was" is not
    key = form.lower().replace("ae", "e").replace("our", "or")
    if len(key) > 3:
        key = key[:-3] + "y" if key.endswith("ies") else key.removesuffix("s")
    return key


def _key_number(key_of: Key, form: str) -> int:
    key = key_of(form)
    return _SKIP if key is None else crc32(key.encode("utf-8", "surrogatepass"))


@lru_cache(8)
def _key_facts(key: Key | None) -> WordFacts:
    return WordFacts(partial(_key_number, key or match_key))


@inline
def _extended(digest: int, key: int) -> int:
    """The hash of a name with one more word: 63 bits, and 0 for no words."""
    mixed = ((digest ^ int(key)) + 1) * 0x2545F4914F6CDD1D & 0x7FFFFFFFFFFFFFFF
    return mixed ^ mixed >> 31


@kernel
def _add_names(hashes: Array, openings: Array, keys: Array, offsets: Array) -> None:
    for n in range(len(hashes)):
        digest = 0
        for key in keys[offsets[n] : offsets[n + 1]]:
            if key != _SKIP:
                digest = _extended(digest, key)
                openings[(digest >> 3) % len(openings)] |= 1 << (digest & 7)
        hashes[n] = digest


@kernel
def _mark_names(
    places: Array, words: Array, keys: Array, alone: Array, offsets: Array, tables: Tables
) -> None:
    for word in range(len(keys)):
        alone[word] = (
            _NO_NAME if keys[word] == _SKIP else _look_up(_extended(0, keys[word]), tables)
        )
    for s in range(len(offsets) - 1):  # no name runs on into the next sentence
        first, stop = offsets[s], offsets[s + 1]
        while first < stop:
            found, digest = alone[words[first]], _extended(0, keys[words[first]])
            end, t = first + (found == _NAME), first + 1
            while found != _NO_NAME and t < min(first + LONGEST_NAME, stop):
                if keys[words[t]] != _SKIP:
                    digest = _extended(digest, keys[words[t]])
                    found = _look_up(digest, tables)
                    end = t + 1 if found == _NAME else end
                t += 1
            if end > first:
                for t in range(first, end):
                    places[t] = MIDDLE
                places[end - 1], places[first] = LAST, FIRST if end > first + 1 else SINGLE
            first = max(end, first + 1)


@inline
def _look_up(digest: int, tables: Tables) -> int:
    hashes, buckets, openings = tables
    if not openings[(digest >> 3) % len(openings)] >> (digest & 7) & 1:
        return _NO_NAME
    return _NAME if _holds(hashes, buckets, digest) else _OPENING


@inline
def _holds(hashes: Array, buckets: Array, digest: int) -> bool:
    low, high = buckets[digest >> _BUCKET_SHIFT], buckets[(digest >> _BUCKET_SHIFT) + 1]
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if hashes[middle] < digest else (low, middle)
    return low < len(hashes) and hashes[low] == digest
