"""The benchmark's figures as the tables of docs/performance.md."""

from typing import Any

from experiments.bench.scale import RUNS
from experiments.bench.timing import Spread
from experiments.tables.networks import ENCODERS
from experiments.tables.report import table

_NAMES = {encoder: name for name, encoder in ENCODERS.items()}
_SIDES = {"ours": "rnnner", "pytorch": "PyTorch", "onnx": "ONNX Runtime"}
TAGGERS = {
    "ours": "rnnner",
    "dictionary": "Aho-Corasick on MeSH and Mondo",
    "spacy": "spaCy's NER",
    "bert int8": "BERT-base, int8, ONNX Runtime",
    "bert": "BERT-base, float32, PyTorch",
}


def sections(figures: dict[str, Any]) -> dict[str, str]:
    return {part: _WRITERS[part](figures[part]) for part in _WRITERS if part in figures}


def times(spread: Spread) -> str:
    """Such as "1.87× (1.80 to 1.95)"."""
    digits = 0 if spread["median"] >= 100 else 1 if spread["median"] >= 10 else 2
    median, least, most = (f"{spread[key]:,.{digits}f}" for key in ("median", "least", "most"))
    return f"{median}× ({least} to {most})"


def _machine(m: dict[str, Any]) -> str:
    versions = ", ".join(f"{name} {number}" for name, number in m["versions"].items())
    return f"{m['processor']}, {m['vector_bits']}-bit vectors, {m['cores']} cores; {versions}."


def _training(m: dict[str, Any]) -> str:
    header = ["Model", "Batch", "rnnner, tokens/s", "PyTorch", "Ratio", "GFLOP/s", "Of sgemm"]
    rows = [
        [
            f"{_NAMES[r['encoder']]}+{r['features'].upper()}",
            r["batch_size"],
            round(r["ours_tokens_per_second"]),
            round(r["pytorch_tokens_per_second"]),
            times(r["ratio"]),
            round(r["gflops"]) if "gflops" in r else None,
            f"{r['share_of_sgemm']['median']:.0%}" if "gflops" in r else None,
        ]
        for r in m["rows"]
    ]
    return (
        f"{table(header, rows)}\n\nAt one sentence an update, our Bi-LSTM+WE runs at "
        f"{times(m['ours_at_1_against_pytorch_at_32'])} the speed of PyTorch at batch 32. Peak "
        f"memory is {m['megabytes']['ours']:.0f} MB against {m['megabytes']['pytorch']:.0f} MB."
    )


def _inference(m: dict[str, Any]) -> str:
    rows = [
        [
            _SIDES[side],
            m["batch_size"].get(side),
            round(speed),
            times(m["ratio"][side]) if side in m["ratio"] else None,
            round(m["megabytes"][side]),
        ]
        for side, speed in m["tokens_per_second"].items()
    ]
    one = m["one_sentence"]
    return (
        table(["", "Best batch", "Tokens/s", "Our lead", "Peak MB"], rows)
        + f"\n\nWe do {m['gflops']:.0f} GFLOP/s of products, "
        f"{m['share_of_sgemm']['median']:.0%} of sgemm's {m['sgemm_gflops']:.0f}. "
        "The scores differ by at most "
        f"{m['largest_score_difference']:.0e}.\n\nOne sentence, from text to mentions, takes "
        f"{one['ours_microseconds']:.0f} µs. PyTorch takes {times(one['pytorch_ratio'])} as "
        f"long with pytorch-crf's decoder, and {times(one['pytorch_our_viterbi_ratio'])} with ours."
    )


def _raw_text(m: dict[str, Any]) -> str:
    rows = [
        [
            name,
            round(m["words_per_second"][side]),
            times(m["lead"][side]) if side != "ours" else None,
            *([f"{f1:.1f}" for f1 in m["f1"][side].values()] if side in m["f1"] else [None] * 3),
            round(m["megabytes"][side]) if side in m["megabytes"] else None,
        ]
        for side, name in TAGGERS.items()
    ]
    header = ["", "Words/s", "rnnner's lead", "NCBI F1", "BC5CDR F1", "BioRED F1", "Peak MB"]
    return table(header, rows)


def _pipeline(m: dict[str, Any]) -> str:
    names = {"ours in full": "rnnner", "assembled": "spaCy's NER, gilda and negspacy"}
    rows = [
        [
            name,
            round(m["words_per_second"][side]),
            times(m["lead"][side]) if side == "assembled" else None,
            *(f"{f1:.1f}" for f1 in (*m["concepts"][side].values(), m["negated"][side])),
            round(m["megabytes"][side]),
        ]
        for side, name in names.items()
    ]
    scores = "NCBI concepts", "BC5CDR concepts", f"Negation ({m['negated_count']} mentions)"
    return table(["", "Words/s", "rnnner's lead", *scores, "Peak MB"], rows)


def _startup(m: dict[str, Any]) -> str:
    seconds = m["seconds"]
    in_full = f", and {seconds['in full']:.2f} s with every stage" if "in full" in seconds else ""
    return (
        f"`rnnner tag` on one sentence takes {seconds['ours']:.2f} s{in_full}. Of that, "
        f"{seconds['import']:.2f} s go to starting Python and importing Numba. The first run "
        f"compiles the kernels, and takes {m['cold_seconds']:.0f} s."
    )


def _growth(m: dict[str, Any]) -> str:
    rows = [
        [task, f"ten times the {grown}", times(cost["time"]), f"{cost['memory']:.1f}×"]
        for task, found in m.items()
        for grown, cost in found.items()
    ]
    return table(["Work", "Input", "Time", "Working memory"], rows)


def _avx2(m: dict[str, Any]) -> str:
    if not m:
        return "This processor has no AVX2."
    rows = [["Raw text to mentions, against float32 BERT-base", times(m["raw_text"])]] + [
        [f"Training Bi-LSTM+WE at batch {size}, against PyTorch", times(spread)]
        for size, spread in m["training"].items()
    ]
    return table(["With AVX2 alone", "rnnner's lead"], rows)


def _embed(m: dict[str, Any]) -> str:
    speeds = m["words_per_second"]
    return (
        f"On {m['share_of_lines']} of the unlabelled text's lines ({m['tokens']:,} tokens), with "
        f"{m['settings']['threads']} threads, `rnnner embed` trains on {speeds['rnnner']:,.0f} "
        f"words a second and gensim on {speeds['gensim']:,.0f}: {times(m['speedup'])}."
    )


def _scale(m: dict[str, Any]) -> str:
    rows = [
        [
            "`" + " ".join(["tag", *RUNS.get(label, [])]) + "`",
            run["documents"],
            run["seconds"],
            round(run["peak_mb"]),
        ]
        for label, run in m["runs"].items()
    ]
    in_full = m.get("jobs_speedup_in_full")
    return (
        table(["", "Abstracts", "Seconds", "Peak MB, largest process"], rows)
        + f"\n\nTwo jobs are {times(m['jobs_speedup'])} as fast as one"
        + (f", and {times(in_full)} with every stage" if in_full else "")
        + f". Their output is {'identical' if m['jobs_identical'] else 'DIFFERENT'}. "
        "The larger input takes "
        f"{times(m['time_ratio'])} the time and {m['memory_ratio']:.2f}× the memory. At "
        f"{m['documents_per_second']:,.0f} abstracts a second on a core, "
        f"{m['pubmed_records'] // 10**6} million records take about "
        f"{m['pubmed_core_hours']:.0f} core-hours."
    )


_WRITERS = {
    "machine": _machine,
    "raw_text": _raw_text,
    "pipeline": _pipeline,
    "scale": _scale,
    "startup": _startup,
    "training": _training,
    "inference": _inference,
    "avx2": _avx2,
    "growth": _growth,
    "embed": _embed,
}
