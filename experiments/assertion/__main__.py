"""Print the tables of docs/assertions.md."""

import time
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

import click

import rnnner
from experiments.assertion import corpora
from experiments.assertion.learned import LearnedMarker
from rnnner.assertion.marking import load_marker
from rnnner.cli.display.reports import echo_table
from rnnner.datasets.fetch import fetch
from rnnner.text.document import Document
from rnnner.text.stage import Stage


@click.group()
def main() -> None:
    """Measure the marking of negated and uncertain mentions."""


@main.command()
@click.option("--learned", is_flag=True, help="Score the learned alternative, not the rules.")
def accuracy(learned: bool) -> None:
    """Precision, recall and F1 on given spans."""
    files = "negation/bioscope-abstracts.xml", "negation/bioscope-full_papers.xml"
    bioscope = [sentence for file in files for sentence in corpora.bioscope(fetch(file))]
    marker = LearnedMarker(bioscope) if learned else load_marker()
    sets = {}
    for name, documents in (
        ("ConText kit", list(corpora.context_kit(fetch("negation/context-kit-dev.tsv")))),
        ("MACCROBAT", list(corpora.maccrobat(fetch("negation/maccrobat-dev.jsonl")))),
    ):
        sets[f"{name}, tuned on"] = [d for d in documents if not corpora.is_held_out(d.id)]
        sets[f"{name}, held out"] = [d for d in documents if corpora.is_held_out(d.id)]
        sets[f"{name}, all"] = documents
    if not learned:
        sets["BioScope"] = list(_diseases_in(bioscope))
    rows = [[name, *row] for name, gold in sets.items() for row in _scores(gold, marker)]
    echo_table(("corpus", "assertion", "gold", "precision", "recall", "f1"), rows)


def _diseases_in(sentences: list[Document]) -> Iterator[Document]:
    """The tagger's mentions, each with the assertion of the scope that it lies in."""
    for sentence, tagged in zip(sentences, rnnner.load().tag_documents(sentences)):
        mentions = (
            replace(m, assertion=corpora.scope_at(sentence, m.start, m.end))
            for m in tagged.mentions
        )
        yield replace(tagged, mentions=tuple(mentions))


def _scores(gold: list[Document], marker: Stage) -> Iterator[list[object]]:
    pairs = [
        (expected.assertion, found.assertion)
        for document, marked in zip(gold, marker(gold))
        for expected, found in zip(document.mentions, marked.mentions)
    ]
    for label in "negated", "uncertain":
        expected, found = (sum(pair[side] == label for pair in pairs) for side in (0, 1))
        right = 100 * pairs.count((label, label))
        if expected:
            f1 = 2 * right / (expected + found)
            yield [label, expected, right / max(found, 1), right / expected, f1]


@main.command()
def cost() -> None:
    """The CPU time of marking, as a share of that of tagging the same text."""
    tagger, marker = rnnner.load(), load_marker()
    for name, documents in (
        ("NCBI abstracts", list(rnnner.read("ncbi"))),
        ("BC5CDR abstracts", list(rnnner.read("bc5cdr-disease:train"))),
        ("case reports", list(corpora.maccrobat(fetch("negation/maccrobat-dev.jsonl")))),
    ):
        shares = []
        for _ in range(5):
            start = time.process_time()
            tagged = list(tagger.tag_documents(documents))
            middle = time.process_time()
            marker(tagged)
            shares.append((time.process_time() - middle) / (middle - start))
        click.echo(f"{name}: {median(shares):.1%}")


if __name__ == "__main__":
    main()
