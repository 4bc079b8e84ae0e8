"""Ordinary slips in a file of corrections, which would spoil the model that learns from it."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from rnnner.errors import RnnnerError
from rnnner.model.config import MOST_CORRECTED_DOCUMENTS
from rnnner.model.tagger import Tagger
from rnnner.text.document import Document, Mention
from rnnner.text.highlight import PAPER_COLOURS

_FINISHED = "checked", "tagged"  # the states in which no mention means that there is none
_SURE = 0.8  # a mention that the model finds with a lower score is evidence of nothing
_REPEATS = 3  # documents without mentions that share a name, for that to be their lesson
_FEWEST_OF_A_TYPE, _LEAST_SHARE_OF_A_TYPE = 20, 0.2  # a new type needs one or the other
_FEWEST_NAMES, _LEAST_SHARE_MARKED = 20, 0.4  # of the distinct names that the model finds

log = logging.getLogger("rnnner")


def known_labels(labels: Counter[str], known: Collection[str], is_corpus: bool) -> dict[str, str]:
    """The model's own type for each label that is another way to write one.

    The annotation page always offers the NCBI corpus's four categories. A few of them among many
    `Disease`s are diseases too, to a model that does not tell them apart.
    """
    by_key = {_label_key(name): name for name in known}
    unknown = [label for label in labels if label not in known]
    renamed = {label: by_key[key] for label in unknown if (key := _label_key(label)) in by_key}
    categories = [label for label in unknown if label in PAPER_COLOURS and label not in renamed]
    diseases = sum(n for label, n in labels.items() if renamed.get(label, label) == "Disease")
    if "Disease" in known and not is_corpus and diseases > sum(labels[c] for c in categories):
        renamed |= dict.fromkeys(categories, "Disease")
    for label, own in renamed.items():
        log.info("read the label %s as the model's %s; mentions: %d", label, own, labels[label])
    return renamed


def _label_key(label: str) -> str:
    return re.sub(r"[\W_]+", "", label).casefold().removesuffix("s")


def relabelled(documents: Sequence[Document], labels: dict[str, str]) -> list[Document]:
    def renamed(mention: Mention) -> Mention:
        return replace(mention, type=labels.get(mention.type, mention.type))

    return [
        replace(d, mentions=tuple(map(renamed, d.mentions))) if labels else d for d in documents
    ]


def annotated(documents: list[Document]) -> list[Document]:
    """Leave out an annotation tool's untouched rows, which would teach that nothing is a name."""
    if textless := next((d for d in documents if d.state == "textless"), None):
        raise RnnnerError(
            f"document {textless.id}: a table of mentions has no text to learn from; "
            "use the documents, as JSONL or PubTator"
        )
    untouched = [d for d in documents if d.state == "unannotated" and not d.mentions]
    return _without(untouched, documents, "the annotation tool has no work for them")


def without_overlooked(
    documents: list[Document], types: Collection[str], model: Tagger
) -> list[Document]:
    """Leave out the documents that seem unannotated, although their file does not say so.

    Such a document has no mentions and is not checked, yet the model finds some of `types` in it,
    and nothing else in the file says that those names are mistakes.
    """
    done = [d for d in documents if d.mentions or d.state in _FINISHED]
    empty = [d for d in documents if not d.mentions and d.state not in _FINISHED]
    if not empty or set(types).isdisjoint(model.types):
        return documents

    def names_found(part: list[Document]) -> list[set[str]]:
        tagged = model.tag_documents(part, _SURE)
        return [{m.text.lower() for m in d.mentions if m.type in types} for d in tagged]

    is_corpus = len(done) > MOST_CORRECTED_DOCUMENTS
    marked = {m.text.lower() for d in done for m in d.mentions}
    rejected = set() if is_corpus else set().union(*names_found(done)) - marked
    suspects = [(d, left) for d, own in zip(empty, names_found(empty)) if (left := own - rejected)]
    if is_corpus and len(suspects) < len(empty) / 5:  # the model's own mistakes explain so few
        return documents
    uses = Counter(name for _, names in suspects for name in names)
    if all(n >= _REPEATS and name not in marked for name, n in uses.items()):
        return documents
    cause = f"they have no mentions, but the model finds some, such as {min(suspects[0][1])!r}"
    return _without([document for document, _ in suspects], documents, cause)


def _without(unwanted: list[Document], documents: list[Document], cause: str) -> list[Document]:
    if unwanted:
        log.warning(
            "left out %d of %d documents as not yet annotated (the first is %s): %s. To learn "
            'from one, save it in the annotation page, or give it "checked": true in JSONL',
            *(len(unwanted), len(documents), unwanted[0].id, cause),
        )
    left_out = set(map(id, unwanted))
    return [document for document in documents if id(document) not in left_out]


def refuse_doubtful_types(documents: list[Document], model: Tagger) -> None:
    """A new type makes the whole network learn, and forget. It must be meant."""
    counts = Counter(m.type for d in documents for m in d.mentions)
    new = sorted(counts.keys() - set(model.types))
    if not new:
        return
    found = Counter[str]()  # how many of each type the model finds as one of its own
    for document, tagged in zip(documents, model.tag_documents(documents)):
        spans = {(m.start, m.end) for m in tagged.mentions}
        found.update(m.type for m in document.mentions if (m.start, m.end) in spans)
    for name in new:
        if counts[name] < min(_FEWEST_OF_A_TYPE, _LEAST_SHARE_OF_A_TYPE * counts.total()):
            cause = f"only {counts[name]} of the {counts.total()} mentions, too few to learn"
        elif found[name] > counts[name] / 2:
            cause = f"the model finds {found[name]} of its {counts[name]} mentions already"
        else:
            continue
        raise unknown_type(name, cause, documents, model)


def unknown_type(name: str, cause: str, documents: list[Document], model: Tagger) -> RnnnerError:
    id, text = next((d.id, m.text) for d in documents for m in d.mentions if m.type == name)
    kept = sorted({m.type for d in documents for m in d.mentions} & set(model.types))
    remedies = [
        f"Relabel it as {' or '.join(model.types[:8])}",
        "count every type as Disease with --untyped" if "Disease" in model.types else "",
        f"leave it out with --types {','.join(kept)}" if kept else "",
        "or train the whole network, which forgets, with --recipe modern",
    ]
    return RnnnerError(
        f"document {id}: {text!r} has the type {name}, which the model lacks ({cause}). "
        + ", ".join(filter(None, remedies))
    )


def refuse_partial_annotation(documents: list[Document], model: Tagger) -> None:
    """Marking only the mentions that were wrong would teach that the right ones are none."""
    marked: dict[str, bool] = {}  # for each name that the model finds, whether it ever is
    types = {m.type for d in documents for m in d.mentions}
    for document, tagged in zip(documents, model.tag_documents(documents, _SURE)):
        covered = {at for m in document.mentions for at in range(m.start, m.end)}
        for m in tagged.mentions:
            if m.type in types:
                name = m.text.lower()
                marked[name] = marked.get(name) or not covered.isdisjoint(range(m.start, m.end))
    missed = [name for name, is_marked in marked.items() if not is_marked]
    if len(missed) >= max(_FEWEST_NAMES, (1 - _LEAST_SHARE_MARKED) * len(marked)):
        raise RnnnerError(
            f"{len(missed)} of the {len(marked)} names that the model finds in these documents are "
            f"never marked, such as {missed[0]!r}, and it would unlearn them. Mark every mention, "
            "list single names with --always, or insist with --recipe fine-tuning"
        )
