"""Bytes to text, a block at a time: gzip, byte-order marks and encodings."""

import codecs
import gzip
import io
import logging
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any, BinaryIO

from rnnner.errors import RnnnerError
from rnnner.formats.reading.options import is_encoding

BLOCK = 1 << 16

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16's mark, with which it begins
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
# Latin and Greek letters and punctuation as UTF-8 spells them, and Windows-1252 text never does.
_UTF8_SIGN = re.compile(rb"[\xc2\xc3\xce\xcf][\x80-\xbf]|[\xe2-\xe9\xef\xf0][\x80-\xbf]{2}")
_NOT_WESTERN = re.compile(rb"[\xc0-\xff]{4}|[\x81\x8d\x8f\x90\x9d]")

# Undecodable bytes become a lone surrogate, so that only the record that holds them is bad.
codecs.register_error("rnnner-mark", lambda error: ("\udcff", error.end))  # type: ignore[attr-defined]


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, first: bytes, stream: BinaryIO) -> None:
        self._first, self._stream = io.BytesIO(first), stream

    def readinto(self, buffer: Any) -> int:
        data = self._first.read(len(buffer)) or self._stream.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def byte_blocks(stream: BinaryIO, name: str) -> Iterator[bytes]:
    """The content of `stream`, unzipped if it is gzip."""
    try:
        block = stream.read(BLOCK)
        read = stream.read
        if block.startswith(b"\x1f\x8b"):
            read = gzip.GzipFile(fileobj=_Rewound(block, stream), mode="rb").read
            block = read(BLOCK)
        while block:
            yield block
            block = read(BLOCK)
    except EOFError:
        raise RnnnerError(f"{name}: the gzip file is truncated; fetch or copy it again") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise RnnnerError(f"{name}: the gzip file is damaged ({error})") from None
    except OSError as error:
        raise RnnnerError(f"{name}: {error.strerror or error}") from None


def text_blocks(stream: BinaryIO, name: str, encoding: str | None) -> Iterator[str]:
    """The text of `stream`, with its line ends and any byte-order mark untouched."""
    blocks = byte_blocks(stream, name)
    first = next(blocks, b"")
    marked = next((marked for mark, marked in _MARKS if first.startswith(mark)), None)
    encoding = marked or encoding or _evident_encoding(first, name)
    blocks = chain([first], blocks)
    try:
        if encoding:
            yield from codecs.iterdecode(blocks, encoding, "rnnner-mark")
        else:
            yield from _utf8_or_windows(blocks, name)
    except UnicodeError as error:
        raise RnnnerError(f"{name}: cannot be read as {encoding} ({error})") from None


def _evident_encoding(first: bytes, name: str) -> str | None:
    """UTF-16 by the zero half of its ASCII characters, or what an XML declaration says."""
    even, odd = first[0::2].count(0), first[1::2].count(0)
    if max(even, odd) > len(first) / 4 and min(even, odd) < len(first) / 40:
        return "utf-16-le" if odd > even else "utf-16-be"
    declaration = _DECLARATION.match(first)
    declared = declaration[1].decode().lower() if declaration else "utf-8"
    if declared.startswith(("utf", "us-ascii")):  # editors re-encode a file but not this line
        return None
    if not is_encoding(declared):
        raise RnnnerError(f"{name}: declares the unknown encoding {declared!r}; use --encoding")
    if declared == "iso-8859-1":  # stands for Windows-1252 as often, and for UTF-8 by mistake
        return None if _UTF8_SIGN.search(first) else "cp1252"
    return declared


def _utf8_or_windows(blocks: Iterator[bytes], name: str) -> Iterator[str]:
    """The two agree on ASCII, so the choice can wait for the first block that is not."""
    for block in blocks:
        if block.isascii():
            yield block.decode("ascii")
            continue
        following = next(blocks, b"")
        sample, rest = block + following, chain([block, following], blocks)
        if not _is_windows(sample, final=not following):
            yield from codecs.iterdecode(rest, "utf-8", "rnnner-mark")
            return
        if b"\0" not in sample:  # a binary file is about to be refused
            logging.getLogger("rnnner").warning(
                "%s: not UTF-8, so read as Windows-1252; if that is wrong, use --encoding", name
            )
        for block in rest:
            if _UTF8_SIGN.search(block):
                raise RnnnerError(f"{name}: mixes Windows-1252 and UTF-8; use --encoding")
            yield block.decode("cp1252", "rnnner-mark")


def _is_windows(sample: bytes, final: bool) -> bool:
    try:
        codecs.utf_8_decode(sample, "strict", final)
    except UnicodeDecodeError:
        return not (_UTF8_SIGN.search(sample) or _NOT_WESTERN.search(sample))
    return False
