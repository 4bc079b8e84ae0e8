"""conlleval's input: a token a line, with the gold and the predicted tag in the last columns."""

import io
import re
from pathlib import Path

from rnnner.errors import RnnnerError
from rnnner.formats import ReadOptions, conll
from rnnner.formats.reading.source import Source, open_source
from rnnner.text.document import Document

_NOT_A_TOKEN = re.compile(r"[ \t]*$|-X-([ \t]|$)|(?P<mark>-DOCSTART-)|# ?\w[\w .]* = ")
_HINT = "a single input must be a conlleval file: token, gold tag, predicted tag"


def read_conlleval(path: str | Path, options: ReadOptions) -> tuple[list[Document], list[Document]]:
    """Gold and predicted documents; a sentence each, unless `-DOCSTART-` lines mark them."""
    gold, predicted = [], []  # two CoNLL files, line for line
    marked = False
    with open_source(path, options) as source:
        for number, line in source.lines():
            if other := _NOT_A_TOKEN.match(line):
                marked |= bool(other["mark"])
                gold.append(line)
                predicted.append(line)
                continue
            columns = re.findall(r"[^ \t]+", line)
            if len(columns) < 3:
                raise source.error(number, f"fewer than three columns; {_HINT}")
            gold.append("\t".join(columns[:-1]))
            predicted.append("\t".join([*columns[:-2], columns[-1]]))
    settings = ReadOptions(encoding="utf-8", one_per_line=options.one_per_line or not marked)

    def parse(lines: list[str]) -> list[Document]:
        return list(conll.read(Source(io.StringIO("\n".join(lines)), source.path, settings)))

    try:
        return parse(gold), parse(predicted)
    except RnnnerError as error:
        raise RnnnerError(f"{error}; {_HINT}") from None
