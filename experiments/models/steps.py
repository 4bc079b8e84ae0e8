"""Steps that each write one file, named by a digest of all that went into it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from experiments.fingerprint import data_digest
from experiments.models.data import FILES
from experiments.runner import Job, Result, run
from rnnner.datasets.inputs import read


class Step(NamedTuple):
    job: Job
    needs: list["Step"]

    @property
    def file(self) -> str:
        return self.job.settings["output"]

    @property
    def depth(self) -> int:
        return 1 + max((need.depth for need in self.needs), default=0)


def step(name: str, suffix: str, function: Callable[..., Result], **settings: Any) -> Step:
    """A setting that is a Step, or a list that holds one, stands for its file."""
    needs = []

    def plain(value: Any) -> Any:
        if isinstance(value, Step):
            needs.append(value)
            return value.file
        return [plain(item) for item in value] if isinstance(value, list) else value

    job = Job(name, function, {key: plain(value) for key, value in settings.items()}, gold_digest())
    output = job.path(FILES).with_suffix(suffix).name
    return Step(replace(job, settings={**job.settings, "output": output}), needs)


def build(wanted: list[Step], processes: int | None) -> list[Result]:
    """Run the steps not yet stored, each after those it needs."""
    FILES.mkdir(parents=True, exist_ok=True)
    found, waiting = {}, list(wanted)
    while waiting:
        last = waiting.pop()
        if last.file not in found:
            found[last.file] = last
            waiting += last.needs
    for depth in sorted({s.depth for s in found.values()}):
        run([s.job for s in found.values() if s.depth == depth], processes, FILES)
    return run([s.job for s in wanted], processes, FILES)


@cache
def gold_digest() -> str:
    """The text and the lexicons are pinned by their checksums."""
    return data_digest(read("ncbi"), read("bc5cdr-disease"), read("biored-disease"))
