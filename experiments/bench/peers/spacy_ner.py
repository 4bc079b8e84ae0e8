"""spaCy's default NER, which is scispaCy's architecture, trained on the gold data of `general`."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from experiments import runner
from experiments.models.data import documents
from experiments.models.recipes import DEVELOPMENT, TRAINING
from experiments.models.steps import gold_digest
from rnnner.scoring.metrics import UNTYPED
from rnnner.text.document import Document, Mention

FOLDER = runner.RUNS / "spacy"
READING_BATCH, _BATCH, _DROPOUT = 32, 8, 0.1


def train(corpora: list[str], epochs: int) -> dict[str, Any]:
    import spacy
    from spacy.training import Example

    spacy.util.fix_random_seed(0)
    nlp, rng, examples = spacy.blank("en"), random.Random(0), []
    nlp.add_pipe("ner")
    for document in documents(*corpora):
        gold = nlp.make_doc(document.text)
        spans = [
            gold.char_span(m.start, m.end, UNTYPED, alignment_mode="expand")
            for m in document.mentions
        ]
        gold.ents = spacy.util.filter_spans(spans)
        examples.append(Example(nlp.make_doc(document.text), gold))
    optimiser = nlp.initialize(lambda: examples)
    for _ in range(epochs):
        rng.shuffle(examples)
        for batch in spacy.util.minibatch(examples, _BATCH):
            nlp.update(batch, drop=_DROPOUT, sgd=optimiser)
    nlp.to_disk(FOLDER)
    return {"documents": len(examples)}


def trained() -> Any:
    """The first call trains it, in about 25 minutes."""
    import spacy

    settings = {"corpora": [*TRAINING, *DEVELOPMENT], "epochs": 15}
    runner.run([runner.Job("spacy", train, settings, gold_digest())], 1)
    return spacy.load(FOLDER)


def load() -> Callable[[list[Document]], list[Document]]:
    nlp = trained()

    def tag(texts: list[Document]) -> list[Document]:
        return [
            replace(text, mentions=tuple(map(mention_of, found.ents)))
            for text, found in zip(
                texts, nlp.pipe((t.text for t in texts), batch_size=READING_BATCH)
            )
        ]

    return tag


def mention_of(entity: Any) -> Mention:
    return Mention(entity.start_char, entity.end_char, entity.text, UNTYPED)
