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
    domains,
    networks,
    right_context,
)
from experiments.tables.report import Report, file_stem
from experiments.tables.rows import Row, with_recorded_runs, with_runs
from experiments.tables.variants import AS_COMMITTED, Variant

NETWORK_TABLES = tuple(map(str, networks.TITLES))


def build(
    names: Sequence[str],
    seeds: int,
    processes: int | None,
    runs: Path = runner.RUNS,
    variant: Variant = AS_COMMITTED,
) -> Iterator[Report]:
    """A name is a number from 2 to 7, or one of the other names that the command takes."""
    rows = {name: variant.applied(table) for name, table in _rows(names, seeds, variant).items()}
    jobs = [job for table in rows.values() for row in table for job in row.jobs]
    if "corpus" in names:
        jobs += corpus.jobs().values()
    results = {result["key"]: result for result in runner.run(jobs, processes, runs)}
    measured = {name: with_runs(table, results) for name, table in rows.items()}
    analyses = claims.from_predictions(_numbered(measured)) if "claims" in names else {}
    if "domains" in names:
        analyses["coverage"] = domains.coverage(variant.vectors or domains.GENERAL)
    for name in names:
        yield (
            corpus.report(results)
            if name == "corpus"
            else _report(name, measured, analyses, variant)
        )


def rewrite(names: Sequence[str], folder: Path, variant: Variant) -> Iterator[Report]:
    """The reports again, from the runs that the result files in `folder` record."""

    def recorded(name: str) -> dict[str, Any]:
        return json.loads((folder / f"{file_stem(name)}.json").read_bytes())

    measured = {
        name: with_recorded_runs(variant.applied(table), recorded(name)["rows"])
        for name, table in _rows(names, 0, variant).items()
    }
    analyses = {}
    if "claims" in names:
        analyses = recorded("claims")
        claims.check_same_runs(_numbered(measured), analyses)
    if "domains" in names:
        analyses["coverage"] = recorded("domains")["coverage"]
    return (_report(name, measured, analyses, variant) for name in names)


def _rows(names: Sequence[str], seeds: int, variant: Variant) -> dict[str, list[Row]]:
    vectors = variant.vectors or networks.DEFAULT_VECTORS
    wanted = [name for name in NETWORK_TABLES if name in names or "claims" in names]
    rows = {name: networks.rows(int(name), seeds, vectors) for name in wanted}
    if "7" in names:
        rows["7"] = comparison.rows(seeds, vectors)
    if "right-context" in names:
        rows["right-context"] = right_context.rows(seeds, vectors)
    if "domains" in names:
        rows["domains"] = domains.rows(seeds, variant.vectors or domains.GENERAL)
    return rows


def _numbered(measured: Mapping[str, list[Row]]) -> dict[int, list[Row]]:
    return {int(name): measured[name] for name in NETWORK_TABLES}


def _report(
    name: str, measured: Mapping[str, list[Row]], analyses: Mapping[str, Any], variant: Variant
) -> Report:
    vectors = variant.vectors or networks.DEFAULT_VECTORS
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
        case "domains":
            vectors = variant.vectors or domains.GENERAL
            return domains.report(measured[name], analyses["coverage"], vectors)
    return networks.report(int(name), measured[name], vectors)
