"""The names of diseases: those of the vocabularies, and the short names that texts give them."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from experiments.models.data import FILES, WORD, lines, text_files
from rnnner.datasets.fetch import fetch
from rnnner.datasets.lexicons import lexicon_names
from rnnner.features.lexicon import match_key
from rnnner.text.abbreviations import find_abbreviations

VOCABULARIES = "mesh", "mondo"
Key = tuple[str, ...]

_DISEASE_SHARE = 0.75  # of a short name's definitions or uses, for it to count as a disease's
_FEWEST_DEFINITIONS, _FEWEST_USES = 2, 20
_POSSESSIVE = re.compile(r"['’]s\b( [Dd]isease)?")
_SURNAME = re.compile(r"\b[A-Z][a-z]{3,20}$")


def concepts(vocabulary: str) -> Iterator[list[str]]:
    """The names of each human disease in "mesh" or "mondo", the preferred one first."""
    with open(fetch(f"vocabulary/{vocabulary}.tsv"), encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row.get("human_disease", "1") == "1":
                others = row.get("entry_terms") or row.get("exact_synonyms") or ""
                yield [row["name"], *filter(None, others.split("|"))]


def gather_names(output: str) -> dict[str, Any]:
    """A step: write the names of each kind, as JSON. No annotation is read."""
    entries = [names for vocabulary in VOCABULARIES for names in concepts(vocabulary)]
    preferred = {names[0] for names in entries}
    listed = _without_padded(entries).union(lexicon_names("medic"))
    listed = {name for name in listed if len(name) > 1 and not name.isdigit()}  # fragments
    texts = [document.text for document in lines(text_files())]
    kinds = {
        "preferred": preferred,
        "synonyms": listed - preferred,
        "short forms": _short_forms(texts, set(map(name_key, listed))),
        "eponyms": _eponyms(texts),
    }
    (FILES / output).write_text(json.dumps({kind: sorted(own) for kind, own in kinds.items()}))
    return {kind: len(own) for kind, own in kinds.items()}


def names_by_kind(file: str) -> dict[str, list[str]]:
    return json.loads((FILES / file).read_text())


def read_names(file: str) -> list[str]:
    return [name for own in names_by_kind(file).values() for name in own]


def name_key(name: str) -> Key:
    """Equal for two names that differ only in case, punctuation, plurals or spelling."""
    return tuple(filter(None, map(match_key, WORD.findall(name.lower()))))


def _without_padded(entries: list[list[str]]) -> set[str]:
    """All names but those that pad the preferred one with a word that ends no preferred name."""
    endings = {name_key(names[0])[-1:] for names in entries}
    return {
        name
        for names in entries
        for name, key in zip(names, map(name_key, names))
        if key[:-1] != name_key(names[0]) or key[-1:] in endings or re.search("[,;(]", name)
    }


def _short_forms(texts: Iterable[str], known: set[Key]) -> set[str]:
    """Those of three characters or more that the texts nearly always define as a disease."""
    defined, as_disease = Counter[str](), Counter[str]()
    for text in texts:
        for (start, end), (long_start, long_end) in find_abbreviations(text):
            defined[text[start:end]] += 1
            as_disease[text[start:end]] += _is_disease(name_key(text[long_start:long_end]), known)
    return {
        short
        for short, count in defined.items()
        if len(short) > 2 and as_disease[short] >= max(_DISEASE_SHARE * count, _FEWEST_DEFINITIONS)
    }


def _is_disease(key: Key, known: set[Key]) -> bool:
    """Whether a known name is the phrase's head: its end, or the end of what precedes "with"."""
    heads = [key, key[: key.index("with")]] if "with" in key else [key]
    heads = [head for head in heads if head and len(head[-1]) > 3]
    return any(head[k:] in known for head in heads for k in range(len(head)))


def _eponyms(texts: Iterable[str]) -> set[str]:
    """Possessives that nearly always go on with "disease", and so mean it when they do not."""
    uses, as_disease = Counter[str](), Counter[str]()
    for text in texts:
        for match in _POSSESSIVE.finditer(text):
            if surname := _SURNAME.search(text[max(match.start() - 22, 0) : match.start()]):
                uses[surname[0]] += 1
                as_disease[surname[0]] += bool(match[1])
    return {
        f"{name}'s"
        for name, count in uses.items()
        if as_disease[name] >= max(_DISEASE_SHARE * count, _FEWEST_USES)
    }
