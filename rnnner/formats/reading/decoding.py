"""Bytes to text, a block at a time. chardet names an encoding that nobody stated."""

import codecs
import gzip
import io
import logging
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from rnnner.errors import RnnnerError
from rnnner.formats.reading.options import is_encoding

BLOCK = 1 << 16
BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)

# No detector tells the other code pages apart on a few accented names.
_GUESSES = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_DECLARED = re.compile(
    rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!(?i:utf|us-ascii|iso-8859-1["']))([\w.-]+)"""
)  # not those three, which editors leave in place when they save in another encoding

# Undecodable bytes become a lone surrogate, so that only the record that holds them is bad.
codecs.register_error("rnnner-mark", lambda error: ("\udcff", error.end))  # type: ignore[attr-defined]


class _Rejoined(io.RawIOBase):
    """Blocks as a stream again, since a pipe cannot go back to its first bytes."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._block = blocks, io.BytesIO()

    def readinto(self, buffer: Any) -> int:
        if count := self._block.readinto(buffer):
            return count
        self._block = io.BytesIO(next(self._blocks, b""))
        return self._block.readinto(buffer)


def byte_blocks(stream: IO[Any], name: str) -> Iterator[bytes]:
    """The content of `stream` as it comes, unzipped if it is gzip. Text is given as UTF-8."""
    try:
        blocks = _arrivals(stream)
        first = next(blocks, b"")
        blocks = chain([first] if first else [], blocks)
        if first.startswith(b"\x1f\x8b"):
            blocks = _arrivals(gzip.GzipFile(fileobj=_Rejoined(blocks), mode="rb"))
        yield from blocks
    except EOFError:
        raise RnnnerError(f"{name}: the gzip file is truncated; fetch or copy it again") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise RnnnerError(f"{name}: the gzip file is damaged ({error})") from None
    except UnicodeDecodeError as error:
        raise RnnnerError(f"{name}: is not {error.encoding}; open it in binary mode") from None
    except OSError as error:
        raise RnnnerError(f"{name}: {error.strerror or error}") from None


def _arrivals(stream: Any) -> Iterator[bytes]:
    """No read waits for a full block, but the first block is long enough to be recognised."""
    read = stream.read1 if isinstance(stream, io.BufferedReader | gzip.GzipFile) else stream.read
    held: bytes | None = b""
    while block := read(BLOCK):
        block = block.encode(errors="surrogatepass") if isinstance(block, str) else block
        if held is None:
            yield block
            continue
        held += block
        is_enough = len(held) >= min(512, BLOCK) or b"\n" in held[3:]
        if is_enough and (held[-1] < 0x80 or len(held) > 1 << 17):  # not within a character
            yield held
            held = None
    if held:
        yield held


def text_blocks(blocks: Iterator[bytes], name: str, encoding: str | None) -> Iterator[str]:
    """The text, with its line ends untouched. A byte-order mark outranks `encoding`."""
    opening = next(blocks, b"")
    stated = not opening.startswith(BYTE_ORDER_MARKS) and (encoding or _declared(opening, name))
    encoding = stated or _detected(opening, name)
    try:
        yield from codecs.iterdecode(chain([opening], blocks), encoding, "rnnner-mark")
    except UnicodeError as error:
        raise RnnnerError(f"{name}: cannot be read as {encoding} ({error})") from None


def _detected(opening: bytes, name: str) -> str:
    if opening.isascii() and 0 not in opening:  # spares most runs chardet's start-up
        return "utf-8"
    import chardet

    guess = chardet.detect(opening, include_encodings=_GUESSES)["encoding"] or "utf-8"
    if not guess.lower().startswith("utf"):
        message = "%s: not UTF-8, so read as %s; if that is wrong, use --encoding"
        logging.getLogger("rnnner").warning(message, name, guess)
    return guess.lower().removesuffix("-sig")  # the readers look for the mark


def _declared(block: bytes, name: str) -> str | None:
    declared = match[1].decode() if (match := _DECLARED.match(block)) else None
    if declared and not is_encoding(declared):
        raise RnnnerError(f"{name}: declares the unknown encoding {declared!r}; use --encoding")
    return declared
