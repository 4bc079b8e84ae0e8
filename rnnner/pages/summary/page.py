"""Assemble the summary page from records, which are compressed if they would make it too large."""

import zlib
from base64 import b64encode
from typing import Any

from rnnner.pages.assembly import around_data, assets, inert_json

_SCRIPTS = ("data", "choices", "search", "lists", "trends", "pairs", "papers", "details", "start")
_MOST_PLAIN = 4_700_000  # bytes of JSON
_MOST_UNPACKED = 30_000_000  # which a browser still reads within a second or two
_FLUSH = 100_000  # bytes that the compressor may hold back


class SummaryPage:
    """The records are as `rnnner.summary.report` makes them, and `data.js` reads them."""

    def __init__(self) -> None:
        self._compressor = zlib.compressobj()
        self._packed, self._waiting = bytearray(), bytearray()
        self.plain_size = 0

    @property
    def size(self) -> int:
        """About how many bytes the records would take in the page, if compressed."""
        return max(len(self._packed) * 4 // 3, self.plain_size * _MOST_PLAIN // _MOST_UNPACKED)

    def add(self, *record: Any) -> None:
        piece = (("," if self.plain_size else "[") + inert_json(record)).encode()
        self.plain_size += len(piece)
        self._waiting += piece
        if len(self._waiting) > _FLUSH:
            self._pack(zlib.Z_SYNC_FLUSH)

    def finished(self) -> str:
        self._waiting += b"]"
        self._pack(zlib.Z_FINISH)
        is_plain = self.plain_size < _MOST_PLAIN
        data = zlib.decompress(self._packed) if is_plain else b'"%b"' % b64encode(self._packed)
        names = (f"{name}.js" for name in _SCRIPTS)
        body, style, *scripts = assets(__package__, "page.html", "page.css", *names)
        scripts = assets("rnnner.pages", "elements.js") + scripts
        head, tail = around_data("Disease summary", body, styles=[style], scripts=scripts)
        return head + data.decode() + tail

    def _pack(self, mode: int) -> None:
        self._packed += self._compressor.compress(self._waiting) + self._compressor.flush(mode)
        self._waiting.clear()
