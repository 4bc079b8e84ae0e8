"""Build the bundled models, score them on the test sets, and write the figures."""

import json
from collections.abc import Iterator
from typing import Any

from experiments import runner, wider
from experiments.models.calibration import best_temperature, cooled, reliability
from experiments.models.data import FILES, documents
from experiments.models.fit import configured
from experiments.models.overlap import overlap
from experiments.models.probes import probe
from experiments.models.recipes import BONUS, DEVELOPMENT, SHIPPED, TEST, TRAINING, general, ncbi
from experiments.models.steps import Step, build, gold_digest
from experiments.pages import fill
from experiments.tables.report import RESULTS, spread, table
from rnnner.model.bundle import model_path
from rnnner.model.tagger import Tagger, load
from rnnner.scoring.bootstrap import f1_interval
from rnnner.scoring.metrics import score_pairs, untyped_pairs
from rnnner.scoring.pairing import Pair


def run(seeds: int, processes: int | None) -> str:
    """Seed 0 ships, whatever its score."""
    finals = {
        "general": [general(seed, DEVELOPMENT) for seed in range(seeds)],
        "ncbi": [ncbi(seed, DEVELOPMENT[:1]) for seed in range(seeds)],
    }
    before_bc8 = [general(seed, DEVELOPMENT[:-1]) for seed in range(seeds)]
    twins = {"general": general(0), "ncbi": ncbi(0)}
    build([*twins.values(), *before_bc8, *finals["general"], *finals["ncbi"]], processes)
    corpora = [*TRAINING, *DEVELOPMENT, *(f"{name}:kept" for name in wider.SETS)]
    texts = {"corpora": corpora, "tests": TEST["general"]}
    (shared,) = runner.run([runner.Job("overlap", overlap, texts, gold_digest())], 1, FILES)
    found: dict[str, Any] = {"overlap": shared, "models": {}}
    for kind, group in finals.items():
        # The final model has trained on dev, so its temperature comes from a twin that has not.
        temperature = temperature_of(kind, twins[kind])
        taggers = [as_shipped(kind, final, temperature) for final in group]
        taggers[0].save(model_path(kind))
        if kind == "general":
            earlier = [as_shipped(kind, step, temperature) for step in before_bc8]
            found["probes"] = list(map(probe, taggers, earlier))
        found["models"][kind] = {
            "bytes": model_path(kind).stat().st_size,
            "temperature": temperature,
            "scores": list(_scores(load(kind), taggers, TEST[kind])),
            "calibration": {n: reliability(load(kind), documents(n)) for n in TEST[kind]},
        }
    (RESULTS / "models.json").write_text(json.dumps(found, indent=1) + "\n")
    blocks = {"scores": _score_table(found["models"]), "calibration": _calibration(found["models"])}
    blocks["probes"] = _probe_table(found["probes"])
    fill("models.md", blocks)
    return "\n\n".join(blocks.values())


def temperature_of(kind: str, twin: Step) -> float:
    dev = documents(*twin.job.settings["dev"])
    return best_temperature(configured(twin.file, **SHIPPED), dev, BONUS[kind])


def as_shipped(kind: str, step: Step, temperature: float, **changes: Any) -> Tagger:
    return cooled(configured(step.file, **SHIPPED | changes), temperature, BONUS[kind])


def _scores(shipped: Tagger, seeds: list[Tagger], tests: list[str]) -> Iterator[dict[str, Any]]:
    def pairs(tagger: Tagger, name: str, typed: bool) -> list[Pair]:
        gold = documents(name)
        found = list(zip(gold, tagger.tag_documents(gold)))
        return found if typed else untyped_pairs(found)

    for name in tests:
        for typed in (False, True)[: 1 + (len(shipped.types) > 1)]:
            own = pairs(shipped, name, typed)
            yield {
                "test": name,
                "typed": typed,
                **score_pairs(own).as_dict(),
                "interval": f1_interval(own),
                "seeds": [score_pairs(pairs(tagger, name, typed)).f1 for tagger in seeds],
            }


def _score_table(models: dict[str, Any]) -> str:
    rows = [
        [
            f"`{kind}`",
            f"`{s['test']}`",
            "typed" if s["typed"] else "untyped",
            s["precision"],
            s["recall"],
            s["f1"],
            "{:.1f} to {:.1f}".format(*s["interval"]),
            f"{spread(s['seeds'])} ({len(s['seeds'])})",
        ]
        for kind, model in models.items()
        for s in model["scores"]
    ]
    return table(["Model", "Test set", "Match", "P", "R", "F1", "95% interval", "Seeds"], rows)


def _probe_table(seeds: list[dict[str, float]]) -> str:
    rows = [[name, spread([seed[name] for seed in seeds])] for name in seeds[0]]
    return table(["`general`", f"Over {len(seeds)} seed" + "s" * (len(seeds) > 1)], rows)


def _calibration(models: dict[str, Any]) -> str:
    def share(bins: list[dict[str, Any]], low: float, high: float) -> str:
        inside = [b for b in bins if low <= b["from"] < high]
        count = sum(b["mentions"] for b in inside)
        return f"{sum(b['mentions'] * b['right'] for b in inside) / max(count, 1):.0%} of {count:,}"

    bands = {"under 0.5": (0, 0.5), "0.5 to 0.7": (0.5, 0.7), "0.7 to 0.9": (0.7, 0.9)}
    bands["over 0.9"] = 0.9, 1
    rows = [
        [f"`{kind}`", f"`{name}`", model["temperature"], f"{found['error']:.3f}"]
        + [share(found["bins"], *band) for band in bands.values()]
        for kind, model in models.items()
        for name, found in model["calibration"].items()
    ]
    header = ["Model", "Test set", "Temperature", "Error", *(f"Right, {band}" for band in bands)]
    return table(header, rows)
