"""Pictures for the course, from runs made on the spot."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

import rnnner
from experiments.lessons import COURSE, script
from rnnner.nn.gradcheck import TOLERANCE, check_layer, randomise
from rnnner.text.analysis import Analysis
from rnnner.training.gradient_cases import layer_cases

CELLS = ("rnn", "gru", "lstm")
REACH = 30


def gradient_distance() -> Figure:
    documents = list(rnnner.read("paper-a:train"))
    figure, axes = plt.subplots(figsize=(6.5, 3.8))
    for cell in CELLS:
        config = rnnner.Config.paper(encoder=cell, epochs=2)
        model = rnnner.train(documents, None, config, vectors="paper")._model
        words, rows, offsets = model.encode(Analysis(documents))
        norms, rng = [], np.random.default_rng(0)
        for start in offsets[:-1][np.diff(offsets) > REACH][:200]:
            x, _ = model.network.features.forward(words.take(rows[start : start + REACH + 1]))
            h, backward = model.network.encoder.forward(x, np.array([0, len(x)]))
            dh = np.zeros_like(h)
            dh[-1, : config.hidden] = rng.normal(size=config.hidden)
            norms.append(np.linalg.norm(backward(dh).astype(float), axis=1)[::-1])
        typical = np.median(norms, axis=0)
        axes.semilogy(typical / typical[0], label=cell.upper())
    axes.set(xlabel="words back from the loss", ylabel="|dx|, relative to distance 0")
    axes.set_title("Median over 200 training sentences")
    axes.legend()
    return figure


def ncbi_lesson() -> Figure:
    names: dict[str, Any] = {}
    exec(script(COURSE / "ncbi.md").partition("figure.savefig")[0], names)
    return names["figure"]


def lattice() -> Figure:
    text = "Hereditary nonpolyposis colon cancer and severe copper toxicity were seen."
    model, tokens = rnnner.load()._model, Analysis([rnnner.Document("", text)])
    z, crf = model.network.scores(model.encode(tokens)), model.network.crf
    marginals, path = crf.marginals(z, tokens.offsets).tags, crf.viterbi(z, tokens.offsets)
    A = crf.A.value + crf.rules.next
    figure, axes = plt.subplots(figsize=(9.5, 3.8))
    for t in range(len(z) - 1):
        for i, j in np.argwhere(np.isfinite(A)):
            axes.plot([t, t + 1], [i, j], color="0.88", lw=0.7, zorder=0)
    axes.plot(path, color="C1", lw=3, zorder=1)
    for (t, j), p in np.ndenumerate(marginals):
        axes.scatter(t, j, 750, [p], cmap="Blues", vmin=0, vmax=1, edgecolors="0.6", zorder=2)
        axes.text(t, j, f"{p:.2f}", ha="center", va="center", size=8, c="w" if p > 0.6 else "k")
    axes.set_xticks(range(len(z)), [tokens.forms[word] for word in tokens.words], size=9)
    axes.set_yticks(range(len(A)), [name[0] for name in model.tags.names])
    axes.set(ylim=(len(A) - 0.5, -0.5), title="The general model's marginals, and Viterbi's path")
    return figure


def finite_differences() -> Figure:
    steps = np.logspace(-11, -1, 21)
    figure, axes = plt.subplots(figsize=(6.5, 3.8))
    for name, layer, inputs in layer_cases():
        if name in CELLS:
            errors = [max(check_layer(randomise(layer), *inputs, step=s).values()) for s in steps]
            axes.loglog(steps, errors, ".-", label=name.upper())
    axes.axhline(TOLERANCE, color="0.5", linestyle="--", label="tolerance")
    axes.set(xlabel="step", ylabel="worst relative error, float64")
    axes.set_title("Rounding rules on the left, truncation on the right")
    axes.legend()
    return figure
