"""Learning the senses of short forms from the definitions in the unlabelled text.

The ranker's examples are those definitions again, each with its long form struck out, and asked of
a table that was made without them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from experiments.linker.listed import Name, is_short
from experiments.linker.literature import Defined, Literature
from experiments.linker.usage import ShortUsage
from rnnner.concepts.names import spelling, words_of
from rnnner.linking.known import text_key
from rnnner.linking.linker import Linker
from rnnner.linking.ranker import NONE, Choices
from rnnner.linking.search.ragged import ragged, starts_of
from rnnner.linking.senses import (
    NO_DISEASE,
    WEIGHT_SCALE,
    WORDS,
    SenseFacts,
    Senses,
    Use,
    bare_form,
    describe,
    word_number,
)
from rnnner.linking.short_forms import initials_of

Array = np.ndarray
Sense = int | str  # a concept's row, or the stems of a long form that is no disease
_OTHERS = ""  # the rarer of those, together
_MOST_DISEASES, _MOST_OTHERS, _MOST_INITIALS = 10, 3, 5
_PROFILE_WORDS, _PROFILE_PASSAGES = 48, 300
_FOLDS, _ASKED = 5, 2
_LESSONS = 4  # at most, for one sense of one short form
_OTHERS_WEIGHT = 0.06  # the tagger has already passed over most short forms that are no disease
_BREAKS_NAME = re.compile(r"\b(non|anti|no|for|against|without|on|in|to|of|free)\b")


class Evidence(NamedTuple):
    literature: Literature
    definitions: list[tuple[Defined, Sense]]
    used: Sequence[ShortUsage]
    listed: set[tuple[str, int]]
    initials: set[tuple[str, int]]
    named: list[list[int]]  # the concepts of each passage
    words: csr_array  # [passages, WORDS]: 1 where the passage has the word


def evidence_of(
    literature: Literature,
    names: Sequence[Name],
    used: Sequence[ShortUsage],
    linker: Linker,
    heading: Callable[[int], int],
) -> Evidence:
    """The linker need know no senses yet."""
    senses = _senses_of(list({own.long for own in literature.definitions}), linker)
    definitions = [(own, senses[own.long]) for own in literature.definitions]
    links = linker.wordings.known(literature.spellings)
    rows = [link.labels[0] if link else NONE for link in links]
    named: list[list[int]] = [[] for _ in literature.starts[1:]]
    for passage, k in literature.named.tolist():
        if 0 <= rows[k] < len(linker.vocabulary):
            named[passage].append(rows[k])
    counts = np.bincount(literature.named[:, 1], minlength=len(rows)).tolist()
    initials = {
        (letters.upper(), row)
        for name, row, count in zip(literature.spellings, rows, counts)
        for letters in (initials_of(name) if count > 1 and row != NONE else ())
        if len(letters) < 7 and row < len(linker.vocabulary)
    }
    listed = {(bare_form(name.text), heading(name.row)) for name in names if is_short(name.text)}
    ones = np.ones(len(literature.words), np.float32)
    words = csr_array(
        (ones, literature.words.copy(), literature.starts.copy()), (len(named), WORDS)
    )
    words.sum_duplicates()
    words.data[:] = words.indices != 0
    return Evidence(literature, definitions, used, listed, initials, named, words)


def _senses_of(long_forms: list[str], linker: Linker) -> dict[str, Sense]:
    """A long form is a disease if it ends with a known name, or is a virus that gives one."""
    endings = {long: _endings(long) for long in long_forms}
    asked = list({ending for own in endings.values() for ending in own})
    known = {
        ending
        for ending, link in zip(asked, linker.wordings.known(asked))
        if link and link.labels and ending not in ("disease", "diseases", "syndrome", "syndromes")
    }
    links = linker.wordings.links(
        [long for long in long_forms if not known.isdisjoint(endings[long])]
    )
    senses: dict[str, Sense] = {long: " ".join(words_of(long)) for long in long_forms}
    for long, (labels, score) in links.items():
        if score > 0.5 and len(rows := linker.model.rows(labels)) == 1:
            senses[long] = rows[0]
    return senses


def _endings(long: str) -> list[str]:
    words = spelling(long).split()
    if words and words[-1].endswith("virus"):
        return [f"{long} infection"]
    starts = (k for k in range(len(words)) if not _BREAKS_NAME.search(" ".join(words[:k])))
    return [long, *(" ".join(words[k:]) for k in starts if k and len(words[-1]) > 3)]


def counted(evidence: Evidence, fold: int | None = None) -> dict[str, dict[Sense, SenseFacts]]:
    """The senses of each short form that may be a disease, without the fold's evidence."""
    counts: defaultdict[str, defaultdict[Sense, Counter[str]]]
    counts = defaultdict(lambda: defaultdict(Counter))

    def count(short: str, sense: Sense, fact: str) -> None:
        for form in {short, short.upper()}:
            counts[form][sense][fact] += 1

    for own, sense in evidence.definitions:
        if _fold_of(own.passage) != fold:
            count(bare_form(own.short), sense, "defined")
    for k, usage in enumerate(evidence.used):
        if k % _FOLDS != fold:
            count(bare_form(usage.short), usage.row, "used")
    for fact in "listed", "initials":
        for short, row in sorted(getattr(evidence, fact)):
            count(short, row, fact)
    passages = Counter(row for own in evidence.named for row in own)
    table = {short: _commonest(own, passages) for short, own in counts.items() if len(short) > 1}

    def is_kept(short: str) -> bool:
        """A rare mixed case, such as "Copd", is left to the capitals."""
        seen = sum(facts.defined + facts.used for facts in table[short].values())
        has_disease = any(isinstance(sense, int) for sense in table[short.upper()])
        return has_disease and (short == short.upper() or seen >= 5)

    return {short: own for short, own in table.items() if is_kept(short)}


def _commonest(senses: dict[Sense, Counter[str]], passages: Counter) -> dict[Sense, SenseFacts]:
    facts = {
        sense: SenseFacts(**own, passages=round(passages[sense] ** 0.5))
        for sense, own in senses.items()
    }
    ranked = sorted(facts, key=lambda s: (-facts[s].defined - facts[s].used, -facts[s].passages))
    diseases = [sense for sense in ranked if isinstance(sense, int)]
    attested = [sense for sense in diseases if any(facts[sense][:3])]
    guessed = [sense for sense in diseases if sense not in attested]
    others = [sense for sense in ranked if isinstance(sense, str)]
    common = [sense for sense in others if facts[sense].defined > 2][:_MOST_OTHERS]
    chosen: list[Sense] = [*attested[:_MOST_DISEASES], *guessed[:_MOST_INITIALS], *common]
    kept = {sense: facts[sense] for sense in chosen}
    if rest := sum(facts[sense].defined for sense in others if sense not in common):
        kept[_OTHERS] = SenseFacts(defined=rest)
    return kept


def senses_of(evidence: Evidence, fold: int | None = None) -> tuple[Senses, list[Sense]]:
    """The table, and what each of its senses is."""
    table = counted(evidence, fold)
    shorts = sorted(table, key=text_key)
    every = [sense for short in shorts for sense in table[short]]
    profiles = {sense: k for k, sense in enumerate(dict.fromkeys(every))}
    senses = Senses(
        np.array(list(map(text_key, shorts)), np.int64),
        starts_of([len(table[short]) for short in shorts]),
        np.array([sense if isinstance(sense, int) else NO_DISEASE for sense in every], np.int32),
        _in_bytes(
            np.array([facts for short in shorts for facts in table[short].values()]), table, shorts
        ),
        np.array([profiles[sense] for sense in every], np.int32),
        *_profiles(evidence, profiles, fold),
    )
    return senses, every


def _in_bytes(facts: Array, table: dict, shorts: list[str]) -> Array:
    """A short form's counts of definitions are scaled down together, to keep their shares."""
    starts = starts_of([len(table[short]) for short in shorts])
    most = np.maximum.reduceat(facts[:, 0], starts[:-1]).repeat(np.diff(starts))
    facts[:, 0] = np.ceil(facts[:, 0] * 255 / np.maximum(most, 255))
    return facts.clip(max=255).astype(np.uint8)


def _profiles(evidence: Evidence, rows: dict[Sense, int], fold: int | None) -> tuple[Array, ...]:
    """The words with the greatest p log(p / q), for p near the sense and q anywhere."""
    members: list[set[int]] = [set() for _ in rows]
    places = [(own.passage, sense) for own, sense in evidence.definitions]
    places += [(passage, row) for passage, own in enumerate(evidence.named) for row in own]
    for passage, sense in places:
        if sense in rows and sense != _OTHERS and _fold_of(passage) != fold:
            members[rows[sense]].add(passage)
    chosen = [sorted(own)[:: 1 + len(own) // _PROFILE_PASSAGES] for own in members]
    starts, passages = ragged(chosen)
    shape = len(chosen), evidence.words.shape[0]
    counts = (
        csr_array((np.ones(len(passages), np.float32), passages, starts), shape) @ evidence.words
    )
    anywhere = (evidence.words.sum(axis=0) + 20) / shape[1]
    words, weights = [], []
    for sense, k in rows.items():
        own = slice(counts.indptr[k], counts.indptr[k + 1])
        recurs = counts.data[own] > 1
        numbers, near = counts.indices[own][recurs], counts.data[own][recurs] / (len(chosen[k]) + 3)
        ratios = np.log(near / anywhere[numbers]).clip(0, 6)
        size = min(_PROFILE_WORDS // (1 + isinstance(sense, str)), 6 * len(chosen[k]))
        best = np.argsort(-near * ratios, kind="stable")[:size]
        best = best[np.argsort(numbers[best])]
        words.append(numbers[best])
        weights.append((ratios[best] * WEIGHT_SCALE).round())
    flat = np.concatenate(words).astype(np.int32), np.concatenate(weights).astype(np.uint8)
    return starts_of(list(map(len, words))), *flat


def _fold_of(passage: int) -> int:
    return passage // 16 % _FOLDS  # neighbours are often of one document


def sense_lessons(evidence: Evidence, linker: Linker) -> list[tuple[Choices, Array, Array]]:
    """The choices, the gold and the weights. A common sense weighs as the root of its count."""
    above, lessons = cache(linker.vocabulary.ancestor_rows), []
    for fold in range(_ASKED):
        senses, every = senses_of(evidence, fold)
        groups = defaultdict(list)
        for own, sense in evidence.definitions:
            if _fold_of(own.passage) == fold:
                groups[own.short, sense].append(own)
        asked = []
        for (short, sense), group in groups.items():
            if (row := senses.row(short)) is not None:
                some = group[:: 1 + (len(group) - 1) // _LESSONS]
                weight = (
                    len(group) ** 0.5
                    / len(some)
                    * (1 if isinstance(sense, int) else _OTHERS_WEIGHT)
                )
                asked += [(_undefined(own, sense, row, evidence), sense, weight) for own in some]
        for usage in evidence.used[fold::_FOLDS]:
            if (row := senses.row(usage.short)) is not None:
                use = Use(row, len(bare_form(usage.short)), usage.words, usage.named)
                asked.append((use, usage.row, 1.0))
        gold = []
        for use, sense, _ in asked:
            offered = every[senses.starts[use.row] : senses.starts[use.row + 1]]
            sense = _OTHERS if isinstance(sense, str) and sense not in offered else sense
            gold.append(offered.index(sense) if sense in offered else NONE)
        choices, _ = describe([use for use, _, _ in asked], senses, above)
        lessons.append((choices, np.array(gold), np.array([w for *_, w in asked], np.float32)))
    return lessons


def _undefined(own: Defined, sense: Sense, row: int, evidence: Evidence) -> Use:
    """The passage as it would be if it never spelt the short form out."""
    starts = evidence.literature.starts
    words = evidence.literature.words[starts[own.passage] : starts[own.passage + 1]].copy()
    long = {word_number(word) for word in spelling(own.long).split()} - {0}
    places = [np.flatnonzero(words == word) for word in long]
    for at in places:
        words[at[: min(map(len, places))]] = 0
    named = list(evidence.named[own.passage])
    if sense in named:  # once for each spelling, so a synonym stays
        named.remove(sense)
    return Use(row, len(bare_form(own.short)), words, set(named))


def plain_short_forms(evidence: Evidence) -> dict[str, int]:
    """Those that nearly always mean one disease, and so may stand in a longer name."""
    found = {}
    for short, senses in counted(evidence).items():
        seen = {s: own.defined + own.used + own.listed for s, own in senses.items()}
        best = max(seen, key=seen.__getitem__)
        is_sure = seen[best] > (0.7 if seen[best] > 2 or not short.isalpha() else 1) * sum(
            seen.values()
        )
        if isinstance(best, int) and is_sure and short == short.upper():
            found[short] = best
    return found
