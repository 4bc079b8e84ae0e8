"""What a user would otherwise assemble: spaCy's NER, gilda for concepts, negspacy for negation."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from experiments.bench.peers import spacy_ner
from experiments.linker.peer import gilda_linker
from rnnner.text.document import Document, Mention


def load() -> Callable[[list[Document]], list[Document]]:
    import negspacy.negation  # noqa: F401  (it registers "negex")

    nlp, link = spacy_ner.trained(), gilda_linker()
    nlp.add_pipe("sentencizer", first=True)  # much faster than a parser
    nlp.add_pipe("negex")

    def tag(texts: list[Document]) -> list[Document]:
        parsed = nlp.pipe((text.text for text in texts), batch_size=spacy_ner.READING_BATCH)
        marked = [
            replace(t, mentions=tuple(map(_marked, doc.ents))) for t, doc in zip(texts, parsed)
        ]
        return link(marked, False)

    return tag


def _marked(entity: Any) -> Mention:
    assertion = "negated" if entity._.negex else "affirmed"
    return replace(spacy_ner.mention_of(entity), assertion=assertion)
