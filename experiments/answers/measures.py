"""The measures, each a percentage. They read only the held part of each set."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import cycle
from statistics import fmean
from typing import Any

from experiments import wider
from experiments.answers.mesh import Mesh, plain
from experiments.models.swaps import in_prose
from rnnner.text.document import Document, Mention

Outcomes = list[tuple[str, float]]  # each case, and how far it is right, or counts

_SAMPLED_NAMES = 6000
_FRAMES = (
    "Ten adults with {} took part.",
    "The cause of death was {}, as in her sister.",
    "Not eligible:\n* {}\n* no consent",
)
_REAL_TEXT = [name for name in wider.SETS if name != "craft"]
_COMMON = 5  # documents that use a wording
_DEFINITION = re.compile(r" \((\w*[A-Z]\w*[A-Z]\w*)\)")
_CASES_OF_A_SENSE = 2

_mesh = cache(Mesh)


class Measures:
    """`tag` takes texts, and gives linked documents with their main diseases."""

    def __init__(self, tag: Callable[[list[str]], list[Document]]) -> None:
        self._tag, self._mesh = tag, _mesh()
        self._tagged = cache(self._tag_set)

    def listed(self) -> Outcomes:
        """MeSH's names that get their own heading in a plain sentence."""
        names = random.Random(0).sample(sorted(self._mesh.listed.values()), _SAMPLED_NAMES)
        texts = [frame.format(in_prose(name)) for frame, (name, _) in zip(cycle(_FRAMES), names)]
        return [(d.text, id in _ids(d.mentions)) for (_, id), d in zip(names, self._tag(texts))]

    def in_text(self) -> Outcomes:
        """Listed names of several words whose document gets that heading, or a subtype."""
        uses = defaultdict(list)
        for _, found in self._pairs(*_REAL_TEXT):
            covered = self._covered(found)
            for name in set(self._mesh.long_names_in(found.text)):
                uses[name].append(self._mesh.listed[name][1] in covered)
        return [(name, fmean(own)) for name, own in uses.items()]

    def unstable(self) -> Outcomes:
        """Common wordings, short forms aside, that get more than one link."""
        links = defaultdict(list)
        for _, found in self._pairs(*_REAL_TEXT):
            spelt_out = (m for m in found.mentions if sum(map(str.isupper, m.text)) < 2)
            for name, concept in {(plain(m.text), m.concept) for m in spelt_out}:
                links[name].append(concept)
        return [(name, len(set(own)) > 1) for name, own in links.items() if len(own) >= _COMMON]

    def short_forms(self) -> tuple[Outcomes, Outcomes]:
        """With its definition taken out, a short form links rightly; or to an unrelated disease."""
        cases, right, wrong = list(self._undefined()), Outcomes(), Outcomes()
        for (_, short, id), found in zip(cases, self._tag([text for text, _, _ in cases])):
            ids = _ids(m for m in found.mentions if m.text == short)
            related = (o in self._mesh.lineage(id) or id in self._mesh.lineage(o) for o in ids)
            right.append((f"{short} {id}", id in ids))
            wrong.append((f"{short} {id}", bool(ids) and not any(related)))
        return right, wrong

    def concepts(self, name: str) -> Outcomes:
        """The annotators' diseases, once a document, that are found and get their heading."""
        outcomes: dict[tuple[str, str], bool] = {}
        for record, found in self._pairs(name):
            for gold in record["mentions"]:
                span = start, end = gold["start"], gold["end"]
                around = (m for m in record["mentions"] if _overlap(span, m["start"], m["end"]))
                is_inner = any(m["end"] - m["start"] > end - start for m in around)
                wanted = self._mesh.matches.get(gold.get("concept"))
                if wanted and not is_inner and "fragments" not in gold:
                    ids = _ids(m for m in found.mentions if _overlap(span, m.start, m.end))
                    outcomes.setdefault(
                        (record["id"], plain(found.text[start:end])), bool(wanted & ids)
                    )
        return [(wording, right) for (_, wording), right in outcomes.items()]

    def spans(self, name: str) -> tuple[Outcomes, Outcomes]:
        """Our mentions that overlap one of the annotators', and theirs that overlap one of ours."""
        ours, theirs = Outcomes(), Outcomes()
        for record, found in self._pairs(name):
            gold = [(m["start"], m["end"]) for m in record["mentions"]]
            own = [(m.start, m.end) for m in found.mentions]
            for outcomes, these, those in (ours, own, gold), (theirs, gold, own):
                outcomes += [
                    (found.text[slice(*a)], any(_overlap(a, *b) for b in those)) for a in these
                ]
        return ours, theirs

    def headings(self, name: str) -> tuple[Outcomes, Outcomes]:
        """NLM's headings that the abstract gets; and whether its main disease is one of them."""
        covered, main = Outcomes(), Outcomes()
        for record, found in self._pairs(name):
            if wanted := self._mesh.headings.intersection(record["disease_ids"]):
                covered += [(id, id in self._covered(found)) for id in wanted]
                main.append(
                    (record["id"], found.main is not None and _bare(found.main[0]) in wanted)
                )
        return covered, main

    def _tag_set(self, name: str) -> list[tuple[dict[str, Any], Document]]:
        records = wider.records(name, "held")
        return list(zip(records, self._tag([record["text"] for record in records])))

    def _pairs(self, *names: str) -> list[tuple[dict[str, Any], Document]]:
        return [pair for name in names for pair in self._tagged(name)]

    def _covered(self, document: Document) -> set[str]:
        return set().union(*map(self._mesh.lineage, _ids(document.mentions)))

    def _undefined(self) -> Iterator[tuple[str, str, str]]:
        """A text with a short form in place of a listed name, that short form, and its heading."""
        seen = Counter[tuple[str, str]]()
        for _, found in self._pairs(*_REAL_TEXT):
            for match in _DEFINITION.finditer(text := found.text):
                short, words = match[1], text[: match.start()].split()[-7:]
                phrases = (" ".join(words[k:]) for k in range(len(words)))
                long = next((p for p in phrases if plain(p) in self._mesh.listed), "")
                if long[:1].lower() == short[0].lower():
                    sense = short, self._mesh.listed[plain(long)][1]
                    seen[sense] += 1
                    if seen[sense] <= _CASES_OF_A_SENSE:
                        spelt = rf"{re.escape(long)}( \({short}\))?"
                        yield re.sub(spelt, short, text, flags=re.IGNORECASE), *sense


def share(outcomes: Outcomes) -> float:
    return 100 * fmean(value for _, value in outcomes)


def f1(sides: Sequence[Outcomes]) -> float:
    precision, recall = map(share, sides)
    return 2 * precision * recall / (precision + recall)


def _bare(id: str) -> str:
    return id.rpartition(":")[2]


def _ids(mentions: Iterable[Mention]) -> set[str]:
    return {_bare(id) for m in mentions if m.concept for id in m.concept.split("|")}


def _overlap(span: tuple[int, int], start: int, end: int) -> bool:
    return span[0] < end and start < span[1]
