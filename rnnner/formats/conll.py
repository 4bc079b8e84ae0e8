"""CoNLL: a token a line with its tag in the last column; a blank line ends a sentence."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from typing import TextIO

from rnnner.formats.reading.faults import MAX_RECORD, TOO_LONG, BadRecord, quote
from rnnner.formats.reading.records import UNTYPED
from rnnner.formats.reading.source import Line, Source, check_decoded
from rnnner.formats.writing.losses import Losses, one_line, safe_name
from rnnner.text.cleaning import plain
from rnnner.text.document import Document, Mention, Span
from rnnner.text.schemes import align, chunks, spell

_UNMARKED_SENTENCES = 1000  # a file that marks no documents is cut into ones of this length
_LINE_COST = 16  # characters, counted for each line against the limit on a record
_CLEANED = "documents whose HTML markup or reference marks are left out"

_TAG = re.compile(r"O|([BIESLU])(?:-(.+))?")
_BILOU = {"L": "E", "U": "S"}
_DOCSTART = re.compile(r"-DOCSTART-(?: \((.*)\))?(?:[ \t]|$)")
_ID_COMMENT = re.compile(r"# ?(?:doc_id|newdoc id) = (.*)")
_COMMENT = re.compile(r"# ?\w[\w .]* = ")

_Sentences = list[list[Line]]


def recognises(source: Source) -> bool:
    """Whether the first lines are mostly tokens with tags. Some may be damaged."""
    lines = source.top
    if lines and _DOCSTART.match(lines[0]):
        return True
    rows = [_columns(line) for line in lines if not _COMMENT.match(line)]
    tags = [row[-1] for row in rows if 2 <= len(row) <= 12 and _TAG.fullmatch(row[-1])]
    # Lines of prose end in "hepatitis B", "group O" or "B-cell" too, but seldom most of them.
    sure = any(tag == "O" or "-" in tag for tag in tags) and (len(tags) > 1 or len(rows[0]) == 2)
    return sure and len(tags) > len(rows) * 0.6 if tags else False


def read(source: Source) -> Iterator[Document]:
    width = 0

    def parse(record: tuple[str, _Sentences]) -> Document:
        nonlocal width
        id, sentences = record
        if sentences and not width:
            widths = [len(_columns(line)) for _, line in sentences[0][:100]]
            width = max(widths, key=widths.count)
        return _document(id, sentences, width)

    return source.documents(_records(source), parse)


def _columns(line: str) -> list[str]:
    """With tabs, a token may hold spaces. A no-break space never parts columns."""
    line = line.strip(" \t")
    columns = (column.strip(" ") for column in line.split("\t" if "\t" in line else " "))
    return [column for column in columns if column]


def _records(source: Source) -> Iterator[tuple[int, tuple[str, _Sentences]]]:
    """Each document's first line, id and sentences. Without an id it is known by its place."""
    places = count(1)
    id: str | None = None
    sentences: _Sentences = []
    marked = in_sentence = False
    first, size = 1, 0

    def finish() -> tuple[int, tuple[str, _Sentences]]:
        place = str(next(places))
        return first, (id or place, sentences)

    for number, line in source.lines():
        mark = (_DOCSTART.match(line) or _ID_COMMENT.match(line)) if line[:1] in "-#" else None
        if mark:
            if sentences or (marked and mark.re is _DOCSTART) or (id and mark[1]):
                yield finish()
                id = None
            id, sentences, first, size = mark[1] or id, [], number, 0
            marked, in_sentence = True, False
        elif not line.strip(" \t\x1a") or line.startswith(("-X- ", "-X-\t")):
            in_sentence = False
            if sentences and source.options.one_per_line and source.pauses_at(number):
                yield finish()
                id, sentences, first, size, marked = None, [], number + 1, 0, False
        elif in_sentence or not _COMMENT.match(line):
            if not in_sentence:
                full = len(sentences) >= _UNMARKED_SENTENCES and not marked
                if sentences and (full or source.options.one_per_line):
                    yield finish()
                    id, sentences, first, size = None, [], number, 0
                sentences.append([])
                in_sentence = True
            sentences[-1].append((number, line))
            size += len(line) + _LINE_COST
            if size > MAX_RECORD:
                raise source.error(first, TOO_LONG)
    if sentences or marked:
        yield finish()


def _document(id: str, sentences: _Sentences, width: int) -> Document:
    lines, tokens, mentions, offset = [], [], [], 0
    for sentence in sentences:
        words, tags, spans = [], [], []
        for number, line in sentence:
            columns = _columns(check_decoded(line, number))
            if len(columns) != width:
                cause = f"expected {width} columns like the lines before, not {quote(line)}"
                raise BadRecord(cause, number)
            words.append(columns[0])
            tags.append(checked_tag(columns[-1], "the last column", number) if width > 1 else "O")
            spans.append((offset, offset + len(columns[0])))
            offset += len(columns[0]) + 1
        for first, last, type in chunks(tags):
            name = " ".join(words[first:last])
            mentions.append(Mention(spans[first][0], spans[last - 1][1], name, type))
        lines.append(" ".join(words))
        tokens.append(tuple(spans))
    return Document(check_decoded(id), "\n".join(lines), tuple(mentions), tokens=tuple(tokens))


def checked_tag(column: str, what: str, line: int | None = None) -> str:
    """The tag as BIOES spells it, with a type."""
    if column == "O":
        return column
    match = _TAG.fullmatch(column)
    if not match:
        raise BadRecord(f"{what}, {quote(column)}, is not a tag like O or B-Type", line)
    return f"{_BILOU.get(match[1], match[1])}-{match[2] or UNTYPED}"


def write(documents: Iterable[Document], stream: TextIO) -> Losses:
    from rnnner.text.sentences import sentence_tokens  # loads Numba, which detection must not

    losses = Losses()
    for place, document in enumerate(documents, 1):
        sentences = sentence_tokens(document)
        spans = [span for sentence in sentences for span in sentence]
        found, misfits = align(document.mentions, spans)
        losses["mentions that overlap or split a token, dropped or widened"] += misfits
        named = [(a, b, safe_name(type, r"\s", "types", losses)) for a, b, type in found]
        tags = spell(named, len(spans), "bio")
        label = "" if document.id == str(place) else f" ({one_line(document.id, losses)})"
        opening = f"-DOCSTART-{label}\tO"
        lines, written, size = [opening], [], 0
        for _, rows in groupby(_numbered(sentences, tags), key=lambda row: row[0]):
            tagged = [(_word(document, span), tag) for _, span, tag in rows]
            sentence = [f"{word}\t{tag}" for word, tag in tagged]
            length = sum(len(line) + _LINE_COST for line in sentence)
            if size and size + length > MAX_RECORD:
                losses["cuts made in documents too long to be read back whole"] += 1
                lines, size = [*lines, "", opening], 0
            lines += ["", *sentence]
            size += length
            written.append(" ".join(word for word, _ in tagged))
        text = "\n".join(written)
        losses["documents respaced, which moves offsets"] += text != document.text
        losses[_CLEANED] += _letters(text) != _letters(document.text)
        stream.write("\n".join(lines) + "\n\n")
    return losses


def _word(document: Document, span: Span) -> str:
    """A token as the tagger reads it: "Sj&ouml;gren" is "Sjögren". Given tokens stay as given."""
    word = document.text[slice(*span)]
    return one_line(word if document.tokens or word.isalnum() else plain(word) or word)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _numbered(sentences: list[list[Span]], tags: list[str]) -> Iterator[tuple[int, Span, str]]:
    """Tokens with their sentence's number. A sentence may not end inside a mention."""
    number, remaining = 0, iter(tags)
    for sentence in sentences:
        for index, (span, tag) in enumerate(zip(sentence, remaining)):
            number += index == 0 and not tag.startswith("I-")
            yield number, span, tag
