"""Word vectors: word2vec text and binary, GloVe, and a bare matrix with `vocab.txt` beside it."""

import gzip
import logging
import re
from array import array
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.files import atomic_write
from rnnner.formats.reading.decoding import byte_blocks
from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.records import SURROGATE
from rnnner.formats.reading.source import Line, open_binary, open_source

_HEADER = re.compile(rb"(?:\xef\xbb\xbf)? *(\d{1,12})[ \t]+(\d{1,6})[ \t\r]*\n")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_TEXT_ROW_END = re.compile(rb"[ \t][-+.\deE]+[ \t\r]*(\n|\Z)")
_LONGEST_WORD = 10_000  # bytes; a binary row with no space in sight is out of step


class Vectors(NamedTuple):
    words: list[str]
    matrix: np.ndarray  # [words, dimensions] float32


def read_vectors(path: str | Path) -> Vectors:
    """Read any of the layouts, gzipped or not, told apart by content."""
    with open_binary(path) as stream:
        blocks = byte_blocks(stream, str(path))
        first = next(blocks, b"")
        header = _HEADER.match(first)
        if header and _is_binary(first[header.end() :], int(header[2])):
            rows = chain([first[header.end() :]], blocks)
            promised: int | None = int(header[1])
            words, values = _read_binary(rows, int(header[2]), path)
        else:
            promised, words, values = _read_text(Path(path))
    if promised not in (None, len(words)):
        raise RnnnerError(
            f"{path}: the header promises {promised} words, but {len(words)} were found"
        )
    if not words:
        raise RnnnerError(f"{path}: holds no vectors")
    matrix = values.reshape(len(words), -1)
    finite = np.isfinite(matrix).all(axis=1)
    if not finite.all():
        raise RnnnerError(f"{path}: the vector of {words[finite.argmin()]!r} is not finite")
    if damaged := sum(not word.isascii() and bool(SURROGATE.search(word)) for word in words):
        logging.getLogger("rnnner").warning("%s: words that are not UTF-8: %d", path, damaged)
        words = [SURROGATE.sub("\ufffd", word) for word in words]
    return Vectors(words, matrix)


def _is_binary(body: bytes, dimensions: int) -> bool:
    """Text has a first row that ends in a number; binary, bytes that no text holds."""
    row = body.lstrip(b"\r\n").partition(b"\n")[0]
    if len(row.split()) > dimensions and _TEXT_ROW_END.search(row):
        return False
    floats = body.partition(b" ")[2][: 4 * dimensions]
    return bool(_CONTROL.search(body)) or not floats.isascii()


def _read_binary(
    blocks: Iterator[bytes], dimensions: int, path: str | Path
) -> tuple[list[str], np.ndarray]:
    words: list[str] = []
    values, rest, size = bytearray(), b"", 4 * dimensions
    if not dimensions:
        raise RnnnerError(f"{path}: the header gives the vectors no dimensions")
    for block in blocks:
        rest, at = rest + block, 0
        while 0 <= (space := rest.find(b" ", at)) < len(rest) - size:
            words.append(rest[at:space].lstrip(b"\n").decode(errors="surrogateescape"))
            at = space + 1 + size
            values += rest[space + 1 : at]
        rest = rest[at:]
        if len(rest) > size + _LONGEST_WORD:
            break
    if rest.strip():
        raise RnnnerError(f"{path}: truncated or damaged after {len(words)} words")
    return words, np.frombuffer(values, "<f4").astype(np.float32, copy=False)


def _read_text(path: Path) -> tuple[int | None, list[str], np.ndarray]:
    with open_source(path, ReadOptions(encoding="utf-8")) as source:
        lines = ((n, line) for n, line in source.lines() if line.strip(" \t"))
        top = list(islice(lines, 50))
        promised, dimensions, vocabulary = None, 0, None
        if top and (header := _HEADER.match(top[0][1].encode(errors="replace") + b"\n")):
            promised, dimensions = int(header[1]), int(header[2])
            del top[0]
        elif top:
            dimensions, vocabulary = _layout(top, path)
        words, values = [], array("f")
        for number, line in chain(top, lines):
            word, *numbers = _split(
                line if vocabulary is None else f"_ {line.lstrip()}", dimensions
            )
            try:
                if not 0 < len(numbers) == dimensions:
                    raise ValueError
                values.extend(map(float, numbers))
            except ValueError:
                cause = f"expected a word and {dimensions or 'some'} numbers"
                raise source.error(number, cause) from None
            if _trailing_numbers(word) and re.search(r" -?\d*\.\d{3,}$", word):
                raise source.error(number, f"has more than {dimensions} numbers")
            words.append(word)
    if vocabulary is not None and len(vocabulary) != len(words):
        raise RnnnerError(f"{path}: has {len(words)} rows, but vocab.txt has {len(vocabulary)}")
    return promised, vocabulary or words, np.frombuffer(values, np.float32)


def _split(line: str, dimensions: int) -> list[str]:
    """Numbers are taken from the right, since a word may hold spaces."""
    line = line.replace("\t", " ").rstrip(" ")
    return (re.sub(" +", " ", line) if "  " in line else line).rsplit(" ", dimensions)


def _trailing_numbers(line: str) -> int:
    count = 0
    for field in reversed(_split(line, -1)[1:]):
        try:
            float(field)
        except ValueError:
            break
        count += 1
    return count


def _layout(top: list[Line], path: Path) -> tuple[int, list[str] | None]:
    """Of a file with no header: its dimensions, and its words if they are in another file."""
    counts = sorted(_trailing_numbers(line) for _, line in top)
    dimensions = max(counts, key=counts.count)
    if not all(_trailing_numbers(f"_ {line}") == len(line.split()) for _, line in top):
        return dimensions, None
    vocabulary = path.with_name("vocab.txt")
    if not vocabulary.exists():
        if all(line.split()[0].isdecimal() for _, line in top):  # ids for words
            return dimensions, None
        raise RnnnerError(f"{path}: has numbers but no words; put them in {vocabulary}, one a line")
    with open_source(vocabulary, ReadOptions(encoding="utf-8")) as source:
        return len(top[0][1].split()), [line for _, line in source.lines()]


def write_vectors(vectors: Vectors, path: str | Path, binary: bool = False) -> None:
    """Write word2vec's text or binary layout, atomically; `.gz` compresses."""
    words, matrix = vectors.words, np.asarray(vectors.matrix, "<f4")
    for word in words:
        if not word or "\n" in word or (binary and " " in word):
            raise RnnnerError(f"{path}: this layout cannot hold the word {word!r}")
    zipped = str(path).lower().endswith(".gz")
    with (
        atomic_write(path) as file,
        gzip.GzipFile("", "wb", 4, file, mtime=0) if zipped else nullcontext(file) as output,
    ):
        output.write(f"{len(words)} {matrix.shape[1]}\n".encode())
        for word, row in zip(words, matrix, strict=True):
            numbers = row.tobytes() if binary else " ".join(map(str, row)).encode()
            output.write(word.encode() + b" " + numbers + b"\n")
