"""From the names of tables to their reports, with all the runs they need in one batch."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from experiments import runner
from experiments.tables import claims, comparison, corpus, counts, networks
from experiments.tables.report import Report
from experiments.tables.rows import with_runs


def build(
    names: Sequence[str], seeds: int, processes: int | None, runs: Path = runner.RUNS
) -> Iterator[Report]:
    """A name is a number from 2 to 7, "claims" or "corpus"."""
    numbers = [n for n in networks.TITLES if str(n) in names or "claims" in names]
    rows = {number: networks.rows(number, seeds) for number in numbers}
    if "7" in names:
        rows[7] = comparison.rows(seeds)
    jobs = [job for table in rows.values() for row in table for job in row.jobs]
    if "corpus" in names:
        jobs += corpus.jobs().values()
    results = {result["key"]: result for result in runner.run(jobs, processes, runs)}
    measured = {number: with_runs(table, results) for number, table in rows.items()}
    for name in names:
        if name == "2":
            yield counts.table2()
        elif name == "7":
            yield comparison.report(measured[7])
        elif name == "claims":
            yield claims.report({number: measured[number] for number in numbers})
        elif name == "corpus":
            yield corpus.report(results)
        else:
            yield networks.report(int(name), measured[int(name)])
