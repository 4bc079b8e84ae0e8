"""Building the bundled linker, and its figures.

The bundled linker learns from the development sets too, so it is scored on the test sets alone.
BioCreative VIII is scored with a twin that is trained without it.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

import rnnner
from experiments.fingerprint import ROOT
from experiments.linker import corpora, page
from experiments.linker.catalogue import catalogue, names, write_concepts
from experiments.linker.corpora import BC8
from experiments.linker.literature import read_literature
from experiments.linker.training import Training
from experiments.pages import fill
from rnnner.concepts.ids import concept_ids
from rnnner.concepts.names import Stems, spelling
from rnnner.concepts.vocabulary import bundled_vocabulary
from rnnner.linking.archive import read_linker, write_linker
from rnnner.linking.files import BUNDLED_LINKER, MEDIC
from rnnner.linking.linker import Linker, load_linker
from rnnner.linking.short_forms import read
from rnnner.linking.wordings import searchable
from rnnner.scoring.concepts import outcomes, score_concepts
from rnnner.scoring.metrics import percent
from rnnner.text.analysis import Analysis
from rnnner.text.document import CODE_KINDS, Document, Mention

Figures = dict[str, dict[str, float]]  # by measure, then by corpus
RESULTS = ROOT / "experiments/results/linker.json"
TWIN = ROOT / "experiments/runs/without-bc8.linker"
SCORED = (*corpora.TEST, BC8)


def rebuild() -> Figures:
    write_concepts()
    bundled_vocabulary.cache_clear()
    literature = read_literature()
    TWIN.parent.mkdir(exist_ok=True)
    for path, held_out in (BUNDLED_LINKER, []), (TWIN, [BC8]):
        write_linker(Training(corpora.training(held_out), literature).run(), path)
    return on_gold_spans() | documents()


def on_gold_spans() -> Figures:
    figures = _by_measure({name: _span_figures(name) for name in SCORED})
    gold, medic = corpora.gold("ncbi:test"), load_linker(MEDIC)
    scores = score_concepts(list(zip(gold, medic(gold))), medic.vocabulary.main_id)
    return figures | {
        "medic": {"ncbi:test": scores.accuracy},
        "own": _own_names(),
        "codes": _codes(),
    }


def documents() -> Figures:
    """The bundled tagger learns from BioCreative VIII, so that is left out."""
    tagger, linker, f1s = rnnner.load(), load_linker(), {}
    for name in corpora.TEST:
        gold = corpora.gold(name)
        found = linker(list(tagger.tag_documents(gold)))
        f1s[name] = score_concepts(list(zip(gold, found)), linker.vocabulary.main_id).documents.f1
    return {"document_f1": f1s}


def peer() -> Figures:
    from experiments.linker.peer import gilda_linker

    link, main_id = gilda_linker(), bundled_vocabulary().main_id

    def accuracy(gold: list[Document], written_out: bool) -> float:
        return score_concepts(list(zip(gold, link(gold, written_out))), main_id).accuracy

    return {
        measure: {name: accuracy(corpora.gold(name), written_out) for name in SCORED}
        for measure, written_out in (("gilda", False), ("gilda_written_out", True))
    }


def record(measured: Figures) -> str:
    """Store these figures beside the others, and put them all in the docs."""
    figures = (json.loads(RESULTS.read_text()) if RESULTS.exists() else {}) | measured
    RESULTS.write_text(json.dumps(figures, indent=1) + "\n")
    blocks = page.blocks(figures)
    fill("linking.md", blocks)
    return "\n\n".join(blocks.values())


def _span_figures(corpus: str) -> dict[str, float]:
    gold, linker = (
        corpora.gold(corpus),
        Linker(read_linker(TWIN if corpus == BC8 else BUNDLED_LINKER)),
    )
    main_id = linker.vocabulary.main_id
    pairs = list(zip(gold, linker(gold)))
    scores = score_concepts(pairs, main_id)
    seen = _names(a.document for a in corpora.training([BC8] if corpus == BC8 else []))
    new = [right for _, _, right in outcomes(((_unseen(a, seen), b) for a, b in pairs), main_id)]
    current = [right for m, _, right in outcomes(pairs, main_id) if not _is_outdated(m)]
    return {
        "mentions": scores.mentions,
        "outdated_share": 100 - percent(len(current), scores.mentions),
        "current_accuracy": percent(sum(current), len(current)),
        "accuracy": scores.accuracy,
        "unseen_share": percent(len(new), scores.mentions),
        "unseen_accuracy": percent(sum(new), len(new)),
        "calibration_error": scores.calibration_error or 0.0,
    }


@cache
def _headings() -> dict[str, set[str]]:
    found = defaultdict(set)
    for row in catalogue().mesh:
        for name in names(row, "entry_terms"):
            found[spelling(name)].add(f"MESH:{row['id']}")
    return dict(found)


def _is_outdated(mention: Mention) -> bool:
    """Today's MeSH lists its wording under one heading, which is not the gold one."""
    own = _headings().get(spelling(mention.text), set())
    return len(own) == 1 and own != concept_ids(mention, bundled_vocabulary().main_id)


def _wordings(document: Document) -> list[str]:
    reading = read(Analysis([document]).definitions[0], document.mentions, document.text)
    return [reading.wordings[name] for name in reading.names]


def _names(documents: Iterable[Document]) -> set[Stems]:
    """As they are written, and with their short forms written out."""
    own = (name for d in documents for name in (*_wordings(d), *(m.text for m in d.mentions)))
    return set(map(searchable, own))


def _unseen(document: Document, seen: set[Stems]) -> Document:
    named = zip(document.mentions, _wordings(document))
    return replace(document, mentions=tuple(m for m, name in named if searchable(name) not in seen))


def _own_names() -> dict[str, float]:
    """By kind of id: how often a concept's preferred name, alone, links to that very concept."""
    concepts = list(bundled_vocabulary())
    alone = [Document("", c.name, (Mention(0, len(c.name), c.name, "Disease"),)) for c in concepts]
    right = defaultdict(list)
    for concept, linked in zip(concepts, load_linker()(alone)):
        right[_kind_of(concept.id)].append(linked.mentions[0].concept == concept.id)
    shares = {kind: percent(sum(own), len(own)) for kind, own in right.items()}
    return shares | {f"{kind} concepts": len(own) for kind, own in right.items()}


def _codes() -> dict[str, float]:
    """By kind of id and of code: the share of the concepts that have one."""
    codes = defaultdict(list)
    for concept in bundled_vocabulary():
        codes[_kind_of(concept.id)].append(concept.codes)
    return {
        f"{kind} {code}": percent(sum(bool(own[code]) for own in every), len(every))
        for kind, every in codes.items()
        for code in CODE_KINDS
    }


def _kind_of(id: str) -> str:
    return id[:6] if id.startswith("MESH") else id.partition(":")[0]


def _by_measure(by_corpus: dict[str, dict[str, Any]]) -> Figures:
    measures = next(iter(by_corpus.values()))
    return {
        measure: {name: own[measure] for name, own in by_corpus.items()} for measure in measures
    }
