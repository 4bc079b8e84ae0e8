"""Bytes to text, a block at a time. charset-normalizer names an encoding that nobody stated."""

import codecs
import gzip
import io
import logging
import math
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from rnnner.errors import RnnnerError
from rnnner.formats.reading.options import is_encoding

BLOCK = 1 << 16
BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)

# Any even number of bytes is valid UTF-16, so it is on offer only with a mark or many zeros.
_NARROW, _WIDE = ["utf_8", "cp1252"], ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_PAST_ASCII = re.compile(rb"[\x80-\xff][^\n]{0,200}[\x80-\xbf]{0,3}")  # ends on a whole character
_HALF_A_PAIR = re.compile(rb"([\xd8-\xdb].|.[\xd8-\xdb])\Z", re.S)  # of UTF-16, where a sample ends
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
        elif len(held := held + block) >= min(512, BLOCK) or b"\n" in held[3:]:
            yield held
            held = None
    if held:
        yield held


def text_blocks(blocks: Iterator[bytes], name: str, encoding: str | None) -> Iterator[str]:
    """The text, with its line ends untouched. A byte-order mark outranks `encoding`."""
    block = next(blocks, b"")
    encoding = None if block.startswith(BYTE_ORDER_MARKS) else encoding or _declared(block, name)
    if not encoding and may_be_wide(block):
        encoding = _detected(_HALF_A_PAIR.sub(b"", block[: min(len(block), 1024) // 4 * 4]), _WIDE)
    elif not encoding:
        while block.isascii():  # the two agree on it, so the choice can wait
            yield block.decode("ascii")
            if not (block := next(blocks, b"")):
                return
        while block[-1] > 0x7F and block.endswith(_sample(block)) and (more := next(blocks, b"")):
            block += more  # the sample may end within a character
        encoding = _detected(_sample(block), _NARROW)
        if encoding == "cp1252":
            logging.getLogger("rnnner").warning(
                "%s: not UTF-8, so read as Windows-1252; if that is wrong, use --encoding", name
            )
    try:
        yield from codecs.iterdecode(chain([block], blocks), encoding, "rnnner-mark")
    except UnicodeError as error:
        raise RnnnerError(f"{name}: cannot be read as {encoding} ({error})") from None


def may_be_wide(block: bytes) -> bool:
    """Whether a file that begins so could be UTF-16 or UTF-32."""
    return block.startswith(BYTE_ORDER_MARKS[1:]) or block.count(0) > len(block) / 4


def _sample(block: bytes) -> bytes:
    """The first line's worth that is not ASCII. A bad byte further on spoils only its record."""
    return next(_PAST_ASCII.finditer(block))[0]


def _detected(sample: bytes, choices: list[str]) -> str:
    from charset_normalizer import from_bytes  # slow to import, and ASCII never needs it

    # No threshold: scientific text has enough symbols to be rejected as noise.
    matches = from_bytes(sample, cp_isolation=choices, threshold=math.inf)
    names = [match.encoding for match in matches] or ["utf_8"]
    return "utf_8" if choices is _NARROW and "utf_8" in names else names[0]


def _declared(block: bytes, name: str) -> str | None:
    declared = match[1].decode() if (match := _DECLARED.match(block)) else None
    if declared and not is_encoding(declared):
        raise RnnnerError(f"{name}: declares the unknown encoding {declared!r}; use --encoding")
    return declared
