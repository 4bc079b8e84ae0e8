"""Raw text to scored mentions: the default model against a BERT-base tagger in PyTorch."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from statistics import median
from typing import Any

import rnnner
from experiments.bench.timing import fastest, in_new_process, interleave, peak_megabytes, ratio
from rnnner.datasets.fetch import fetch
from rnnner.text.document import Document
from rnnner.text.sentences import sentences_of

BERT = "dslim/bert-base-NER"  # BioBERT's architecture and vocabulary, so its speed
ROUNDS, OUR_ABSTRACTS, BERT_ABSTRACTS = 5, 1500, 3
BERT_BATCHES = (4, 16)


def abstracts(count: int) -> list[Document]:
    return list(islice(rnnner.read(fetch("text/ohsumed.txt.gz"), one_per_line=True), count))


def bert() -> Callable[[list[Document], int], object]:
    """It reads sentences sorted by length, and stops at each piece's best tag and probability."""
    import torch
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    torch.set_num_threads(1)
    tokenizer = AutoTokenizer.from_pretrained(BERT)
    model = AutoModelForTokenClassification.from_pretrained(BERT).eval()

    @torch.inference_mode()
    def tag(documents: list[Document], size: int) -> object:
        texts = [d.text[start:end] for d in documents for start, end in sentences_of(d)]
        texts.sort(key=lambda text: len(tokenizer.tokenize(text)))
        batches = (texts[k : k + size] for k in range(0, len(texts), size))
        inputs = (tokenizer(batch, padding=True, return_tensors="pt") for batch in batches)
        return [model(**pieces).logits.softmax(-1).max(-1) for pieces in inputs]

    return tag


def measure(model: str = "general") -> dict[str, Any]:
    tagger, theirs, many = rnnner.load(model), bert(), abstracts(OUR_ABSTRACTS)
    few = many[:: OUR_ABSTRACTS // BERT_ABSTRACTS]
    sizes = {f"bert {size}": partial(theirs, few, size) for size in BERT_BATCHES}
    best = fastest(interleave(sizes, 1), "bert")
    work: dict[str, Callable[[], object]] = {"bert": sizes[best]}
    work["ours"] = lambda: list(tagger.tag_documents(many))
    times = interleave(work, ROUNDS)
    words = {"ours": _words(many), "bert": _words(few)}
    return {
        "words_per_second": {side: words[side] / median(times[side]) for side in words},
        "ratio": ratio(times["bert"], times["ours"]) * words["ours"] / words["bert"],
        "bert_batch_size": int(best.split()[1]),
        "megabytes": {s: in_new_process(__name__, f"memory({s!r}, {model!r})") for s in words},
    }


def memory(side: str, model: str) -> float:
    if side == "ours":
        list(rnnner.load(model).tag_documents(abstracts(2 * OUR_ABSTRACTS)))
    else:
        bert()(abstracts(1), BERT_BATCHES[0])
    return peak_megabytes()


def _words(documents: list[Document]) -> int:
    return sum(len(document.text.split()) for document in documents)
