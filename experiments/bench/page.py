"""The benchmark's figures as the tables of docs/performance.md."""

from typing import Any

from experiments.tables.networks import ENCODERS
from experiments.tables.report import table

_NAMES = {encoder: name for name, encoder in ENCODERS.items()}
_SIDES = {"ours": "rnnner", "pytorch": "PyTorch", "onnx": "ONNX Runtime", "bert": "BERT-base"}


def sections(figures: dict[str, Any]) -> dict[str, str]:
    return {part: _WRITERS[part](figures[part]) for part in _WRITERS if part in figures}


def _machine(m: dict[str, Any]) -> str:
    versions = ", ".join(f"{name} {number}" for name, number in m["versions"].items())
    return f"{m['processor']}, {m['cores']} cores; {versions}."


def _training(m: dict[str, Any]) -> str:
    header = ["Model", "Batch", "rnnner, tokens/s", "PyTorch", "Ratio", "GFLOP/s", "Of sgemm"]
    rows = [
        [
            f"{_NAMES[r['encoder']]}+{r['features'].upper()}",
            r["batch_size"],
            round(r["ours_tokens_per_second"]),
            round(r["pytorch_tokens_per_second"]),
            f"{r['ratio']:.1f}×",
            *([round(r["gflops"]), f"{r['share_of_sgemm']:.0%}"] if "gflops" in r else [None] * 2),
        ]
        for r in m["rows"]
    ]
    return (
        f"{table(header, rows)}\n\nAt one sentence an update, our Bi-LSTM+WE runs at "
        f"{m['ours_at_1_against_pytorch_at_32']:.2f}× the speed of PyTorch at batch 32. Peak "
        f"memory is {m['megabytes']['ours']:.0f} MB against {m['megabytes']['pytorch']:.0f} MB."
    )


def _inference(m: dict[str, Any]) -> str:
    rows = [
        [
            _SIDES[side],
            m["batch_size"].get(side),
            round(speed),
            f"{m['ratio'][side]:.2f}×" if side in m["ratio"] else None,
            round(m["megabytes"][side]),
        ]
        for side, speed in m["tokens_per_second"].items()
    ]
    one = m["one_sentence"]
    return (
        table(["", "Best batch", "Tokens/s", "Our lead", "Peak MB"], rows)
        + f"\n\nWe do {m['gflops']:.0f} GFLOP/s of products, {m['share_of_sgemm']:.0%} of sgemm's "
        f"{m['sgemm_gflops']:.0f}. The scores differ by at most "
        f"{m['largest_score_difference']:.0e}.\n\nOne sentence, from text to mentions, takes "
        f"{one['ours_microseconds']:.0f} µs. PyTorch takes {one['pytorch_ratio']:.1f}× as long "
        f"with pytorch-crf's decoder, and {one['pytorch_our_viterbi_ratio']:.1f}× with ours."
    )


def _transformer(m: dict[str, Any]) -> str:
    speeds = m["words_per_second"]
    rows = [[_SIDES[side], round(speeds[side]), round(m["megabytes"][side])] for side in speeds]
    return f"{table(['', 'Words/s', 'Peak MB'], rows)}\n\nThe ratio is {m['ratio']:,.0f}×."


def _startup(m: dict[str, Any]) -> str:
    return (
        f"`rnnner tag` on one sentence takes {m['warm_seconds']:.2f} s, which is {m['ratio']:.2f}× "
        f'`python -c "import numba, scipy.linalg"`. The first run takes {m["cold_seconds"]:.0f} s.'
    )


def _growth(m: dict[str, Any]) -> str:
    rows = [
        [task, f"ten times the {grown}", f"{cost['time']:.1f}×", f"{cost['memory']:.1f}×"]
        for task, found in m.items()
        for grown, cost in found.items()
    ]
    return table(["Work", "Input", "Time", "Working memory"], rows)


def _processes(m: dict[str, Any]) -> str:
    return f"Two processes finish table runs {m['ratio']:.2f}× as fast as one."


def _settings(m: dict[str, Any]) -> str:
    rows = [[name, *map(round, speeds.values())] for name, speeds in m.items()]
    return table(["Setting", "Training, tokens/s", "Tagging, tokens/s", "sgemm, GFLOP/s"], rows)


def _embed(m: dict[str, Any]) -> str:
    speeds = m["words_per_second"]
    return (
        f"On {m['share_of_lines']} of the unlabelled text's lines ({m['tokens']:,} tokens), with "
        f"{m['settings']['threads']} threads, `rnnner embed` trains on {speeds['rnnner']:,.0f} "
        f"words a second and gensim on {speeds['gensim']:,.0f}: {m['speedup']:.1f}×."
    )


def _scale(m: dict[str, Any]) -> str:
    rows = [
        [m[run]["documents"], jobs, round(m[run]["seconds"]), round(m[run]["peak_mb"])]
        for run, jobs in (("small", 1), ("large", 1), ("two_jobs", 2))
    ]
    return (
        table(["Abstracts", "Jobs", "Seconds", "Peak MB, largest process"], rows)
        + f"\n\nThe larger input takes {m['time_ratio']:.1f}× the time and "
        f"{m['memory_ratio']:.2f}× the memory. Two jobs are {m['jobs_speedup']:.2f}× as fast as "
        f"one, with {'identical' if m['jobs_identical'] else 'DIFFERENT'} output. At "
        f"{m['documents_per_second']:,.0f} abstracts a second on a core, "
        f"{m['pubmed_records'] // 10**6} million records take about "
        f"{m['pubmed_core_hours']:.0f} core-hours."
    )


_WRITERS = {
    "machine": _machine,
    "training": _training,
    "inference": _inference,
    "transformer": _transformer,
    "startup": _startup,
    "growth": _growth,
    "processes": _processes,
    "settings": _settings,
    "embed": _embed,
    "scale": _scale,
}
