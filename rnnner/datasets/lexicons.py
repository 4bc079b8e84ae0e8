"""Lists of disease names."""

import re
from collections.abc import Iterator

from rnnner.datasets.catalogue import LEXICONS
from rnnner.datasets.fetch import fetch
from rnnner.errors import RnnnerError

_OBO_NAME = re.compile(r'^name: (.+)|^synonym: "((?:[^"\\\n]|\\.)*)"', re.MULTILINE)


def lexicon_names(name: str) -> list[str]:
    """Every name and synonym in "medic" or "disease-ontology", once each, in the file's order."""
    if name not in LEXICONS:
        raise RnnnerError(f"{name}: no such lexicon; choose from {', '.join(LEXICONS)}")
    text = fetch(LEXICONS[name]).read_text(encoding="utf-8")
    names = _medic(text) if name == "medic" else _obo(text)
    return list(dict.fromkeys(filter(None, map(str.strip, names))))


def _medic(text: str) -> Iterator[str]:
    """A line is `id|id||name|synonym|synonym`."""
    for line in text.split("\n"):
        yield from line.partition("||")[2].split("|")


def _obo(text: str) -> Iterator[str]:
    for stanza in text.split("\n\n"):
        if stanza.startswith("[Term]") and "\nis_obsolete: true" not in stanza:
            for name, synonym in _OBO_NAME.findall(stanza):
                yield re.sub(r"\\(.)", r"\1", name or synonym)
