"""Peak memory and the page's size, for docs/summary.md: python -m experiments.summary.memory

The records are made up, and linked already, so that only the summary is measured.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

import click

from experiments.pages import fill
from experiments.tables.report import table
from rnnner.concepts.vocabulary import bundled_vocabulary

CONCEPTS = 20_000
_ZIPF = list(accumulate(1 / (rank + 5) for rank in range(CONCEPTS)))
_FILLER = "In this cohort the outcome was followed for several years after the first visit, and "


def records(count: int) -> Iterator[dict[str, Any]]:
    """Abstracts of 1 to 8 concepts with a long tail. Half also have a name that is new, or rare."""
    rng = random.Random(0)
    real = rng.sample(list(bundled_vocabulary()), CONCEPTS)
    for number in range(count):
        concepts = rng.choices(range(CONCEPTS), cum_weights=_ZIPF, k=rng.randint(1, 8))
        names: list[tuple[str, int | None]] = [
            (f"disease {concept} form {int(rng.paretovariate(1))}", concept)
            for concept in concepts + concepts[:1]
        ]
        if rng.random() < 0.5:
            names.append((f"unlisted syndrome {rng.randint(0, number)}", None))
        text, mentions = f"Report {number}. ", []
        for name, concept in names:
            text += _FILLER
            mention: dict[str, Any] = {"start": len(text), "end": len(text) + len(name)}
            mention |= {"text": name, "type": "Disease"}
            mention["assertion"] = "negated" if rng.random() < 0.03 else "affirmed"
            mention["concept_score"] = 1.0  # which keeps the linker from a name with no concept
            if concept is not None:
                mention |= {"concept": real[concept].id, "concept_name": real[concept].name}
            mentions.append(mention)
            text += f"{name} was recorded in a part of the patients. "
        year = str(2025 - min(int(rng.expovariate(1 / 12)), 75))
        yield {"id": str(number), "text": text, "mentions": mentions, "metadata": {"year": year}}


def measure(count: int, folder: Path) -> list[object]:
    source, page, numbers = folder / "linked.jsonl", folder / "report.html", folder / "numbers.json"
    with source.open("w") as file:
        file.writelines(json.dumps(record) + "\n" for record in records(count))
    command = [sys.executable, "-m", "rnnner", "summary", source, "-o", page, "-o", numbers]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException("the summary failed")
    with numbers.open() as file:
        totals = json.loads("".join(next(file) for _ in range(6)).rstrip(",\n") + "}")
    counted = [totals[f"{kind}_count"] for kind in ("concept", "unlinked", "pair")]
    sizes = f"{usage.ru_maxrss * 1024 / 1e6:.0f} MB", f"{page.stat().st_size / 1e6:.1f} MB"
    return [*(f"{n:,}" for n in (count, *counted)), *sizes]


@click.command()
def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = [measure(count, Path(folder)) for count in (20_000, 80_000)]
    block = table(("Abstracts", "Diseases", "Unlinked names", "Pairs", "Peak memory", "Page"), rows)
    fill("summary.md", {"memory": block})
    click.echo(block)


if __name__ == "__main__":
    main()
