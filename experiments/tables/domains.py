"""The paper's title: does its recipe, unchanged, keep up with a CRF on other kinds of name?"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from statistics import fmean, stdev
from typing import Any

from scipy import stats

from experiments import runner
from experiments.fingerprint import data_digest
from experiments.runner import Job
from experiments.tables import networks
from experiments.tables.baseline_jobs import SYSTEMS
from experiments.tables.domain_runs import learn_vectors, splits, train_crf, train_network
from experiments.tables.report import Report, signed, spread, table
from experiments.tables.rows import METRICS, SPLITS, Row
from rnnner.datasets.vectors import load_vectors
from rnnner.text.folding import fold

DOMAINS = {  # the corpus, and the type of mention
    "NCBI diseases": ("ncbi", None),
    "BC5CDR chemicals": ("bc5cdr", "Chemical"),
    "BioRED genes": ("biored", "GeneOrGeneProduct"),
    "BioRED species": ("biored", "OrganismTaxon"),
}
MODELS = ("NN+WE", "Bi-LSTM+WE", "Bi-LSTM+WE+CE")
CRF = "CRF, order 2"
GENERAL = "general"  # vectors like the paper's, but with a row for every common word
SKIPGRAM = {"text": "text", "dimensions": 50, "epochs": 3, "threads": 1}
_GENERAL_NOTE = (
    "WE is not the authors' vectors, but {dimensions}-d skip-gram vectors from {epochs} passes of "
    "`rnnner embed` over the dataset `{text}`."
)
MARGIN = 2.67  # the paper calls its 79.13 "competitive" with BANNER's 81.8


def rows(seeds: int, vectors: str) -> list[Row]:
    """For each domain the CRF, and then the networks. The row's task is the domain."""
    source = vector_source(vectors) if seeds else vectors
    found = []
    for domain, (corpus, kind) in DOMAINS.items():
        names, data = {"corpus": corpus, "kind": kind}, _data(domain)
        crf = Job(f"{CRF}, {domain}", train_crf, names | SYSTEMS[CRF], data, cost=30)
        found.append(Row(domain, CRF, {}, [crf]))
        for model in MODELS:
            jobs = [
                Job(
                    f"{model}, {domain}, seed {seed}",
                    train_network,
                    names | networks.settings_of(model) | {"vectors": source, "seed": seed},
                    data + _vector_data(source),
                    networks.cost_of(model),
                )
                for seed in range(seeds)
            ]
            found.append(Row(domain, model, {}, jobs))
    return found


@cache
def vector_source(vectors: str) -> str:
    """What `load_vectors` takes. The general vectors are learned at the first call, and kept."""
    if vectors != GENERAL:
        return vectors
    name = f"vectors-{Job('', learn_vectors, SKIPGRAM, '').key}.bin"
    runner.run([Job("General word vectors", learn_vectors, SKIPGRAM | {"output": name}, "")], 1)
    return str(runner.RUNS / name)


def coverage(vectors: str) -> dict[str, dict[str, float]]:
    """The share of the words in each domain's test mentions that have a vector."""
    found: dict[str, dict[str, float]] = {domain: {} for domain in DOMAINS}
    for name in dict.fromkeys([vectors, networks.DEFAULT_VECTORS]):
        known = {fold(word).lower() for word in load_vectors(vector_source(name)).words}
        for domain, corpus in DOMAINS.items():
            names = " ".join(m.text for d in splits(*corpus)[2] for m in d.mentions)
            words = re.findall(r"[^\W_]+", fold(names).lower())
            found[domain][name] = 100 * fmean(word in known for word in words)
    return found


def judge(scores: Sequence[float], crf: float) -> dict[str, Any]:
    """A network's lead over the CRF, which has no seed, with its 95% interval."""
    lead = fmean(scores) - crf
    if len(scores) < 2:
        return {"lead": lead, "interval": None, "verdict": "undecided"}
    half = float(stats.t.ppf(0.975, len(scores) - 1)) * stdev(scores) / len(scores) ** 0.5
    low, high = lead - half, lead + half
    verdict = "ahead" if low > 0 else "competitive" if low > -MARGIN else "undecided"
    return {
        "lead": lead,
        "interval": [low, high],
        "verdict": "behind" if high < -MARGIN else verdict,
    }


def report(
    measured: Sequence[Row], covered: Mapping[str, Mapping[str, float]], vectors: str
) -> Report:
    crfs = {row.task: row.scores("test")[0] for row in measured if row.model == CRF}
    verdicts = [
        {"domain": row.task, "model": row.model} | judge(row.scores("test"), crfs[row.task])
        for row in measured
        if row.model != CRF
    ]
    notes = _notes(max(len(row.runs) for row in measured), vectors)
    blocks = [
        "# Are the features domain invariant?",
        " ".join([networks.written_by("domains", vectors, GENERAL), *notes]),
        "## The verdict",
        "Each figure is a network's test F1 less the CRF's. The paper calls its own lag of "
        f"{MARGIN} points behind BANNER competitive. So a network is *ahead* if its interval lies "
        f"above 0, *competitive* if above −{MARGIN}, and *behind* if below that. The interval is "
        "over seeds, and leaves out the choice of test set.",
        table(["Domain", "Model", "Lead", "95% interval", "Verdict"], map(_cells, verdicts)),
        "\n".join(_conclusions(verdicts)),
    ]
    for split, title in SPLITS.items():
        lines = [
            [r.task, r.model, *(spread(r.scores(split, m)) for m in METRICS)] for r in measured
        ]
        blocks += [f"## {title}", table(["Domain", "Model", "P", "R", "F1"], lines)]
    names = [f"`{name}`" for name in next(iter(covered.values()))]
    blocks += [
        "## Words with a vector",
        "This is the share of the words in the test mentions, in percent. `paper` is the authors'.",
        table(["Domain", *names], ([domain, *by.values()] for domain, by in covered.items())),
    ]
    data = {"notes": notes, "verdicts": verdicts, "coverage": covered}
    return Report("domains", blocks, data | {"rows": [row.as_dict() for row in measured]})


def _notes(seeds: int, vectors: str) -> list[str]:
    return [
        "The networks are those of Table 4, with no setting changed, on the package's tokens. "
        f"Exact match, in percent; the epoch is chosen on validation; {networks.over(seeds)}.",
        _GENERAL_NOTE.format(**SKIPGRAM) if vectors == GENERAL else networks.vectors_note(vectors),
        "The CRF is the BANNER-style one of Table 7, with no lexicon in any domain. Diseases are "
        "the control.",
    ]


def _cells(found: Mapping[str, Any]) -> list[str | None]:
    interval = found["interval"] and " to ".join(map(signed, found["interval"]))
    return [found["domain"], found["model"], signed(found["lead"]), interval, found["verdict"]]


def _conclusions(verdicts: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    control = next(iter(DOMAINS))
    for model in dict.fromkeys(found["model"] for found in verdicts):
        own = [v for v in verdicts if v["model"] == model and v["domain"] != control]
        behind = [v["domain"] for v in own if v["verdict"] == "behind"]
        undecided = [v["domain"] for v in own if v["verdict"] == "undecided"]
        if behind:
            yield f"- For {model} the claim **fails**: it is behind on {' and '.join(behind)}."
        elif undecided:
            yield f"- For {model} the claim is **undecided**, on {' and '.join(undecided)}."
        elif own:
            yield f"- For {model} the claim **holds** in each new domain."


@cache
def _data(domain: str) -> str:
    return data_digest(*splits(*DOMAINS[domain]))


@cache
def _vector_data(source: str) -> str:
    return data_digest(*load_vectors(source))
