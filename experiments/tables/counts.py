"""The tables that only count: Sahu & Anand's Table 2, Doğan & Lu's Tables 3 and 4."""

from typing import Any

from experiments.tables.published import CORPUS_COUNTS, SPLIT_COUNTS
from experiments.tables.report import Report, table
from rnnner.datasets.corpora import SPLITS
from rnnner.datasets.inputs import read
from rnnner.scoring.statistics import corpus_statistics

Counts = dict[str, dict[str, int]]  # by split, and "all"; then by the name of a row


def count(corpus: str) -> Counts:
    whole = corpus_statistics((split, read(f"{corpus}:{split}")) for split in SPLITS)
    return {name: _by_row(part) for name, part in {"all": whole, **whole["splits"]}.items()}


def table2() -> Report:
    corpora = {name: count(name) for name in ("ncbi-2012", "paper-a", "paper-b")}
    names = [name for name in SPLIT_COUNTS if name != "Abstracts"]
    blocks = [
        "# Table 2: the corpus",
        "Written by `make table2`. `ncbi-2012` is the "
        "release that the paper describes, with our sentence splitter. `paper-a` and `paper-b` are "
        "the authors' tokenised files for the two tasks, on which the networks run.",
        by_split(names, corpora),
    ]
    return Report("table2", blocks, {"rows": split_rows(names, corpora)})


def split_rows(names: list[str], corpora: dict[str, Counts]) -> list[dict[str, Any]]:
    return [
        {
            "count": name,
            "published": dict(zip(SPLITS, SPLIT_COUNTS[name])),
            **{
                corpus: {split: counts[split][name] for split in SPLITS}
                for corpus, counts in corpora.items()
                if name in counts["all"]
            },
        }
        for name in names
    ]


def by_split(names: list[str], corpora: dict[str, Counts]) -> str:
    columns = ["published", *corpora]
    lines = [
        [row["count"]]
        + [" / ".join(f"{n:,}" for n in row[c].values()) if c in row else None for c in columns]
        for row in split_rows(names, corpora)
    ]
    names = ["Published", *(f"`{name}`" for name in corpora)]
    return table(["", *(f"{name} {' / '.join(SPLITS)}" for name in names)], lines)


def whole_corpus(counts: Counts) -> str:
    lines = [[name, counts["all"][name], *published] for name, published in CORPUS_COUNTS.items()]
    return table(["", "NCBI, measured", "NCBI, published", "AZDC, published only"], lines)


def _by_row(statistics: dict[str, Any]) -> dict[str, int]:
    counts = {
        "Abstracts": statistics["documents"],
        "Sentences": statistics["sentences"],
        "Sentences with mentions": statistics["sentences_with_mentions"],
        "Mentions": statistics["mentions"],
        "Unique mentions": statistics["unique_mentions"],
    }
    for kind, of_kind in statistics["by_type"].items():
        counts |= {kind: of_kind["mentions"], f"Unique {kind}": of_kind["unique_mentions"]}
    return counts
