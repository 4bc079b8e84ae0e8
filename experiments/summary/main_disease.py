"""Fit and score the main disease against NLM's indexing: python -m experiments.summary.main_disease

It fits on two thirds of the abstracts, and prints the weights for rnnner/summary/main_disease.py.
docs/summary.md gets the scores, on the other third, of the weights that are there now.
"""

import gzip
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from scipy.optimize import minimize

import rnnner
from experiments import wider
from experiments.answers.mesh import Mesh
from experiments.pages import fill
from experiments.tables.report import table
from rnnner.concepts.vocabulary import bundled_vocabulary
from rnnner.datasets.fetch import fetch
from rnnner.summary.main_disease import WEIGHTS, Evidence, evidence_of, title_ends
from rnnner.text.batching import batches

SETS = {"pubmedqa": "PubMedQA", "cancer": "Cancer papers"}


class Choice(NamedTuple):
    """The concepts of one abstract."""

    evidence: np.ndarray  # [concepts, features]
    is_indexed: np.ndarray  # [concepts]: NLM gave the abstract this very heading
    # Or it is a concept outside the headings, which NLM indexes by its parent. To call those wrong
    # would teach the weights that no paper is about a rare disease.
    is_right: np.ndarray
    is_held_out: bool


def choices(name: str, headings: set[str], kept: Path | None) -> list[Choice]:
    with gzip.open(fetch(f"wider/indexed-{name}.jsonl.gz"), "rt", encoding="utf-8") as file:
        records = [own for own in map(json.loads, file) if headings & set(own["disease_ids"])]
    gold = {r["id"]: {f"MESH:{id}" for id in headings & set(r["disease_ids"])} for r in records}
    path = kept and kept / f"{name}.jsonl"
    if path and path.exists():
        documents = list(rnnner.read(path))
    else:
        raw = (rnnner.Document(own["id"], own["text"]) for own in records)
        documents = list(rnnner.load(link=True).tag_documents(raw))
        if path:
            rnnner.write(documents, path)
    return [
        _choice(document, title_end, gold[document.id])
        for batch in batches(documents)
        for document, title_end in zip(batch, title_ends(batch))
    ]


def _choice(document: rnnner.Document, title_end: int, gold: set[str]) -> Choice:
    vocabulary = bundled_vocabulary()
    found = evidence_of(document, title_end, vocabulary)

    def is_right(id: str) -> bool:
        concept = None if id.startswith("MESH:D") else vocabulary.find(id)
        return id in gold or bool(concept and gold & {parent.id for parent in concept.parents})

    return Choice(
        np.array(list(found.values()), float).reshape(len(found), len(WEIGHTS)),
        np.array([id in gold for id, _ in found], bool),
        np.array([is_right(id) for id, _ in found], bool),
        wider.is_held(document.id),
    )


def fit(sets: Sequence[list[Choice]]) -> np.ndarray:
    """Minimise -Σ log P(a right concept) + |w|², where P is a softmax over an abstract's concepts.

    A set weighs as the square root of its size, so that the papers on cancer do not decide alone.
    """
    largest = max(map(len, sets))
    weighted = [(own, (largest / len(some)) ** 0.5) for some in sets for own in some]
    telling = [(own, weight) for own, weight in weighted if own.is_right.any()]
    x = np.concatenate([own.evidence for own, _ in telling])
    is_right = np.concatenate([own.is_right for own, _ in telling])
    abstract = np.repeat(np.arange(len(telling)), [len(own.evidence) for own, _ in telling])
    weights = np.array([weight for _, weight in telling])

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(x @ w)
        total, right = np.bincount(abstract, odds), np.bincount(abstract, odds * is_right)
        dscore = weights[abstract] * odds * (1 / total[abstract] - is_right / right[abstract])
        return weights @ np.log(total / right) + w @ w, x.T @ dscore + 2 * w

    return minimize(loss, np.zeros(x.shape[1]), jac=True, method="L-BFGS-B").x


def accuracy(some: list[Choice], weights: Sequence[float]) -> str:
    answered = (own for own in some if len(own.evidence))
    right = sum(own.is_indexed[(own.evidence @ weights).argmax()] for own in answered)
    return f"{100 * right / len(some):.1f}"


@click.command(help=__doc__)
@click.option("--keep", type=click.Path(path_type=Path), help="A folder for the tagged abstracts.")
def main(keep: Path | None) -> None:
    headings = Mesh().headings
    sets = {title: choices(name, headings, keep) for name, title in SETS.items()}
    fitted = fit([[own for own in some if not own.is_held_out] for some in sets.values()])
    click.echo(Evidence(*fitted.round(2).tolist()))
    most_mentioned = [field == "mentions" for field in Evidence._fields]
    rows = []
    for title, some in sets.items():
        held_out = [own for own in some if own.is_held_out]
        best = f"{100 * np.mean([own.is_indexed.any() for own in held_out]):.1f}"
        scores = accuracy(held_out, WEIGHTS), accuracy(held_out, most_mentioned), best
        rows.append([title, f"{len(held_out):,}", *scores])
    block = table(("Set", "Abstracts", "Main disease", "Most mentioned", "Best possible"), rows)
    fill("summary.md", {"main": block})
    click.echo(block)


if __name__ == "__main__":
    main()
