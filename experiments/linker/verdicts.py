"""A second look at the unlisted wordings that the text often uses. The results are model-labelled.

Where the convention, MeSH's longer names or the text's own definitions give a wording another link
than the ranker does, it becomes a known name.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import permutations

from experiments.linker.convention import Convention, Settled
from experiments.linker.listed import DESCRIPTOR, is_short, listed_names
from experiments.linker.literature import Literature
from experiments.linker.witness import Witness
from rnnner.concepts.names import DESIGNATOR, VAGUE, Stems, word_kind
from rnnner.linking.coordination import readings
from rnnner.linking.known import LISTED
from rnnner.linking.model import LinkerModel
from rnnner.linking.wordings import Wordings, searchable

_COMMON = 3  # passages
_AGREEING = 0.8  # the share of a name's uses that must be written out alike
_INFERRED = 0.8  # the score of such a name, or of one that is linked by analogy
_LIKELY = 0.5  # a link that scores less must be borne out by the text
_PHRASE = re.compile(r"[\w-]+( [\w-]+)+")
_SPECIES = re.compile(r"\b([A-Z])(\.|[a-z]{4,}) ([a-z]{4,})")


def common_wordings(literature: Literature) -> dict[Stems, str]:
    """Each as it is most often written. Short forms and coordinations have their own rules."""
    uses = Counter(wording for wording, _ in {m[1:] for m in literature.mentions})
    counts, texts = Counter[Stems](), dict[Stems, str]()
    for text in sorted(filter(_is_one_name, uses), key=lambda text: (-uses[text], text)):
        counts[words := searchable(text)] += uses[text]
        texts.setdefault(words, text)
    return {words: text for words, text in texts.items() if words and counts[words] >= _COMMON}


def by_convention(
    common: Mapping[Stems, str], model: LinkerModel, convention: Convention, witness: Witness
) -> Iterator[tuple[Stems, Settled]]:
    """The ranker's choice is held to the rules that the corpora's labels are held to."""
    wordings, texts = Wordings(model), list(common.values())
    choices = wordings.links(texts), wordings.endings(texts)
    for words, text in common.items():
        links = (own[text] for own in choices)
        votes = ((convention.vote(text, frozenset(model.rows(k))), score) for k, score in links)
        allowed = (
            Settled(rows, score)
            for rows, score in votes
            if rows is not None and (score >= _LIKELY or not witness.doubts(words, rows))
        )
        yield words, convention.restated(words) or next(allowed, Settled(frozenset(), 0))


def by_analogy(convention: Convention) -> Iterator[tuple[Stems, Settled]]:
    """Words that stand for a heading's name within the names of several of its subtypes.

    MeSH lists "surgical blood loss" beside "surgical hemorrhage", so "blood loss" is Hemorrhage.
    A vague word stands for none: most "abnormalities" are not congenital.
    """
    names = [n for n in listed_names() if n.source == DESCRIPTOR and not n.is_short]
    headings, synonyms = {frozenset(n.words): n.row for n in names}, defaultdict(set)
    for name in names:
        synonyms[name.row].add(frozenset(name.words))
    shown_by: defaultdict[Stems, defaultdict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    for row, own in synonyms.items():
        above = convention.vocabulary.ancestor_rows(row)
        for one, other in permutations(own, 2):
            if one & other and (heading := headings.get(other - one, -1)) in above:
                shown_by[tuple(sorted(one - other))][heading].add(row)
    for words, subtypes in shown_by.items():
        count, heading = max((len(rows), heading) for heading, rows in subtypes.items())
        is_shown = count >= max(2, _AGREEING * sum(map(len, subtypes.values())))
        if is_shown and not VAGUE.issuperset(words):
            yield words, Settled(frozenset([heading]), _INFERRED)


def as_written_out(literature: Literature, model: LinkerModel) -> Iterator[tuple[Stems, Settled]]:
    """ "HCV infection" gets the link that it has where "HCV" is defined, if that is always one."""
    wordings = Wordings(model)
    pairs = [(m.name, m.wording) for m in set(literature.mentions) if m.name != m.wording]
    # "Coronavirus disease" is nearly always defined as COVID-19, which is a listed name.
    defined = [(d.long, d.short) for d in literature.definitions if not d.short.isalpha()]
    listed = wordings.links([short for _, short in defined])
    pairs += [(long, short) for long, short in defined if listed[short].score >= LISTED]
    pairs = [pair for pair in pairs if _PHRASE.fullmatch(pair[0]) and _is_one_name(pair[0])]
    pairs += _with_genus_in_full(Counter(m.name for m in literature.mentions))
    links = wordings.links([wording for _, wording in pairs])
    votes: defaultdict[Stems, Counter[tuple[int, ...]]] = defaultdict(Counter)
    for name, wording in pairs:
        votes[searchable(name)][links[wording].labels] += 1
    for words, own in votes.items():
        labels, count = max(own.items(), key=lambda item: item[::-1])
        is_phrase = sum(word_kind(word) != DESIGNATOR for word in words) > 1
        if is_phrase and len(labels) == 1 and count >= max(_COMMON, _AGREEING * own.total()):
            yield words, Settled(frozenset(model.rows(labels)), _INFERRED)


def _with_genus_in_full(names: Counter[str]) -> Iterator[tuple[str, str]]:
    """ "H. pylori infection" and "Helicobacter pylori infection", once for each use."""
    species = [match for name, _ in names.most_common() if (match := _SPECIES.search(name))]
    genera = {(m[1], m[3]): m[0] for m in reversed(species) if m[2] != "."}
    for match in species:
        if match[2] == "." and (full := genera.get((match[1], match[3]))):
            yield from [(match.string, match.string.replace(match[0], full))] * names[match.string]


def _is_one_name(text: str) -> bool:
    return not is_short(text) and not readings(text)
