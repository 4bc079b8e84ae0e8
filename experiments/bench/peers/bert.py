"""A BERT-base tagger: in float32 in PyTorch, and quantised to int8 in ONNX Runtime.

It reads sentences sorted by length, and stops at each piece's best tag and probability. It has not
learned diseases, so only its speed is measured.
"""

import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from scipy.special import softmax
from transformers import AutoModelForTokenClassification, AutoTokenizer

from experiments.runner import RUNS
from rnnner.text.analysis import Analysis
from rnnner.text.document import Document

NAME = "dslim/bert-base-NER"  # BioBERT's architecture and vocabulary, so its speed
QUANTISED = RUNS / "bert-int8.onnx"
_INPUTS = ["input_ids", "attention_mask"]

Tag = Callable[[list[Document], int], object]  # takes the documents and a batch size


def in_float32() -> Tag:
    torch.set_num_threads(1)
    tokenizer, model = AutoTokenizer.from_pretrained(NAME), _model()

    @torch.inference_mode()
    def tag(documents: list[Document], size: int) -> object:
        batches = _batches(tokenizer, documents, size, "pt")
        return [model(**pieces).logits.softmax(-1).max(-1) for pieces in batches]

    return tag


def in_int8() -> Tag:
    import onnxruntime

    if not QUANTISED.exists():
        _quantise()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(QUANTISED, options, ["CPUExecutionProvider"])
    tokenizer = AutoTokenizer.from_pretrained(NAME)

    def tag(documents: list[Document], size: int) -> object:
        batches = _batches(tokenizer, documents, size, "np")
        logits = (session.run(None, {n: pieces[n] for n in _INPUTS})[0] for pieces in batches)
        return [(z.argmax(-1), softmax(z, -1).max(-1)) for z in logits]

    return tag


def _model(**options: Any) -> Any:
    return AutoModelForTokenClassification.from_pretrained(NAME, **options).eval()


def _batches(tokenizer: Any, documents: list[Document], size: int, kind: str) -> Iterator[Any]:
    texts = [
        d.text[start:end]
        for d, spans in zip(documents, Analysis(documents).sentence_spans())
        for start, end in spans
    ]
    texts.sort(key=lambda text: len(tokenizer.tokenize(text)))
    for first in range(0, len(texts), size):
        yield tokenizer(texts[first : first + size], padding=True, return_tensors=kind)


def _quantise() -> None:
    """ONNX Runtime's own recipe: fuse the layers' operations, then round the weights."""
    from onnx import TensorProto
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model

    example = AutoTokenizer.from_pretrained(NAME)(["A b", "c"], padding=True, return_tensors="pt")
    RUNS.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exported, fused = (str(Path(folder, name)) for name in ("exported.onnx", "fused.onnx"))
        torch.onnx.export(
            _model(attn_implementation="eager"),  # the plain form, with fewer steps
            tuple(example[name] for name in _INPUTS),
            exported,
            input_names=_INPUTS,
            dynamic_axes={name: {0: "sentences", 1: "pieces"} for name in _INPUTS},
            dynamo=False,
        )
        optimize_model(exported, "bert").save_model_to_file(fused)
        quantize_dynamic(fused, QUANTISED, extra_options={"DefaultTensorType": TensorProto.FLOAT})
