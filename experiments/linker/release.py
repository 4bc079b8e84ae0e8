"""Building the bundled linker, and its figures.

The bundled linker learns from the development sets too, so it is scored on the test sets alone.
BioCreative VIII is scored with twins of the linker and the tagger that are trained without it.
"""

import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import rnnner
from experiments.fingerprint import ROOT
from experiments.linker import corpora, page, terms
from experiments.linker.corpora import BC8
from experiments.linker.fit import train_linkers
from experiments.models.data import WITHOUT_BC8
from experiments.pages import fill
from rnnner.concepts.names import Stems
from rnnner.linking.abbreviations import looked_up
from rnnner.linking.archive import read_linker, write_linker
from rnnner.linking.files import BUNDLED_LINKER
from rnnner.linking.linker import Linker, load_linker
from rnnner.linking.model import searchable
from rnnner.scoring.concepts import outcomes, score_concepts
from rnnner.scoring.metrics import percent
from rnnner.text.document import Document, Mention

Figures = dict[str, dict[str, float]]  # by measure, then by corpus
RESULTS = ROOT / "experiments/results/linker.json"
TWIN = ROOT / "experiments/runs/without-bc8.linker"
SCORED = (*corpora.TEST, BC8)


def rebuild() -> Figures:
    abstracts = corpora.training([]), corpora.training([BC8])
    bundled, twin = train_linkers(terms.diseases(), abstracts, terms.SOURCES)
    write_linker(bundled, BUNDLED_LINKER)
    TWIN.parent.mkdir(exist_ok=True)
    write_linker(twin, TWIN)
    return on_gold_spans() | documents()


def on_gold_spans() -> Figures:
    return _by_measure({name: _span_figures(name) for name in SCORED}) | {"own": _own_names()}


def documents() -> Figures:
    f1s = {}
    for name in SCORED:
        if name == BC8 and not WITHOUT_BC8.exists():
            print(f"{name} is left out: `make models` has not made {WITHOUT_BC8}", file=sys.stderr)
            continue
        tagger = rnnner.load(WITHOUT_BC8 if name == BC8 else "general")
        gold, linker = corpora.gold(name), _linker(name)
        found = linker(list(tagger.tag_documents(gold)))
        f1s[name] = score_concepts(list(zip(gold, found)), linker.model.labels.main_id).documents.f1
    return {"document_f1": f1s}


def peer() -> Figures:
    from experiments.linker.peer import gilda_linker

    link, main_id = gilda_linker(), load_linker().model.labels.main_id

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


def _linker(corpus: str) -> Linker:
    if corpus != BC8:
        return load_linker()
    if not TWIN.exists():
        vocabulary, abstracts = terms.diseases(), [corpora.training([BC8])]
        TWIN.parent.mkdir(exist_ok=True)
        write_linker(train_linkers(vocabulary, abstracts, terms.SOURCES)[0], TWIN)
    return Linker(read_linker(TWIN))


def _span_figures(corpus: str) -> dict[str, float]:
    gold, linker = corpora.gold(corpus), _linker(corpus)
    main_id = linker.model.labels.main_id
    pairs = list(zip(gold, linker(gold)))
    scores = score_concepts(pairs, main_id)
    seen = _names(a.document for a in corpora.training([BC8] if corpus == BC8 else []))
    new = [right for _, _, right in outcomes(((_unseen(a, seen), b) for a, b in pairs), main_id)]
    return {
        "mentions": scores.mentions,
        "accuracy": scores.accuracy,
        "unseen_share": percent(len(new), scores.mentions),
        "unseen_accuracy": percent(sum(new), len(new)),
        "calibration_error": scores.calibration_error or 0.0,
    }


def _names(documents: Iterable[Document]) -> set[Stems]:
    """As they are written, and with their abbreviations written out."""
    return {
        searchable(name)
        for d in documents
        for name in (*looked_up(d.mentions, d.text)[0], *(m.text for m in d.mentions))
    }


def _unseen(document: Document, seen: set[Stems]) -> Document:
    named = zip(document.mentions, looked_up(document.mentions, document.text)[0])
    return replace(document, mentions=tuple(m for m, name in named if searchable(name) not in seen))


def _own_names() -> dict[str, float]:
    """By kind of id: how often a concept's preferred name, alone, links to that very concept."""
    linker = load_linker()
    concepts = [linker.model.labels.concept(row) for row in range(len(linker.model.labels.lines))]
    alone = [Document("", c.name, (Mention(0, len(c.name), c.name, "Disease"),)) for c in concepts]
    right: dict[str, list[bool]] = {}
    for concept, linked in zip(concepts, linker(alone)):
        kind = concept.id.partition(":")[0]
        right.setdefault(kind, []).append(linked.mentions[0].concept == concept.id)
    shares = {kind: percent(sum(own), len(own)) for kind, own in right.items()}
    return shares | {f"{kind} concepts": len(own) for kind, own in right.items()}


def _by_measure(by_corpus: dict[str, dict[str, Any]]) -> Figures:
    measures = next(iter(by_corpus.values()))
    return {
        measure: {name: own[measure] for name, own in by_corpus.items()} for measure in measures
    }
