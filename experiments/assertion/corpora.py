"""Corpora as documents whose mentions carry the labels that their annotators gave."""

import gzip
import json
import re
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


def criteria(path: Path, heading: str, item: str) -> Iterator[Document]:
    """Chia's lists, two to a document, set out by the templates of a heading and of an item.

    Chia keeps the lists for inclusion and exclusion apart, and without their headings.
    """
    with gzip.open(path, "rt", encoding="utf-8") as file:
        lists = [json.loads(line) for line in file]
    kinds = ([own for own in lists if own["id"].endswith(end)] for end in ("_inc", "_exc"))
    for number, pair in enumerate(zip(*kinds)):
        text, mentions = "", []
        for own in pair[:: 1 if number % 4 else -1]:  # a quarter put exclusion first
            context = "exclusion" if own["id"].endswith("_exc") else None
            text += heading.format("Exclusion" if context else "Inclusion")
            for count, line in enumerate(re.finditer(r"\S[^\r\n]*", own["text"]), 1):
                before, after = item.format(count).split("...")
                shift = len(text + before) - line.start()
                text += before + line[0] + after
                mentions += [
                    Mention(m["start"] + shift, m["end"] + shift, "", "Disease", context=context)
                    for m in own["mentions"]
                    if line.start() <= m["start"] < m["end"] <= line.end()
                ]
        yield Document(pair[0]["id"], text, tuple(mentions))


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
