"""Precision and recall on the Ab3P corpus, beside Schwartz & Hearst's rule.

    python -m experiments.definitions ab3p.jsonl.gz [--errors]

A line has a `text` and its `pairs` of short and long form. A pair is right if both strings are. The
finder's costs were set on the odd lines, which `--errors` shows. The even ones are held out.
"""

import gzip
import json
from collections.abc import Sequence

import click

from experiments.baselines.schwartz_hearst import find_abbreviations
from rnnner.text.definitions import find_definitions

Pairs = set[tuple[str, str]]


def ours(texts: Sequence[str]) -> list[Pairs]:
    return [{(own.short, own.long) for own in find_definitions(text)} for text in texts]


def schwartz_hearst(texts: Sequence[str]) -> list[Pairs]:
    return [{(t[slice(*a)], t[slice(*b)]) for a, b in find_abbreviations(t)} for t in texts]


def scores(gold: Sequence[Pairs], found: Sequence[Pairs]) -> str:
    right = sum(len(a & b) for a, b in zip(gold, found))
    return f"{100 * right / sum(map(len, found)):.1f} | {100 * right / sum(map(len, gold)):.1f}"


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, dir_okay=False))
@click.option("--errors", is_flag=True)
def main(corpus: str, errors: bool) -> None:
    with gzip.open(corpus, "rt", encoding="utf-8") as file:
        records = [json.loads(line) for line in file]
    texts = [record["text"] for record in records]
    gold = [{(p["short"].strip(), p["long"].strip()) for p in r["pairs"]} for r in records]
    halves = {"development": slice(0, None, 2), "held out": slice(1, None, 2), "all": slice(None)}
    print("| Finder | Part | Precision | Recall |\n|---|---|---|---|")
    for name, finder in ("Schwartz & Hearst", schwartz_hearst), ("rnnner", ours):
        found = finder(texts)
        for part, half in halves.items():
            print(f"| {name} | {part} | {scores(gold[half], found[half])} |")
    for expected, pairs in zip(gold[::2], found[::2]) if errors else ():
        for pair in sorted(expected ^ pairs):
            print("missed" if pair in expected else "wrong ", *pair, sep="\t")


if __name__ == "__main__":
    main()
