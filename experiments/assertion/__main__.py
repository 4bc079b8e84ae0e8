"""Measure, print and fill in the tables of docs/assertions.md."""

import time
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

import click

import rnnner
from experiments.assertion import corpora
from experiments.assertion.learned import LearnedMarker
from experiments.pages import fill
from experiments.tables.report import table
from rnnner.assertion.marking import load_marker
from rnnner.datasets.fetch import fetch
from rnnner.text.document import Document
from rnnner.text.stage import Stage


@click.group()
def main() -> None:
    """Measure the marking of negated and uncertain mentions."""


@main.command()
def accuracy() -> None:
    """Precision, recall and F1 on given spans, beside the F1 of a learned alternative."""
    files = "negation/bioscope-abstracts.xml", "negation/bioscope-full_papers.xml"
    bioscope = [sentence for file in files for sentence in corpora.bioscope(fetch(file))]
    rules, learned = load_marker(), LearnedMarker(bioscope)
    rows = []
    for name, documents, labels in (
        (
            "ConText kit",
            list(corpora.context_kit(fetch("negation/context-kit-dev.tsv"))),
            ["negated"],
        ),
        ("MACCROBAT", _case_reports(), ["negated", "uncertain"]),
    ):
        unread = [document for document in documents if corpora.is_held_out(document.id)]
        for label in labels:
            for part, gold in ("all", documents), ("unread third", unread):
                rival = _scores(gold, learned, label)[-1] if label == "negated" else ""
                rows.append([name, part, label, *_scores(gold, rules, label), rival])
    scoped = list(_diseases_in(bioscope))
    for label in "negated", "uncertain":
        rows.append(["BioScope", "all", label, *_scores(scoped, rules, label), ""])
    header = "Corpus", "Part", "Assertion", "Mentions", "Precision", "Recall", "F1", "F1, learned"
    _record("accuracy", table(header, rows))


def _case_reports() -> list[Document]:
    return list(corpora.maccrobat(fetch("negation/maccrobat-dev.jsonl")))


def _record(name: str, block: str) -> None:
    fill("assertions.md", {name: block})
    click.echo(block)


def _diseases_in(sentences: list[Document]) -> Iterator[Document]:
    """The tagger's mentions, each with the assertion of the scope that it lies in."""
    for sentence, tagged in zip(sentences, rnnner.load().tag_documents(sentences)):
        mentions = (
            replace(m, assertion=corpora.scope_at(sentence, m.start, m.end))
            for m in tagged.mentions
        )
        yield replace(tagged, mentions=tuple(mentions))


def _scores(gold: list[Document], marker: Stage, label: str) -> list[object]:
    """How many gold mentions have the label; then its precision, recall and F1."""
    pairs = [
        (expected.assertion, found.assertion)
        for document, marked in zip(gold, marker(gold))
        for expected, found in zip(document.mentions, marked.mentions)
    ]
    expected, found = (sum(pair[side] == label for pair in pairs) for side in (0, 1))
    right = 100 * pairs.count((label, label))
    shares = right / max(found, 1), right / expected, 2 * right / (expected + found)
    return [expected, *(f"{share:.1f}" for share in shares)]


@main.command()
def cost() -> None:
    """The CPU time of marking, as a share of that of tagging the same text."""
    tagger, marker = rnnner.load(), load_marker()
    rows = []
    for name, documents in (
        ("NCBI abstracts", list(rnnner.read("ncbi"))),
        ("BC5CDR abstracts", list(rnnner.read("bc5cdr-disease:train"))),
        ("MACCROBAT case reports", _case_reports()),
    ):
        shares = []
        for _ in range(5):
            start = time.process_time()
            tagged = list(tagger.tag_documents(documents))
            middle = time.process_time()
            marker(tagged)
            shares.append((time.process_time() - middle) / (middle - start))
        rows.append([name, f"{median(shares):.0%}"])
    _record("cost", table(("Text", "Added to the time of tagging"), rows))


if __name__ == "__main__":
    main()
