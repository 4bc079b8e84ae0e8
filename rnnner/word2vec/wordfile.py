"""Turn any amount of text into a file of word numbers, so that epochs need not tokenise again."""

from collections import Counter
from collections.abc import Iterable
from itertools import repeat
from pathlib import Path

import numpy as np

from rnnner.text.batching import batches
from rnnner.text.document import Document
from rnnner.text.folding import fold
from rnnner.text.tokens import code_points, token_spans
from rnnner.word2vec.skipgram import BREAK

MAX_DISTINCT_WORDS = 5_000_000  # while counting; past this the rarest are forgotten, as in word2vec
_MAX_WORD_LENGTH = 100  # a longer token is a gene sequence or noise, and gets no vector


def write_words(documents: Iterable[Document], path: Path) -> Counter[str]:
    """Write each document as a line of folded, lower-case tokens between spaces; count them."""
    counts: Counter[str] = Counter()
    with open(path, "w", encoding="utf-8", errors="replace", newline="\n") as file:
        for batch in batches(documents):
            text = "\n".join(document.text.replace("\n", " ") for document in batch)
            words = "\n".join(map(_normalise, _spaced(text).split("\n")))
            file.write(words + "\n")
            counts.update(words.split())
            if len(counts) > MAX_DISTINCT_WORDS:
                counts = Counter(dict(counts.most_common(MAX_DISTINCT_WORDS // 2)))
    return counts


def frequent_words(counts: Counter[str], min_count: int) -> list[str]:
    """The vocabulary, most frequent first."""
    return [
        word
        for word, count in counts.most_common()
        if count >= min_count and len(word) <= _MAX_WORD_LENGTH
    ]


def write_numbers(words_path: Path, vocabulary: list[str], path: Path) -> int:
    """Write the words as int32 rows, BREAK after each line and unknown words left out.

    Returns how many numbers that makes.
    """
    line_end, unknown = "\0", BREAK - 1  # a control character is never a token
    rows = {word: row for row, word in enumerate(vocabulary)} | {line_end: BREAK}
    with open(words_path, encoding="utf-8", newline="\n") as source, open(path, "wb") as file:
        while lines := source.readlines(1 << 18):
            words = "".join(lines).replace("\n", f" {line_end} ").split()
            numbers = np.fromiter(map(rows.get, words, repeat(unknown)), np.int32, len(words))
            file.write(numbers[numbers != unknown].tobytes())
        return file.tell() // 4


def _spaced(text: str) -> str:
    """The tokens, each followed by one space, and the line breaks."""
    codes = code_points(text)
    starts, ends = token_spans(codes)
    edges = np.zeros(len(codes) + 1, np.int8)
    edges[starts] = 1
    edges[ends] -= 1
    pairs = np.empty((len(codes), 2), "<u4")  # each character, and a space that may follow it
    pairs[:, 0], pairs[:, 1] = codes, ord(" ")
    kept = np.zeros((len(codes), 2), bool)
    kept[:, 0] = edges[:-1].cumsum(dtype=np.int8).view(bool) | (codes == ord("\n"))
    kept[ends - 1, 1] = True
    return pairs.ravel().compress(kept.ravel()).tobytes().decode("utf-32-le", "replace")


def _normalise(line: str) -> str:
    return (line if line.isascii() else " ".join(map(fold, line.split()))).lower()
