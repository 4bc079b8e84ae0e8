"""A step: bring mentions to the convention of `general`. The changes are model-labelled.

A listed name is a mention, and is whole. So are a coordination of listed names, and a disease's
adjective. A word inside the name of something else is none.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from experiments.models.adjectives import said_of_patients
from experiments.models.data import FILES, documents
from experiments.models.names import SYMBOL, Names, name_key
from experiments.models.other_names import OtherNames, names_something_else
from experiments.models.reading import definitions, listed_spans
from rnnner.features.lexicon import Lexicon
from rnnner.formats import write
from rnnner.scoring.metrics import UNTYPED
from rnnner.text.document import Document, Mention, Span
from rnnner.text.english import FUNCTION_WORDS
from rnnner.text.spelling import word_key

_JOIN = r"(?:,? (?:and/or|and|or) |, |/)"
_ONE_BEFORE = re.compile(rf"(?<![\w-])((?:type )?[\w-]+){_JOIN}$", re.IGNORECASE)
_ONE_AFTER = re.compile(rf"{_JOIN}((?:type )?(?:[A-Z]|[IV]+|\d+))\b(?![-.]\w)")
_NEXT_WORDS = re.compile(r"( [\w-]+)( [\w-]+)?")
_LONG_WORD = re.compile(r"(?<![\w-])[A-Za-z]{5,}(?![\w-])")
_CONJUNCTION = re.compile(r"\b(and|or)\b|/")
_LONGEST_ACRONYM = 5
_REACH = 40  # characters in which a conjunct is sought
# Where a virus's short name stands for its infection: "people with HIV", "HIV-positive".
_VIRAL_INFECTION = re.compile(r"([A-Z]+V) [Ii]nfection")
_BEFORE_INFECTION = re.compile(r"\b(with|without|had|has|have|history of|acquir\w+|contract\w+) $")
_AFTER_INFECTION = re.compile(
    r"[ +-]?\+|[ -](patients?|positive|negative|sero\w+|status|prevalence|incidence|care|risk"
    r"|diagnos[ie]s|prevention|treatment|epidemic|associated|related|transmission|testing)\b"
)
_ENDS_A_PHRASE = re.compile(rf"[.,;:)/]|\s*$|\s*\n| \(| ({'|'.join(sorted(FUNCTION_WORDS))})\b")
_LISTS_A_DISEASE = re.compile(r"(,|,? and|,? or|/) ?")


def conform(output: str, corpora: Sequence[str], lexicon: str) -> dict[str, Any]:
    before = documents(*corpora)
    after = list(Convention(Names.read(lexicon)).applied(before))
    write(after, FILES / output, "jsonl")
    old, new = ({(d.id, m.start, m.end) for d in ds for m in d.mentions} for ds in (before, after))
    return {"mentions": len(old), "changed or dropped": len(old - new), "now": len(new)}


class Convention:
    def __init__(self, names: Names) -> None:
        self._lexicon = Lexicon.of(names.all)
        self._doubtful = {name_key(name) for name in names.doubtful if not SYMBOL.fullmatch(name)}
        self._sure_symbols = set(filter(SYMBOL.fullmatch, names.all)) - set(names.doubtful)
        self._known = {name_key(name) for name in names.all if "," not in name}
        self._eponyms = set(map(name_key, names.kinds["eponyms"]))
        self._headings = {name_key(name) for name in names.kinds["headings"] if "," not in name}
        self._others, self._adjectives = OtherNames(self._known), names.adjectives
        self._is_sure_adjective = cache(lambda word: names.adjectives.get(word_key(word), False))
        viruses = {match[1] for match in map(_VIRAL_INFECTION.fullmatch, names.all) if match}
        self._germs = re.compile(rf"\b({'|'.join(sorted(viruses))})\b")

    def applied(self, texts: Sequence[Document]) -> Iterator[Document]:
        found = listed_spans(self._lexicon, texts), definitions(texts)
        return self.without_other_names(list(map(self._with_whole_names, texts, *found)))

    def without_other_names(self, texts: Sequence[Document]) -> Iterator[Document]:
        for document, others, defined in zip(texts, self._others.find(texts), definitions(texts)):
            kept = (
                m
                for m in document.mentions
                if not any(start <= m.start and m.end <= end for start, end in others)
                and not names_something_else(m, document.text, defined)
            )
            yield replace(document, mentions=tuple(kept))

    def _with_whole_names(
        self, document: Document, listed: list[Span], defined: dict[str, str]
    ) -> Document:
        text, spans = document.text, [(m.start, m.end) for m in document.mentions]
        spans = _merged(spans + [span for span in listed if self._is_sure(text, span, defined)])
        spans = _merged([self._with_overlapping_name(text, *span) for span in spans])
        spans = _merged([self._with_conjuncts(text, *span) for span in spans])
        spans = _merged([*spans, *self._infections(text, spans), *self._as_adjectives(text, spans)])
        mentions = (Mention(start, end, text[start:end], UNTYPED) for start, end in spans)
        return replace(document, mentions=tuple(mentions))

    def _is_sure(self, text: str, span: Span, defined: dict[str, str]) -> bool:
        """Whether this match of the lexicon is a mention, whatever the labels say."""
        start, end = span
        name, key = text[start:end], name_key(text[start:end])
        if SYMBOL.fullmatch(name) and not (name.isalpha() and len(name) > _LONGEST_ACRONYM):
            # A short one may have a meaning of its own here, or be a part of "PD-L1".
            is_own = name in defined and len(name) <= _LONGEST_ACRONYM
            is_part = re.match(r"-[A-Z\d]", text[end : end + 2])
            return name in self._sure_symbols and not is_own and not is_part
        if key in self._doubtful or key not in self._known or re.search("[,;:(]", name):
            return False
        if len(key) > 1 and name.split()[0].lower() in FUNCTION_WORDS:  # "her disease" is not Hers
            return False
        if key in self._eponyms:
            return name[0].isupper()
        return len(name) > 4 or len(key) > 1 or name.islower()

    def _with_overlapping_name(self, text: str, start: int, end: int) -> Span:
        """ "Cervical carcinoma" takes in "in situ", as its last word begins another name."""
        *before, last = text[start:end].split()
        if before and (match := _NEXT_WORDS.match(text, end)):
            for stop in match.end(), match.end(1):
                if name_key(last + text[end:stop]) in self._headings and text[stop - 1].islower():
                    return start, stop
        return start, end

    def _as_adjectives(self, text: str, marked: list[Span]) -> Iterator[Span]:
        """One that stands before a mention only describes it."""
        sure = (w.span() for w in _LONG_WORD.finditer(text) if self._is_sure_adjective(w[0]))
        starts = {start for start, _ in marked}
        for start, end in (*sure, *said_of_patients(text, self._adjectives)):
            if end + 1 not in starts:
                yield start, end

    def _with_conjuncts(self, text: str, start: int, end: int) -> Span:
        """ "Hemorrhagic stroke" takes in "ischemic or", and "hepatitis B" takes in "and C"."""
        words, first, last = text[start:end].split(), start, end
        tails = [" ".join(words[k:]) for k in (1, 2) if k < len(words)]
        while match := _ONE_BEFORE.search(text, max(first - _REACH, 0), first):
            is_name = name_key(match[1]) in self._known or match[1].lower() in FUNCTION_WORDS
            if is_name or not any(name_key(f"{match[1]} {t}") in self._headings for t in tails):
                break
            first = match.start()
        heads = [" ".join(words[:-k]) for k in (1, 2) if k < len(words) and len(words[-1]) < 4]
        while match := _ONE_AFTER.match(text, last):
            if not any(name_key(f"{head} {match[1]}") in self._known for head in heads):
                break
            last = match.end()
        is_joined = _CONJUNCTION.search(text, first, start), _CONJUNCTION.search(text, end, last)
        return first if is_joined[0] else start, last if is_joined[1] else end

    def _infections(self, text: str, marked: list[Span]) -> Iterator[Span]:
        for germ in self._germs.finditer(text):
            start, end = germ.span()
            gaps = (
                text[b:start] if b <= start else text[end:a]
                for a, b in marked
                if abs(a - start) < 60
            )
            is_had = _BEFORE_INFECTION.search(text, max(start - _REACH, 0), start)
            if _AFTER_INFECTION.match(text, end) or (
                _ENDS_A_PHRASE.match(text, end)
                and (is_had or any(map(_LISTS_A_DISEASE.fullmatch, gaps)))
            ):
                yield start, end


def _merged(spans: list[Span]) -> list[Span]:
    """Spans that overlap become one."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], end)
        else:
            merged.append((start, end))
    return merged
