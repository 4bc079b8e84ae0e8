"""Turn any amount of text into a file of word numbers, so that epochs need not tokenise again."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise, repeat
from pathlib import Path

import numpy as np

from rnnner.text.analysis import Analysis
from rnnner.text.batching import batches
from rnnner.text.document import Document
from rnnner.word2vec.skipgram import BREAK

MAX_DISTINCT_WORDS = 5_000_000  # while counting; past this the rarest are forgotten, as in word2vec
_MAX_WORD_LENGTH = 100  # a longer token is a gene sequence or noise, and gets no vector


def write_words(documents: Iterable[Document], path: Path) -> Counter[str]:
    """Write each document as a line of the words that the tagger would look up; count them."""
    counts: Counter[str] = Counter()
    with open(path, "w", encoding="utf-8", errors="replace", newline="\n") as file:
        for batch in batches(documents):
            analysis = Analysis(batch)
            forms = ["_".join(form.split()) or "_" for form in analysis.lowered]
            words = np.array(forms, object)[analysis.words].tolist()
            for first, stop in pairwise(analysis.document_offsets().tolist()):
                file.write(" ".join(words[first:stop]) + "\n")
            for form, count in zip(forms, np.bincount(analysis.words).tolist()):
                counts[form] += count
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
