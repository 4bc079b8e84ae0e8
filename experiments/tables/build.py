"""From the names of tables to their reports, with all the runs they need in one batch."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from experiments import runner
from experiments.tables import (
    averaging,
    claims,
    comparison,
    corpus,
    counts,
    networks,
    right_context,
)
from experiments.tables.report import Report, file_stem
from experiments.tables.rows import Row, with_recorded_runs, with_runs

NETWORK_TABLES = tuple(map(str, networks.TITLES))


def build(
    names: Sequence[str],
    seeds: int,
    processes: int | None,
    runs: Path = runner.RUNS,
    vectors: str = networks.DEFAULT_VECTORS,
) -> Iterator[Report]:
    """A name is a number from 2 to 7, "claims", "averaging", "right-context" or "corpus"."""
    rows = _rows(names, seeds, vectors)
    jobs = [job for table in rows.values() for row in table for job in row.jobs]
    if "corpus" in names:
        jobs += corpus.jobs().values()
    results = {result["key"]: result for result in runner.run(jobs, processes, runs)}
    measured = {name: with_runs(table, results) for name, table in rows.items()}
    analyses = claims.from_predictions(_numbered(measured)) if "claims" in names else {}
    for name in names:
        yield (
            corpus.report(results)
            if name == "corpus"
            else _report(name, measured, analyses, vectors)
        )


def rewrite(names: Sequence[str], folder: Path, vectors: str) -> Iterator[Report]:
    """The reports again, from the runs that the result files in `folder` record."""

    def recorded(name: str) -> dict[str, Any]:
        return json.loads((folder / f"{file_stem(name)}.json").read_bytes())

    measured = {
        name: with_recorded_runs(table, recorded(name)["rows"])
        for name, table in _rows(names, 0, vectors).items()
    }
    analyses = {}
    if "claims" in names:
        analyses = recorded("claims")
        claims.check_same_runs(_numbered(measured), analyses)
    return (_report(name, measured, analyses, vectors) for name in names)


def _rows(names: Sequence[str], seeds: int, vectors: str) -> dict[str, list[Row]]:
    wanted = [name for name in NETWORK_TABLES if name in names or "claims" in names]
    rows = {name: networks.rows(int(name), seeds, vectors) for name in wanted}
    if "7" in names:
        rows["7"] = comparison.rows(seeds, vectors)
    if "right-context" in names:
        rows["right-context"] = right_context.rows(seeds, vectors)
    return rows


def _numbered(measured: Mapping[str, list[Row]]) -> dict[int, list[Row]]:
    return {int(name): measured[name] for name in NETWORK_TABLES}


def _report(
    name: str, measured: Mapping[str, list[Row]], analyses: Mapping[str, Any], vectors: str
) -> Report:
    match name:
        case "2":
            return counts.table2()
        case "7":
            return comparison.report(measured[name], vectors)
        case "claims":
            return claims.report(_numbered(measured), analyses, vectors)
        case "averaging":
            return averaging.report()
        case "right-context":
            return right_context.report(measured[name], vectors)
    return networks.report(int(name), measured[name], vectors)
