"""Tagging speed of Bi-LSTM+WE against PyTorch and ONNX Runtime. All three use our Viterbi."""

import io
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

import rnnner
from experiments.bench.timing import (
    SGEMM_GFLOP,
    fastest,
    in_new_process,
    interleave,
    peak_megabytes,
    ratio,
    sgemm,
)
from experiments.bench.workload import corpus, encoded, trained
from rnnner.features.encoded import Sentences
from rnnner.model.tagger import Tagger
from rnnner.text.code_points import code_points
from rnnner.text.schemes import chunks
from rnnner.text.tokens import token_spans

BATCH_SIZES = (16, 64, 256)
ROUNDS = 5
Scorer = Callable[[np.ndarray], np.ndarray]  # ids [T, S] to scores [T, S, K]


def pytorch(tagger: Tagger) -> Scorer:
    import torch

    from experiments.bench.pytorch_twin import Peer

    peer = Peer(tagger.config, tagger._model.weights).eval()
    return torch.inference_mode()(lambda ids: peer(torch.from_numpy(ids)).numpy())


def export(tagger: Tagger) -> bytes:
    import torch

    from experiments.bench.pytorch_twin import Peer

    peer, file = Peer(tagger.config, tagger._model.weights).eval(), io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            peer,
            (torch.zeros((5, 2), dtype=torch.int64),),
            file,  # type: ignore[arg-type]
            input_names=["ids"],
            dynamic_axes={"ids": {0: "T", 1: "S"}},
            dynamo=False,
        )
    return file.getvalue()


def onnx(model: bytes) -> Scorer:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    return lambda ids: session.run(None, {"ids": ids})[0]


def batched(scorer: Scorer, sentences: Sentences, size: int) -> Callable[[], np.ndarray]:
    """A peer's scores [N, K]. Its batches are of one length, unpadded, and made beforehand."""
    words, rows, offsets = sentences
    lengths, groups = np.diff(offsets), []
    for length in np.unique(lengths):
        firsts = offsets[:-1][lengths == length]
        for part in np.array_split(firsts, -(-len(firsts) // size)):
            tokens = part + np.arange(length)[:, None]
            groups.append((tokens, words.ids[rows[tokens], 0].astype(np.int64)))

    def scores() -> np.ndarray:
        z = np.empty((len(rows), 3), np.float32)
        for tokens, ids in groups:
            z[tokens] = scorer(ids)
        return z

    return scores


def measure() -> dict[str, Any]:
    tagger = trained()
    sentences = encoded(tagger._model, corpus()).sentences
    model = export(tagger)
    peers = {"pytorch": pytorch(tagger), "onnx": onnx(model)}
    scorers = {"ours": lambda: tagger._model.network.scores(sentences)}
    scorers |= {f"{n} {b}": batched(s, sentences, b) for n, s in peers.items() for b in BATCH_SIZES}
    trial = interleave(scorers, 1)
    best = {side: scorers[fastest(trial, side)] for side in ("ours", *peers)}
    difference = max(float(np.abs(best[side]() - best["ours"]()).max()) for side in peers)
    assert difference < 1e-3, difference
    viterbi = tagger._model.network.crf.viterbi

    def tagging(scores: Callable[[], np.ndarray]) -> Callable[[], object]:
        return lambda: viterbi(scores(), sentences.offsets)

    times = interleave({n: tagging(s) for n, s in best.items()} | {"sgemm": sgemm}, ROUNDS)
    N, V = len(sentences.rows), len(sentences.words.ids)
    gflop = 2 * (V * 50 * 800 + N * (100 * 800 + 200 * 3)) / 1e9  # only what we really multiply
    with tempfile.TemporaryDirectory() as folder:
        tagger.save(Path(folder, "model"))
        Path(folder, "onnx").write_bytes(model)
        megabytes = {n: in_new_process(__name__, f"memory({n!r}, {folder!r})") for n in best}
    return {
        "tokens_per_second": {side: N / median(times[side]) for side in best},
        "ratio": {side: ratio(times[side], times["ours"]) for side in peers},
        "batch_size": {side: int(fastest(trial, side).split()[1]) for side in peers},
        "largest_score_difference": difference,
        "gflops": gflop / median(times["ours"]),
        "sgemm_gflops": SGEMM_GFLOP / median(times["sgemm"]),
        "share_of_sgemm": ratio(times["sgemm"], times["ours"], gflop / SGEMM_GFLOP),
        "megabytes": megabytes,
        "one_sentence": _one_sentence(tagger, peers["pytorch"]),
    }


def _one_sentence(tagger: Tagger, scorer: Scorer) -> dict[str, Any]:
    """Text to mentions. PyTorch's side splits no sentences, and gives no scores."""
    import torch

    from experiments.bench.pytorch_twin import Peer

    crf = Peer(tagger.config, tagger._model.weights).crf
    ids, names = tagger._model.vocabulary._word_ids, tagger._model.tags.names
    viterbi = tagger._model.network.crf.viterbi
    texts = [document.text for document in corpus()[:100]]

    def peer(text: str, decode: Callable[[np.ndarray], list[int]]) -> list[str]:
        starts, ends = (edges.tolist() for edges in token_spans(code_points(text)))
        row = np.array([[ids.get(text[a:b].lower(), 0)] for a, b in zip(starts, ends)])
        found = chunks([names[k] for k in decode(scorer(row))])
        return [text[starts[first] : ends[end - 1]] for first, end, _ in found]

    def ours(z: np.ndarray) -> list[int]:
        return viterbi(z[:, 0], np.array([0, len(z)])).tolist()

    theirs = torch.inference_mode()(lambda z: crf.decode(torch.from_numpy(z))[0])
    work: dict[str, Callable[[], object]] = {
        "ours": lambda: [tagger.tag(text) for text in texts],
        "pytorch": lambda: [peer(text, theirs) for text in texts],
        "pytorch_our_viterbi": lambda: [peer(text, ours) for text in texts],
    }
    times = interleave(work, 3 * ROUNDS)
    return {f"{side}_microseconds": 1e6 * median(t) / len(texts) for side, t in times.items()} | {
        f"{side}_ratio": ratio(times[side], times["ours"]) for side in work if side != "ours"
    }


def memory(side: str, folder: str) -> float:
    tagger = rnnner.load(Path(folder, "model"))
    sentences = encoded(tagger._model, corpus()).sentences
    if side == "ours":
        tagger._model.network.scores(sentences)
    else:
        scorer = pytorch(tagger) if side == "pytorch" else onnx(Path(folder, "onnx").read_bytes())
        batched(scorer, sentences, 64)()
    return peak_megabytes()
