"""One side of a comparison with the release. A line of input is a function here and its arguments.

It uses only public names, so that either version can run it.
"""

import sys
import time
from dataclasses import replace
from functools import cache

import rnnner

_SENTENCES = 640
_WARM_STEPS = 2
_waiting: list[rnnner.Document] = []


@cache
def _corpus(name: str) -> list[rnnner.Document]:
    return list(rnnner.read(name))


@cache
def _tagger() -> rnnner.Tagger:
    return rnnner.load(sys.argv[1])


def train(encoder: str, features: str = "", batch_size: str = "") -> float:
    """The seconds from an epoch's first updates to its last."""
    config = rnnner.Config.modern(epochs=1)
    if encoder != "modern":
        config = rnnner.Config.paper(
            encoder=encoder, features=features, batch_size=int(batch_size), epochs=1
        )
    config = replace(config, word_init="random")
    times: list[float] = []
    documents = _corpus("paper-a:train")[:_SENTENCES]
    rnnner.train(documents, None, config, on_step=lambda *_: times.append(time.process_time()))
    return times[-1] - times[_WARM_STEPS]


def read(file: str) -> float:
    """Keep the file's documents for `tag next`."""
    _waiting.extend(rnnner.read(file))
    return len(_waiting)


def score(file: str) -> float:
    gold = list(rnnner.read(file))
    return rnnner.evaluate(gold, _tagger().tag_documents(gold), untyped=True).f1


def tag(what: str, count: str = "200") -> float:
    tagger, documents, sentences = _tagger(), _corpus("ncbi:train"), _corpus("paper-a:train")
    start = time.process_time()
    if what == "next":
        list(tagger.tag_documents(_waiting[: int(count)]))
        del _waiting[: int(count)]
    elif what == "documents":
        list(tagger.tag_documents(documents[: int(count)]))
    else:
        for sentence in sentences[: int(count)]:
            tagger.tag(sentence.text)
    return time.process_time() - start


if __name__ == "__main__":
    for line in sys.stdin:
        verb, *arguments = line.split()
        print(globals()[verb](*arguments), flush=True)
