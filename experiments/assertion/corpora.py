"""Corpora as documents whose mentions carry the assertion that their annotators gave."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from rnnner.text.document import Document, Mention

# MACCROBAT's other three are UNCERTAIN, MAYBE_POS and MAYBE_NEG.
_POLARITIES = {"POS": "affirmed", "NEG": "negated"}


def is_held_out(key: str) -> bool:
    """A fixed third of each corpus, whose errors are not read when rules are written."""
    return zlib.crc32(key.encode()) % 3 == 0


def context_kit(path: Path) -> Iterator[Document]:
    """A document a row, in lower case, since the kit sets the phrase in capitals.

    Its id is the sentence, so that a repeated sentence is never on both sides of the split.
    """
    for line in path.read_text(encoding="utf-8").splitlines():
        _, _, phrase, sentence, label, time, _ = line.split("\t")
        phrase, sentence = " ".join(phrase.split()), " ".join(sentence.split())
        text = sentence.lower()
        start = sentence.find(phrase.upper())
        if start < 0:
            start = text.find(phrase.lower())
        if start >= 0:
            mention = _mention(text, start, start + len(phrase), label.lower())
            context = "past" if time == "Historical" else None
            yield Document(text, text, (replace(mention, context=context),))


def maccrobat(path: Path) -> Iterator[Document]:
    for line in path.read_text(encoding="utf-8").splitlines():
        report = json.loads(line)
        mentions = (
            _mention(
                report["text"],
                span["start"],
                span["end"],
                _POLARITIES.get(span["polarity"], "uncertain"),
            )
            for span in sorted(report["mentions"], key=lambda span: span["start"])
        )
        yield Document(report["id"], report["text"], tuple(mentions))


def bioscope(path: Path) -> Iterator[Document]:
    """A document a sentence. Its "mentions" are the scopes, each of which includes its cue."""
    for sentence in ElementTree.parse(path).iter("sentence"):
        text = "".join(sentence.itertext())
        kinds = {cue.get("ref"): cue.get("type") for cue in sentence.iter("cue")}
        scopes = (
            _mention(text, start, end, "negated" if kinds.get(key) == "negation" else "uncertain")
            for key, start, end in _scopes(sentence, 0)
        )
        yield Document(sentence.attrib["id"], text, tuple(scopes))


def _scopes(element: ElementTree.Element, start: int) -> Iterator[tuple[str, int, int]]:
    position = start + len(element.text or "")
    for child in element:
        yield from _scopes(child, position)
        position += len("".join(child.itertext())) + len(child.tail or "")
    if element.tag == "xcope":
        yield element.attrib["id"], start, position


def scope_at(sentence: Document, start: int, end: int) -> str:
    """What the BioScope scopes around a span say of it. Negation outweighs doubt."""
    around = {
        scope.assertion for scope in sentence.mentions if scope.start <= start < end <= scope.end
    }
    return "negated" if "negated" in around else "uncertain" if around else "affirmed"


def _mention(text: str, start: int, end: int, assertion: str) -> Mention:
    return Mention(start, end, text[start:end], "Disease", assertion=assertion)
