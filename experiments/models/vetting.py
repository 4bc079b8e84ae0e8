"""A step: hold the listed names against the unlabelled text, and add the text's own short names.

The vocabularies list genes and plain words as synonyms: "albumin", "included". A *judge*, which
is a network with no lexicon, shows which names the text mostly uses for something else.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import chain
from typing import Any

from experiments.models.adjectives import adjectives_of, said_of_patients
from experiments.models.data import FILES, WORD, documents, lines, text_files
from experiments.models.names import SYMBOL, VOCABULARIES, Key, Names, concepts, name_key
from experiments.models.other_names import INSTITUTION
from experiments.models.reading import definitions, listed_spans
from experiments.models.variants import heads, variants
from rnnner.features.lexicon import Lexicon, match_key
from rnnner.model.tagger import Tagger, load
from rnnner.text.document import Document
from rnnner.text.spelling import word_key

_SAMPLED_USES, _FEWEST_USES, _CONTEXT = 20, 4, 70  # uses of a name; characters on each side
# The share of its uses that the judge must find, for a name to be kept
_KEPT_PHRASE, _KEPT_WORD, _KEPT_SYMBOL = 0.15, 0.3, 0.5
_SURE_WORD = 0.6  # and for a name of one word to be a mention wherever it stands
_HEAD_ALONE = 0.4  # and must find just so, for the last word of a name to be a name
_OF_PATIENTS = 0.12  # of an adjective's uses; from this share too, it is a mention anywhere
_LEARNED = "ic", "matous"  # unless it is a plain word, such as "frail" or "unconscious"
_SURE_MARKED = 0.8  # of its uses in the gold corpora
# The share and the number of its definitions that must be diseases, for a short form to be listed
_LISTED_SHORT_FORM, _SURE_SHORT_FORM = (0.35, 2), (0.9, 5)
_EPONYM_SHARE, _FEWEST_EPONYMS = 0.75, 20
_POSSESSIVE = re.compile(r"['’]s\b( [Dd]isease)?")
_SURNAME = re.compile(r"\b[A-Z][a-z]{3,20}$")


def vet(output: str, listed: str, judge: str, corpora: Sequence[str]) -> dict[str, Any]:
    """The name of a MeSH heading is never dropped, and is doubtful only if it is one word."""
    names, texts = Names.read(listed), list(lines(text_files()))
    implied = variants(names.kinds["headings"], chain(*map(concepts, VOCABULARIES)))
    last_words = heads(names.kinds["headings"])
    adjectives = _said_of_patients(
        adjectives_of(names.kinds["headings"] + names.kinds["preferred"]), texts
    )
    sought = [*names.all, *implied, *last_words, *adjectives]
    shares, alone = _shares_found(sought, texts, load(FILES / judge))
    implied = {n for n in implied if shares.get(name_key(n), 0) >= _SURE_WORD}  # and in use
    implied |= {word for word in last_words if alone.get(name_key(word), 0) >= _HEAD_ALONE}
    known = set(map(name_key, names.all))
    names.kinds["variants"] = [name for name in implied if name_key(name) not in known]
    headings = set(map(name_key, names.kinds["headings"]))

    def is_kept(name: str) -> bool:
        least = _KEPT_WORD if len(key := name_key(name)) == 1 else _KEPT_PHRASE
        return key in headings or shares.get(key, 1) >= least

    symbols = set(filter(_is_symbol, names.all))
    kept = set(filter(is_kept, set(names.all) - symbols))
    doubtful = {n for n in kept if len(key := name_key(n)) == 1 and shares.get(key, 1) < _SURE_WORD}
    unmarked = _seldom_marked(kept | adjectives.keys(), documents(*corpora))
    doubtful |= {
        n
        for n in kept
        if (key := name_key(n)) in unmarked and (len(key) == 1 or key not in headings)
    }
    defined = _definitions(texts, set(map(name_key, kept - doubtful)))

    def is_defined_so(short: str, share: float, fewest: int) -> bool:
        as_disease, count = defined.get(short, (0, 0))
        return as_disease >= max(share * count, fewest)

    short_forms = {
        s for s in defined if SYMBOL.fullmatch(s) and is_defined_so(s, *_LISTED_SHORT_FORM)
    }
    symbols = {
        symbol
        for symbol in symbols - short_forms
        if is_defined_so(symbol, _LISTED_SHORT_FORM[0], 0)
        and shares.get(name_key(symbol), 1) >= _KEPT_SYMBOL
    }
    doubtful |= symbols | {s for s in short_forms if not is_defined_so(s, *_SURE_SHORT_FORM)}
    doubtful -= {name for name in names.kinds["headings"] if _is_symbol(name) and len(name) > 5}
    own_heads = kept.intersection(last_words, names.kinds["variants"])
    doubtful |= {word for word in own_heads if alone.get(name_key(word), 0) < _SURE_WORD}
    eponyms = _eponyms(d.text for d in texts)
    misread = _misread(symbols | short_forms | eponyms, texts)
    kinds = {kind: (kept | symbols).intersection(own) for kind, own in names.kinds.items()}
    kinds |= {"short forms": short_forms, "eponyms": eponyms}
    found = {kind: sorted(own - misread) for kind, own in kinds.items()}
    are_sure = {
        word: word.endswith(_LEARNED)
        and name_key(word) not in unmarked
        and (of_patients >= _OF_PATIENTS or alone.get(name_key(word), 0) >= _HEAD_ALONE)
        for word, of_patients in sorted(adjectives.items())
    }
    return Names(found, sorted(doubtful - misread), defined, are_sure).write(output)


def _said_of_patients(adjectives: Container[str], texts: Sequence[Document]) -> dict[str, float]:
    """Those that ever are, each with the share of its uses that are."""
    said = Counter(
        word_key(d.text[a:b]) for d in texts for a, b in said_of_patients(d.text, adjectives)
    )
    uses = Counter[str]()
    for word, count in Counter(w for d in texts for w in WORD.findall(d.text.lower())).items():
        uses[word_key(word)] += count
    return {word: count / uses[word] for word, count in said.items()}


def _is_symbol(name: str) -> bool:
    return bool(SYMBOL.fullmatch(name)) and (name.isupper() or len(name) < 8)


def _misread(names: set[str], texts: Sequence[Document]) -> set[str]:
    """Those that a lexicon, blind to case and plurals, would see in a word: "MetS" in "met"."""
    uses = Counter(word for d in texts[::5] for word in re.findall(r"\w+", d.text))
    plain = Counter[str | None]()
    for word in filter(str.islower, uses):
        plain[match_key(word)] += uses[word]
    words = {name: name.removesuffix("'s") for name in names}
    return {name for name, word in words.items() if plain[match_key(word)] > 2 * uses[word] + 2}


def _shares_found(
    names: list[str], texts: Sequence[Document], judge: Tagger
) -> list[dict[Key, float]]:
    """For each name in use, the share of some uses that the judge finds; and exactly."""
    uses, found, exact = Counter[Key](), Counter[Key](), Counter[Key]()
    passages, places = [], []
    for document, spans in zip(texts, listed_spans(Lexicon.of(names), texts)):
        for key, (start, end) in {name_key(document.text[a:b]): (a, b) for a, b in spans}.items():
            if uses[key] < _SAMPLED_USES:
                uses[key] += 1
                first = max(start - _CONTEXT, 0)
                passages.append(document.text[first : end + _CONTEXT])
                places.append((key, start - first, end - first))
    for (key, start, end), mentions in zip(places, judge.tag_texts(passages)):
        found[key] += any(m.start < end and start < m.end for m in mentions)
        exact[key] += any((m.start, m.end) == (start, end) for m in mentions)
    common = [key for key, count in uses.items() if count >= _FEWEST_USES]
    return [{key: own[key] / uses[key] for key in common} for own in (found, exact)]


def _seldom_marked(names: set[str], gold: Sequence[Document]) -> set[Key]:
    """The names that the annotators mostly passed over: "tumorigenesis"."""
    uses, marked = Counter[Key](), Counter[Key]()
    for document, spans in zip(gold, listed_spans(Lexicon.of(names), gold)):
        for start, end in spans:
            uses[key := name_key(document.text[start:end])] += 1
            marked[key] += any(m.start < end and start < m.end for m in document.mentions)
    return {key for key, n in uses.items() if n >= _FEWEST_USES and marked[key] < _SURE_MARKED * n}


def _definitions(texts: Iterable[Document], known: set[Key]) -> dict[str, tuple[int, int]]:
    known = known | {("syndrome",), ("disorder",)}
    defined, as_disease = Counter[str](), Counter[str]()
    for own in definitions(texts):
        defined.update(own.keys())
        as_disease.update(short for short, long in own.items() if _is_disease(long, known))
    return {short: (as_disease[short], count) for short, count in defined.items()}


def _is_disease(phrase: str, known: set[Key]) -> bool:
    """Whether a known name is the phrase's head: its end, or the end of what precedes "with"."""
    if (key := name_key(phrase)) in known:
        return True
    head = key[: key.index("with")] if "with" in key else key
    if INSTITUTION.search(phrase) or {"of", "for", "in", "on", "against"} & set(head):
        return False
    return any(head[k:] in known for k in range(len(head)) if len(head[-1]) > 3)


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
        if as_disease[name] >= max(_EPONYM_SHARE * count, _FEWEST_EPONYMS)
    }
