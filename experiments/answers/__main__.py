"""The command behind `make answers`: measure the default pipeline, and write the figures."""

import json
from collections.abc import Iterator

import click

from experiments.answers.measures import Measures, f1, share
from experiments.pages import fill
from experiments.tables.report import RESULTS, table
from rnnner.errors import RnnnerError
from rnnner.pipeline import plan
from rnnner.text.batching import batches
from rnnner.text.document import Document
from rnnner.text.stage import run_batch


def measured(model: str) -> Measures:
    stages = plan(model, link=True, main=True)

    def tag(texts: list[str]) -> list[Document]:
        documents = (Document(str(n), text) for n, text in enumerate(texts))
        return [found for batch in batches(documents) for found in run_batch(stages, batch)]

    return Measures(tag)


def figures(measures: Measures) -> Iterator[tuple[str, float, int]]:
    """Each measure's description, its percentage, and the number of cases."""
    right, wrong = measures.short_forms()
    shares = {
        "MeSH's names that get their own heading in a plain sentence": measures.listed(),
        "Listed names of several words, in real text, that get their heading or a subtype": (
            measures.in_text()
        ),
        "Wordings in five documents or more that get more than one link": measures.unstable(),
        "Short forms that link rightly once their definition is removed": right,
        "The same that link to an unrelated disease": wrong,
        "Diseases found with their heading, in abstracts (MedMentions)": (
            measures.concepts("medmentions")
        ),
        "The same in full text (CRAFT)": measures.concepts("craft"),
    }
    for name, kind in ("pubmedqa", "PubMedQA"), ("cancer", "cancer papers"):
        covered, main = measures.headings(f"indexed-{name}")
        shares[f"NLM's disease headings that an abstract gets, or a subtype ({kind})"] = covered
        shares[f"Abstracts whose main disease is one of NLM's headings ({kind})"] = main
    yield from ((name, share(outcomes), len(outcomes)) for name, outcomes in shares.items())
    for name, kind in (
        ("neurotrialner", "trial summaries (NeuroTrialNER)"),
        ("chia", "eligibility criteria (Chia)"),
        ("gutbrainie", "recent abstracts (GutBrainIE)"),
    ):
        sides = measures.spans(name)
        yield f"F1 of overlapping spans in {kind}", f1(sides), len(sides[1])


@click.command()
def main() -> None:
    """Measure how often `rnnner tag --link` names the right disease."""
    try:
        found = list(figures(measured("general")))
    except (RnnnerError, OSError) as error:
        raise click.ClickException(str(error)) from error
    record = {name: {"percentage": value, "cases": cases} for name, value, cases in found}
    (RESULTS / "answers.json").write_text(json.dumps(record, indent=1) + "\n")
    text = table(["Measure", "%", "Cases"], [[n, f"{v:.1f}", f"{c:,}"] for n, v, c in found])
    fill("models.md", {"answers": text})
    click.echo(text)


if __name__ == "__main__":
    main()
