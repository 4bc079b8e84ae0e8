"""What linking adds to tagging: time, start-up and memory, and memory over a million new names.

Alone, without the last, it takes under a minute: python -m experiments.bench.linking
"""

import gzip
import random
import subprocess
import sys
import time
from itertools import islice
from statistics import median
from typing import Any

import rnnner
from experiments.bench.timing import in_new_process, interleave, peak_megabytes
from experiments.pages import fill
from rnnner.concepts.vocabulary import bundled_vocabulary
from rnnner.datasets.fetch import fetch
from rnnner.text.batching import batches
from rnnner.text.document import Document, Mention
from rnnner.text.stage import Batch

ABSTRACTS, NAMES = 20_000, 1_000_000
_TAG = [sys.executable, "-m", "rnnner", "tag", "--text", "Wilson disease (WD) is rare."]


def measure() -> dict[str, Any]:
    figures = costs() | in_new_process(__spec__.name, f"growth({NAMES})")
    fill("linking.md", {"cost": _table(figures)})
    return figures


def costs() -> dict[str, Any]:
    def run(*options: str) -> None:
        subprocess.run([*_TAG, *options], capture_output=True, check=True)

    starts = interleave({"tag": run, "link": lambda: run("--link")}, 3)
    added = median(link - tag for link, tag in zip(starts["link"], starts["tag"]))
    return in_new_process(__spec__.name, f"throughput({ABSTRACTS})") | {"start_seconds": added}


def throughput(count: int) -> dict[str, float]:
    """Each batch is tagged and then linked, so that a drifting machine slows both alike."""
    from rnnner.linking.linker import load_linker

    with gzip.open(fetch("text/ohsumed.txt.gz"), "rt", encoding="utf-8") as lines:
        texts = dict.fromkeys(islice((line for line in lines if len(line) > 600), count))
    work = list(batches(Document(str(k), text) for k, text in enumerate(texts)))
    tagger = rnnner.load()
    first = list(tagger.tag_documents(work[0]))
    before = peak_megabytes()
    load_linker()(first[:20])  # loads the kernels
    linker, tagging, linking, names = load_linker(), 0.0, 0.0, set()
    for batch in work:
        start = time.process_time()
        shared = Batch(batch)
        shared[:] = tagged = tagger.tag_batch(shared)
        middle = time.process_time()
        linker(shared)
        tagging, linking = tagging + middle - start, linking + time.process_time() - middle
        names |= {mention.text for document in tagged for mention in document.mentions}
    return {
        "abstracts": len(texts),
        "names": len(names),
        "tagging_seconds": tagging,
        "linking_seconds": linking,
        "added_megabytes": peak_megabytes() - before,
    }


def growth(count: int) -> dict[str, float]:
    """Peak memory after a fifth of `count` distinct names, and after all."""
    from rnnner.linking.linker import load_linker

    linker, rng, peaks = load_linker(), random.Random(0), []
    real = [concept.name for concept in bundled_vocabulary()]
    for _ in range(count // 5000):
        names = [
            f"{''.join(rng.choices('abcdefghilmnoprstu', k=9))} {rng.choice(real)}"
            for _ in range(5000)
        ]
        linker([Document("", name, (Mention(0, len(name), name, "Disease"),)) for name in names])
        peaks.append(peak_megabytes())
    return {"early_megabytes": peaks[len(peaks) // 5 - 1], "late_megabytes": peaks[-1]}


def _table(f: dict[str, Any]) -> str:
    share = f["linking_seconds"] / f["tagging_seconds"]
    return "\n".join(
        [
            "| | Measured |",
            "|---|---|",
            f"| Time for {f['abstracts']:,} distinct abstracts ({f['names']:,} distinct names) | "
            f"{f['linking_seconds']:.1f} s on top of {f['tagging_seconds']:.1f} s: {share:.0%} |",
            f"| Added to a warm start | {f['start_seconds']:.2f} s |",
            f"| Added to peak memory | {f['added_megabytes']:.0f} MB |",
            f"| Peak memory after {NAMES // 5:,} and {NAMES:,} distinct names | "
            f"{f['early_megabytes']:.0f} and {f['late_megabytes']:.0f} MB |",
        ]
    )


if __name__ == "__main__":
    print(costs())
