"""Two annotators' mentions of one text, parted into what they agree on and where they differ."""

from collections import defaultdict

from rnnner.concepts.ids import concept_ids
from rnnner.pages.annotation.key import Record
from rnnner.text.document import Mention


def compared(first: Record, second: Record) -> Record:
    """The first's record with only the agreed mentions, and with `differences`.

    A difference is a run of overlapping mentions that only one has. Its `sides` hold the first's
    and the second's.
    """
    waiting = defaultdict(list)
    for mention in second["mentions"]:
        waiting[_claim(mention)].append(mention)
    agreed, disputed = [], []
    for mention in first["mentions"]:
        rivals = waiting[_claim(mention)]
        if twin := next((rival for rival in rivals if _compatible(mention, rival)), None):
            rivals.remove(twin)
            agreed.append(_merged(mention, twin))
        else:
            disputed.append((0, mention))
    disputed += [(1, mention) for rivals in waiting.values() for mention in rivals]
    return {**first, "mentions": agreed, "differences": _runs(disputed)}


def _claim(mention: Record) -> tuple[object, ...]:
    fragments = tuple(map(tuple, mention.get("fragments", ())))
    return mention["start"], mention["end"], fragments, mention["type"]


def _compatible(one: Record, other: Record) -> bool:
    """An annotator who gave no concept or assertion does not dispute the other's."""
    both = zip(_judgements(one), _judgements(other))
    return all(ours == theirs for ours, theirs in both if ours and theirs)


def _merged(ours: Record, theirs: Record) -> Record:
    """The first's fields, and what only the second gives. A corpus's -1 gives way to a concept."""
    merged = theirs | ours
    if not _judgements(ours)[0] and _judgements(theirs)[0]:
        merged["concept"] = theirs["concept"]
    return merged


def _judgements(mention: Record) -> tuple[frozenset[str], str | None]:
    """Its concepts, however they are spelled and ordered, and its assertion."""
    ids = concept_ids(Mention(0, 0, "", "", concept=mention.get("concept")))
    return ids, mention.get("assertion")


def _runs(disputed: list[tuple[int, Record]]) -> list[Record]:
    runs: list[Record] = []
    for side, mention in sorted(disputed, key=lambda pair: (pair[1]["start"], pair[1]["end"])):
        if not runs or runs[-1]["end"] <= mention["start"]:
            runs.append({"start": mention["start"], "end": mention["end"], "sides": ([], [])})
        runs[-1]["end"] = max(runs[-1]["end"], mention["end"])
        runs[-1]["sides"][side].append(mention)
    return runs
