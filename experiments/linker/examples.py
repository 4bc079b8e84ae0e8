"""The rankers' training examples. Each name is looked up in an index that has not seen it.

The abstracts are dealt into folds. A fold's index holds the other folds' mentions, and lacks a
sample of synonyms, so the ranker meets new names as often as it will in use. Its examples are:

    the fold's mentions                what the corpora's annotators chose
    the synonyms left out              rare diseases, which the corpora hardly name
    names that are in the index        a concept's own name links to it, also outside MeSH, and
                                       also where an older corpus chose a broader concept
    the mentions again, as if from     a name that is now a MeSH heading, or a term of a concept
      today's literature                 that is newer than the corpora, links to that concept
    chemicals and genes                names that fit nothing
    the mentions again, in a bare      a user's vocabulary, with no counts and many gaps
      part of the vocabulary
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from experiments.linker.translations import learn_glossary
from experiments.linker.usage import Rows, Usage, current_concepts, with_usage
from experiments.linker.vectors import tuned
from rnnner.concepts.names import Stems
from rnnner.linking.glossary import Glossary
from rnnner.linking.index import NAME_FACTS, Index, build_index
from rnnner.linking.model import choices_for, searchable
from rnnner.linking.ragged import owners_of
from rnnner.linking.ranker import NONE, Choices
from rnnner.linking.vocabulary import Listing

Array = np.ndarray
Entry = tuple[int, Stems]
FOLDS = 6
_SYNONYMS, _OWN_NAMES, _OTHER_NAMES = 1200, 400, 300  # of each fold
_BARE_SHARES = 1.0, 0.5, 0.1  # of the concepts, in turn


class Question(NamedTuple):
    words: Stems
    rows: Rows  # the answer
    weight: float


class Page(NamedTuple):
    """Names that are linked together: an abstract's, or one alone."""

    questions: list[Question]
    text: str
    kind: str


@dataclass(frozen=True)
class Examples:
    """The pages that were looked up in one index."""

    fold: int
    pages: list[Page]
    index: Index
    choices: Choices
    labels: Array  # of each candidate
    answers: Array  # each question's label, or NONE

    @property
    def gold(self) -> Array:
        """Each question's right candidate, or NONE."""
        starts = self.choices.starts
        owners = owners_of(starts)
        right = np.flatnonzero(self.labels == self.answers[owners])
        gold = np.full(len(self.answers), NONE)
        gold[owners[right]] = right - starts[owners[right]]
        return gold


def fold_of(usage: Usage) -> int:
    return zlib.crc32(usage.id.encode()) % FOLDS


def left_out_synonyms(vocabulary: Listing, rng: np.random.Generator) -> list[Entry]:
    """The synonyms that the folds ask about. Nothing else may learn from them first."""
    synonyms = [e for e, facts in vocabulary.names.items() if not facts[0]]
    return sample(synonyms, FOLDS * _SYNONYMS, rng)


def without(vocabulary: Listing, entries: Iterable[Entry]) -> Listing:
    gone = set(entries)
    return vocabulary._replace(names={e: f for e, f in vocabulary.names.items() if e not in gone})


def examples(
    vocabulary: Listing,
    usages: Sequence[Usage],
    synonyms: list[Entry],
    vectors: Array,
    rng: np.random.Generator,
) -> Iterator[Examples]:
    owners = Counter(words for _, words in vocabulary.names)
    own_names = [entry for entry in vocabulary.names if owners[entry[1]] == 1]
    current = current_concepts(vocabulary)
    for fold in range(FOLDS):
        inside = [fold_of(usage) == fold for usage in usages]
        mentions = [_page(usage) for usage, held in zip(usages, inside) if held]
        used = {question.words for page in mentions for question in page.questions}
        left_out = [entry for entry in synonyms[fold::FOLDS] if entry[1] not in used]
        listed = without(vocabulary, left_out)
        others = (usage for usage, held in zip(usages, inside) if not held)
        listing = with_usage(listed, others)
        glossary = learn_glossary(listing.names, tuned(vectors, listing, rng))

        not_diseases = {n: None for u, held in zip(usages, inside) if held for n in u.other_names}
        strays = [searchable(name) for name in sample(list(not_diseases), _OTHER_NAMES, rng)]
        alone = [_alone(words, [label], 0.2, "synonym") for label, words in left_out]
        alone += [_alone(w, [k], 0.5, "own name") for k, w in sample(own_names, _OWN_NAMES, rng)]
        alone += [
            _alone(w, [k], 0.3, "headed") for k, w in sample(_disputed(listing), _OWN_NAMES, rng)
        ]
        alone += [_alone(words, [], 0.3, "stray") for words in strays if words not in used]
        today = [_as_today(page, current) for page in mentions]
        yield _look_up(fold, mentions + today + alone, listing, glossary)

        bare = _bare(listed, _BARE_SHARES[fold % len(_BARE_SHARES)], rng)
        yield _look_up(fold, [_lighter(page) for page in mentions + alone[::2]], bare, glossary)


def _disputed(listing: Listing) -> list[Entry]:
    """The headings of MeSH's descriptors that the corpora also use, for whichever concept."""
    first_use = NAME_FACTS.index("ncbi")
    used = {words for (_, words), facts in listing.names.items() if any(facts[first_use:])}
    return [
        e
        for e, facts in listing.names.items()
        if facts[0] and e[1] in used and listing.facts[e[0], 0]
    ]


def _as_today(page: Page, current: dict[Stems, Rows]) -> Page:
    questions = []
    for words, then, weight in page.questions:
        now = current.get(words, then)
        questions.append(Question(words, now, 0.3 * weight if now == then else weight))
    return Page(questions, "", "today")


def sample(items: list, count: int, rng: np.random.Generator) -> list:
    return [items[k] for k in rng.permutation(len(items))[:count]]


def _page(usage: Usage) -> Page:
    """A name weighs as the root of its count, since repeats in one abstract say little more."""
    questions = [
        Question(words, answers.most_common(1)[0][0], answers.total() ** 0.5)
        for words, answers in usage.names.items()
    ]
    return Page(questions, usage.text, f"corpus {usage.corpus}")


def _alone(words: Stems, rows: list[int], weight: float, kind: str) -> Page:
    return Page([Question(words, frozenset(rows), weight)], "", kind)


def _lighter(page: Page) -> Page:
    questions = [question._replace(weight=question.weight / 4) for question in page.questions]
    return Page(questions, page.text, "bare")


def _bare(vocabulary: Listing, share: float, rng: np.random.Generator) -> Listing:
    """A share of MeSH's concepts, knowing no more of them than a user's file would say."""
    in_mesh = np.asarray(vocabulary.facts[:, :2].any(axis=1))
    kept = (in_mesh & (rng.random(len(in_mesh)) < share)).tolist()
    blank = [0] * (len(NAME_FACTS) - 2)
    names = {e: [facts[0], 1, *blank] for e, facts in vocabulary.names.items() if kept[e[0]]}
    parents = [[k for k in own if kept[k]] for own in vocabulary.parents]
    return Listing(vocabulary.labels, names, np.zeros_like(vocabulary.facts), parents)


def _look_up(fold: int, pages: list[Page], listing: Listing, glossary: Glossary) -> Examples:
    index = build_index(listing.names, listing.facts, listing.parents, glossary)
    questions = [question for page in pages for question in page.questions]
    choices, labels = choices_for([question.words for question in questions], index, glossary)
    concepts = len(listing.labels.lines)
    sets = {frozenset(rows): concepts + k for k, rows in enumerate(listing.labels.sets)}
    answers = [min(q.rows) if len(q.rows) == 1 else sets.get(q.rows, NONE) for q in questions]
    return Examples(fold, pages, index, choices, labels, np.array(answers))
