"""What ordinary slips in a file of corrections cost: `python -m experiments.slips [MODEL]`.

The model is fine-tuned, with the defaults, on its own tags of twenty abstracts. Each row gives
its F1 on the NCBI test set afterwards, or the message with which training stopped.
"""

import json
import logging
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import rnnner

_ANNOTATED, _UNANNOTATED = 20, 80

Record = dict[str, Any]


def files(tagger: rnnner.Tagger) -> Iterator[tuple[str, list[Record]]]:
    texts = list(islice(rnnner.read("ncbi:dev"), _ANNOTATED + _UNANNOTATED))
    tagged, rest = list(tagger.tag_documents(texts[:_ANNOTATED])), texts[_ANNOTATED:]
    kind = tagger.types[0]

    def doccano(label: str, first: str | None = None) -> list[Record]:
        rows = [
            {"id": d.id, "text": d.text, "label": [[m.start, m.end, label] for m in d.mentions]}
            for d in tagged
        ]
        next(row["label"][0] for row in rows if row["label"])[2] = first or label  # type: ignore
        return rows

    yield "no slip", doccano(kind)
    yield f"the label {kind.upper()}", doccano(kind.upper())
    yield "the label Condition", doccano("Condition")
    yield "one SpecificDisease", doccano(kind, "SpecificDisease")
    yield "one Drug", doccano(kind, "Drug")
    untouched = [{"id": d.id, "text": d.text, "label": []} for d in rest]
    yield "80 untouched rows of doccano", doccano(kind) + untouched
    bare = [replace(document, mentions=()) for document in rest]
    yield "80 documents with no mention", [d.to_dict() for d in tagged + bare]
    firsts = [replace(document, mentions=document.mentions[:1]) for document in tagged]
    yield "only one mention of each is marked", [d.to_dict() for d in firsts]


def main(model: str = "general") -> None:
    logging.disable()
    tagger, gold = rnnner.load(model), list(rnnner.read("ncbi:test"))

    def f1(own: rnnner.Tagger) -> str:
        return f"{rnnner.evaluate(gold, own.tag_documents(gold), untyped=True).f1:.2f}"

    print(f"{'before':36} {f1(tagger)}")
    with TemporaryDirectory() as folder:
        path = Path(folder, "corrected.jsonl")
        for name, records in files(tagger):
            path.write_text("".join(json.dumps(record) + "\n" for record in records))
            try:
                outcome = f1(rnnner.train(rnnner.read(path), None, init=tagger))
            except rnnner.RnnnerError as error:
                outcome = f"stops: {error}"
            print(f"{name:36} {outcome}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
