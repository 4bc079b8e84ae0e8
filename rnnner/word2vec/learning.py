"""Learn word vectors from unlabelled text, with word2vec's sampling and schedule."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from rnnner.cores import core_count
from rnnner.datasets.inputs import read
from rnnner.errors import RnnnerError
from rnnner.formats.vectors import Vectors
from rnnner.nn.tuned.arrays import empty, zeros_like
from rnnner.nn.tuned.skipgram import COLUMNS
from rnnner.word2vec.skipgram import Windows, train_windows
from rnnner.word2vec.wordfile import frequent_words, write_numbers, write_words

_STRETCH = 1 << 16  # positions that a thread takes at a time
_FIRST_RATE, _LAST_RATE = 0.025, 0.0001


@dataclass(frozen=True)
class Settings:
    dimensions: int = 100
    window: int = 5  # the most words on each side
    min_count: int = 5
    negatives: int = 5
    epochs: int = 5
    sample: float = 1e-3  # words with a larger share of the text are thinned out; 0 keeps all
    positional: bool = False  # tell the two next neighbours from each other, and from the rest
    threads: int | None = None  # one for each core. With 1, the seed fixes the result.
    seed: int = 0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            least = 0 if name in ("sample", "positional", "seed") else 1
            if value is not None and not least <= value < float("inf"):
                raise RnnnerError(f"{name} must be a number from {least} up, not {value}")


def embed(
    *sources: str | os.PathLike[str],
    settings: Settings | None = None,
    on_progress: Callable[[int, float], None] | None = None,
    **read_options: Any,
) -> Vectors:
    """Vectors for the folded, lower-case tokens of the sources, most frequent first.

    A source is anything that `rnnner.read` takes. `on_progress` hears how many words have been
    trained on, and what fraction of the run that is.
    """
    settings = settings or Settings()
    read_options["one_per_line"] = True
    documents = (document for source in sources for document in read(source, **read_options))
    with TemporaryDirectory(prefix="rnnner-") as folder:
        words_path, numbers_path = Path(folder, "words"), Path(folder, "numbers")
        counter = write_words(documents, words_path)
        words = frequent_words(counter, settings.min_count)
        if len(words) < 2:
            raise RnnnerError(
                f"{', '.join(map(str, sources))}: too little text: fewer than two words occur "
                f"{settings.min_count} times or more"
            )
        counts = np.array([counter[word] for word in words], np.float64)
        del counter
        length = write_numbers(words_path, words, numbers_path)
        words_path.unlink()
        return Vectors(words, _Run(numbers_path, length, counts, settings).train(on_progress))


class _Run:
    """The matrices, and what a thread needs to train them on one stretch of the file."""

    def __init__(self, path: Path, length: int, counts: np.ndarray, settings: Settings) -> None:
        self.path, self.length, self.settings = path, length, settings
        self.rng = np.random.default_rng(settings.seed)
        V, D = len(counts), settings.dimensions
        self.inputs = empty(V, D + -D % COLUMNS, np.dtype(np.float32))
        self.inputs[:] = 0
        self.outputs = [zeros_like(self.inputs) for _ in range(3 if settings.positional else 1)]
        self.inputs[:, :D] = (2 * self.rng.random((V, D), np.float32) - 1) / D

        # A word of frequency f is kept with probability √(sample / f) + sample / f.
        ratio = settings.sample * counts.sum() / counts if settings.sample else np.ones(V)
        self.keep = np.append(np.sqrt(ratio) + ratio, 1).astype(np.float32)  # the last is BREAK's
        # Negatives are drawn in proportion to count^¾, from a table with that many of each word.
        bounds = np.cumsum(counts**0.75)
        bounds = np.round(bounds * (max(1 << 20, 32 * V) / bounds[-1])).astype(np.int64)
        self.noise = np.repeat(np.arange(V, dtype=np.int32), np.diff(bounds, prepend=0))

    def train(self, on_progress: Callable[[int, float], None] | None) -> np.ndarray:
        total, done = self.settings.epochs * self.length, 0
        pool = ThreadPoolExecutor(self.settings.threads or core_count())
        try:
            for epoch in range(self.settings.epochs):
                starts = self.rng.permutation(np.arange(0, self.length, _STRETCH))
                sizes = np.minimum(self.length - starts, _STRETCH)
                positions = epoch * self.length + sizes.cumsum() - sizes
                for size in pool.map(self._train_stretch, starts.tolist(), positions.tolist()):
                    done += size
                    if on_progress:
                        on_progress(done, done / total)
        finally:
            pool.shutdown(cancel_futures=True)
        matrix = self.inputs[:, : self.settings.dimensions].copy()
        if not np.isfinite(matrix).all():
            raise RnnnerError("training diverged: use a smaller window or fewer negatives")
        return matrix

    def _train_stretch(self, start: int, position: int) -> int:
        """Train on the stretch at `start`, which comes `position` words into the whole run."""
        settings = self.settings
        rng = np.random.default_rng((settings.seed, 1, position))
        words = np.fromfile(self.path, np.int32, _STRETCH, offset=4 * start)
        size = len(words)
        words = words[rng.random(size, np.float32) < self.keep[words]]
        N = len(words)
        progress = np.linspace(position, position + size, N) / (settings.epochs * self.length)
        windows = Windows(
            words,
            reach=rng.integers(1, settings.window + 1, N, np.int32),
            negatives=self.noise.take(rng.integers(len(self.noise), size=(N, settings.negatives))),
            rates=(_FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * progress).astype(np.float32),
        )
        parts = _by_position(windows) if settings.positional else [windows]
        for outputs, part in zip(self.outputs, parts):
            train_windows(self.inputs, outputs, part)
        return size


def _by_position(windows: Windows) -> list[Windows]:
    """Windows in three parts, each to have its own output vectors (after Ling et al., 2015)."""
    next_only = windows._replace(reach=np.ones_like(windows.reach))
    return [windows._replace(nearest=2), *(next_only._replace(sides=(s, s)) for s in (1, -1))]
