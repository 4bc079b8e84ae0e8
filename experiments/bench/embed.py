"""`rnnner embed` against gensim: the same text, settings and threads, run in turns.

gensim gets its fastest mode, `corpus_file`, on text that is already tokenised. Our time includes
reading and tokenising the raw text. Both times include counting the vocabulary.
"""

import statistics
import time
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gensim.models import Word2Vec

import rnnner
from experiments.bench.timing import ratio
from rnnner.datasets.catalogue import files_of
from rnnner.datasets.fetch import fetch
from rnnner.word2vec.learning import Settings, embed
from rnnner.word2vec.wordfile import write_words

SETTINGS = Settings(min_count=4, threads=2)


def measure(every: int = 64, rounds: int = 3) -> dict[str, Any]:
    """Median seconds to learn vectors from one line in `every` of the unlabelled text."""
    lines = (
        document
        for file in files_of("text")
        for document in rnnner.read(fetch(file), "text", one_per_line=True)
    )
    documents = list(islice(lines, 0, None, every))
    with TemporaryDirectory() as folder:
        raw, tokenised = Path(folder, "raw.txt"), Path(folder, "tokenised.txt")
        raw.write_text("".join(document.text + "\n" for document in documents), "utf-8")
        tokens = write_words(documents, tokenised).total()
        embed(raw, settings=replace(SETTINGS, epochs=1), format="text")  # compiles the kernel

        contenders = {
            "rnnner": lambda: len(embed(raw, settings=SETTINGS, format="text").words),
            "gensim": lambda: len(word2vec(tokenised, SETTINGS)),
        }
        runs: dict[str, list[float]] = {name: [] for name in contenders}
        vocabulary = {}
        for _ in range(rounds):
            for name, train in contenders.items():
                start = time.perf_counter()
                vocabulary[name] = train()
                runs[name].append(time.perf_counter() - start)
    seconds = {name: statistics.median(times) for name, times in runs.items()}
    return {
        "share_of_lines": f"1/{every}",
        "tokens": tokens,
        "settings": asdict(SETTINGS),
        "vocabulary": vocabulary,
        "runs": runs,
        "seconds": seconds,
        "words_per_second": {name: SETTINGS.epochs * tokens / s for name, s in seconds.items()},
        "speedup": ratio(runs["gensim"], runs["rnnner"]),
    }


def word2vec(path: Path, settings: Settings) -> Any:
    """gensim's vectors from a file of tokens."""
    model = Word2Vec(
        corpus_file=str(path),
        sg=1,
        vector_size=settings.dimensions,
        window=settings.window,
        min_count=settings.min_count,
        negative=settings.negatives,
        sample=settings.sample,
        epochs=settings.epochs,
        workers=settings.threads,
    )
    return model.wv
