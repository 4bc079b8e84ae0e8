"""Measure, print and fill in the table of docs/assertions.md."""

from collections.abc import Iterator
from dataclasses import replace

import click

import rnnner
from experiments.assertion import corpora
from experiments.assertion.learned import LearnedMarker
from experiments.pages import fill
from experiments.tables.report import table
from rnnner.assertion.marking import load_marker
from rnnner.datasets.fetch import fetch
from rnnner.text.document import CONTEXTS, Document
from rnnner.text.stage import Stage

_LAYOUTS = {  # the templates of a heading and of an item
    "bulleted": ("\n{} Criteria:\n\n", "* ...\n"),
    "plain lines": ("\n{} criteria\n", "...\n"),
    "paragraphs": ("{} criteria:\n\n", "...\n\n"),
    "numbered, on one line": ("{} criteria: ", "{}. ... "),
    "plain, on one line": ("{} criteria: ", "... "),
}


@click.command()
def main() -> None:
    """Precision, recall and F1 on given spans, beside the F1 of a learned alternative."""
    files = "negation/bioscope-abstracts.xml", "negation/bioscope-full_papers.xml"
    bioscope = [sentence for file in files for sentence in corpora.bioscope(fetch(file))]
    kit = list(corpora.context_kit(fetch("negation/context-kit-dev.tsv")))
    reports = list(corpora.maccrobat(fetch("negation/maccrobat-dev.jsonl")))
    rules, learned = load_marker(), LearnedMarker(bioscope)
    rows = []
    for name, gold, label in (
        ("ConText kit", kit, "negated"),
        ("MACCROBAT", reports, "negated"),
        ("MACCROBAT", reports, "uncertain"),
    ):
        unread = [document for document in gold if corpora.is_held_out(document.id)]
        for part, own in (name, gold), (f"{name}, unread third", unread):
            rival = _scores(own, learned, label)[-1] if label == "negated" else ""
            rows.append([label, part, *_scores(own, rules, label), rival])
    scoped = list(_diseases_in(bioscope))
    for label in "negated", "uncertain":
        rows.append([label, "BioScope", *_scores(scoped, rules, label), ""])
    rows.append(["past", "ConText kit", *_scores(kit, rules, "past"), ""])
    for layout, templates in _LAYOUTS.items():
        trials = list(corpora.criteria(fetch("wider/chia.jsonl.gz"), *templates))
        rows.append(["exclusion", f"Chia, {layout}", *_scores(trials, rules, "exclusion"), ""])
    block = table(("Value", "Data", "Mentions", "Precision", "Recall", "F1", "F1, learned"), rows)
    fill("assertions.md", {"accuracy": block})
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
    field = "context" if label in CONTEXTS else "assertion"
    pairs = [
        (getattr(expected, field), getattr(found, field))
        for document, marked in zip(gold, marker(gold))
        for expected, found in zip(document.mentions, marked.mentions)
    ]
    expected, found = (sum(pair[side] == label for pair in pairs) for side in (0, 1))
    right = 100 * pairs.count((label, label))
    shares = right / max(found, 1), right / expected, 2 * right / (expected + found)
    return [expected, *(f"{share:.1f}" for share in shares)]


if __name__ == "__main__":
    main()
