"""XML of any size, a record at a time. No DTD is fetched and no custom entity expanded.

Records are cut out by searching for their tags and parsed one by one, so a malformed one can be
skipped. What lies between them goes to a parser of its own.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, fromstring
from xml.parsers import expat

from rnnner.formats.reading.faults import MAX_DEPTH, MAX_RECORD, TOO_LONG, BadRecord
from rnnner.formats.reading.source import BOM, Source, check_decoded

_OPAQUE = {"<!--": "-->", "<![CDATA[": "]]>"}  # a tag within these is only text
_LONGEST_MARK = 32  # one this near the end of the buffer may be cut short
_TRUNCATED = "the XML ends early: the file is truncated"
_TOO_DEEP = f"elements are nested deeper than the limit of {MAX_DEPTH}"
_PROLOG = re.compile(r"<\?.*?(?:\?>|\Z)|<!--.*?(?:-->|\Z)|<!DOCTYPE\s+([\w:-]+)|<([\w:-]+)", re.S)


def root_tag(source: Source) -> str | None:
    """The name of the root, if the file begins as XML."""
    if not source.top or source.top[0][0] != "<":
        return None
    return next(filter(None, (m[1] or m[2] for m in _PROLOG.finditer(source.head))), None)


def records(
    source: Source, roots: Collection[str], tags: Collection[str], others: Collection[str]
) -> Iterator[tuple[int, str]]:
    """The line and XML of each element in `tags`. The root may also hold `others`."""
    names = "|".join(tags)
    marks = re.compile(rf"<(?:({names})[\s>/]|!--|!\[CDATA\[|!ENTITY|\?xml\s)")
    frame = _Frame(source, roots, {*tags, *others})
    buffer, at, ended = "", 0, False
    while True:
        mark = marks.search(buffer, at)
        stop = mark.start() if mark else max(at, len(buffer) - (0 if ended else _LONGEST_MARK))
        frame.feed(buffer[at:stop])
        at = stop
        if mark and mark[0] == "<!ENTITY":
            raise source.error(frame.line, "the XML declares entities, which are never expanded")
        if mark and (end := _end_of(mark, buffer)) >= 0:
            if mark[1]:
                yield frame.line, buffer[at:end]
                frame.pass_over(mark[1], buffer.count("\n", at, end))
            elif mark[0] in _OPAQUE:
                frame.feed(buffer[at:end])
            else:
                frame.restart(buffer.count("\n", at, end))
            at = end
        elif not ended:
            buffer, at = buffer[at:], 0
            more = source.more(frame.line, buffer)
            buffer, ended = buffer + more, not more
        elif mark:
            raise source.error(frame.line, _TRUNCATED)
        else:
            frame.close()
            return


def _end_of(mark: re.Match[str], buffer: str) -> int:
    """Just past the record, comment or declaration that `mark` opens; -1 if not yet in sight."""
    tag, at = mark[1], mark.end()
    if not tag:
        return _past(_OPAQUE.get(mark[0], "?>"), buffer, at)
    # A record ends at its closing tag or, if it has lost that, where the next one begins.
    closing = buffer.find(tag, at) - 2
    if (
        closing > 0
        and buffer.startswith(f"</{tag}>", closing)
        and buffer.find("!", at, closing) < 0
    ):
        return closing + len(tag) + 3  # the usual case, found faster than by `stops`
    if (start_end := _past(">", buffer, at - 1)) >= 0 and buffer[start_end - 2] == "/":
        return start_end
    stops = re.compile(rf"<(?:/{tag}\s*>|{tag}[\s>/]|!--|!\[CDATA\[)")
    while at >= 0 and (stop := stops.search(buffer, at)):
        if stop[0] not in _OPAQUE:
            return stop.end() if stop[0][1] == "/" else stop.start()
        at = _past(_OPAQUE[stop[0]], buffer, stop.end())
    return -1


def _past(closer: str, buffer: str, at: int) -> int:
    found = buffer.find(closer, at)
    return found + len(closer) if found >= 0 else -1


class _Frame:
    """Checks the XML around the records, and keeps the line number."""

    def __init__(self, source: Source, roots: Collection[str], children: Collection[str]) -> None:
        self.line = 1
        self._source, self._roots, self._children = source, roots, children
        self._begin()

    def _begin(self) -> None:
        self._parser, self._is_between_records = expat.ParserCreate(), False
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._unseen_lines, self._depth, self._fed, self._has_root = self.line - 1, 0, 0, False

    def feed(self, text: str, final: bool = False) -> None:
        if self._is_between_records and text in ("", "\n") and not final:
            self._pass_lines(len(text))
            return
        self._is_between_records = False
        text = text.replace(BOM, "")  # `cat` leaves marks mid-file
        try:
            self._parser.Parse(check_decoded(text, self.line), final)
        except BadRecord as fault:
            raise self._source.error(fault.line or self._parser_line(), str(fault)) from None
        except expat.ExpatError as error:
            cause = _TRUNCATED if final else _malformed(error)
            raise self._source.error(self._parser_line(), cause) from None
        self.line += text.count("\n")
        self._fed += len(text)
        if self._fed - self._parser.CurrentByteIndex > MAX_RECORD:  # expat holds a tag whole
            raise self._source.error(self.line, TOO_LONG)

    def _parser_line(self) -> int:
        return self._unseen_lines + self._parser.CurrentLineNumber

    def pass_over(self, tag: str, lines: int) -> None:
        if not self._is_between_records:  # else the parser has just accepted one here
            self.feed(f"<{tag}/>")
            self._is_between_records = self._depth == 1
        self._pass_lines(lines)

    def _pass_lines(self, lines: int) -> None:
        self.line += lines
        self._unseen_lines += lines

    def restart(self, lines: int) -> None:
        """At a declaration. Batches from NCBI are often appended to one file."""
        if self._has_root:
            self.close()
        self.line += lines
        self._begin()

    def close(self) -> None:
        if self._source.head.strip():
            self.feed("", final=True)

    def _start(self, tag: str, attributes: object) -> None:
        self._depth += 1
        self._has_root = True
        if self._depth == 1 and tag not in self._roots:
            raise BadRecord(f"expected the root <{next(iter(self._roots))}>, not <{tag[:40]}>")
        if self._depth == 2 and tag not in self._children:
            raise BadRecord(f"found the unknown element <{tag[:40]}> among the records")
        if self._depth > MAX_DEPTH:
            raise BadRecord(_TOO_DEEP)

    def _end(self, tag: str) -> None:
        self._depth -= 1


def tree(record: str, line: int) -> Element:
    """Parse a record. Prefixes such as `mml:` stay in the names, so need no declaration."""
    is_shallow = record.count("<") <= MAX_DEPTH  # so Python need not count at each element
    if is_shallow and "xmlns" not in record:
        with suppress(ParseError, UnicodeError):
            return fromstring(record)
    builder, parser, depth = TreeBuilder(), expat.ParserCreate(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > MAX_DEPTH:
            raise BadRecord(_TOO_DEEP)
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(record, True)
    except UnicodeEncodeError:
        check_decoded(record, line)
    except expat.ExpatError as error:
        raise BadRecord(_malformed(error), line + error.lineno - 1) from None
    return builder.close()


def _malformed(error: expat.ExpatError) -> str:
    cause = expat.ErrorString(error.code)
    if cause == expat.errors.XML_ERROR_NO_ELEMENTS:
        cause = "an element is never closed"
    elif cause == expat.errors.XML_ERROR_INVALID_TOKEN:
        cause = "a stray '&', '<' or control character"
    return f"malformed XML: {cause}"
