"""What a user tries in the first minute: listed names, a new disease, lower case, a correction."""

import random
from dataclasses import replace
from itertools import cycle

from experiments.models.data import documents
from experiments.models.names import VOCABULARIES, concepts
from experiments.models.recipes import BC8
from rnnner.model.tagger import Tagger
from rnnner.scoring.metrics import evaluate
from rnnner.text.document import Document
from rnnner.training.loop import train

_SAMPLE = 2000
_PLAIN_SENTENCES = (
    "Patients with {} were enrolled.",
    "She was diagnosed with {} last year.",
    "We describe a case of {}.",
    "{} is described here.",
)
_CORRECTED_DOCUMENTS = 20


def f1(tagger: Tagger, gold: list[Document]) -> float:
    return evaluate(gold, tagger.tag_documents(gold), untyped=True).f1


def names_found(tagger: Tagger, vocabulary: str, synonyms: bool) -> float:
    """The percentage of a sample of names that are exactly the one mention of a plain sentence."""
    listed = [name for own in concepts(vocabulary) for name in (own[1:] if synonyms else own[:1])]
    names = random.Random(0).sample(listed, _SAMPLE)
    found = tagger.tag_texts(map(str.format, cycle(_PLAIN_SENTENCES), names))
    return 100 * sum([m.text for m in ms] == [name] for name, ms in zip(names, found)) / _SAMPLE


def covid_found(tagger: Tagger, exactly: bool) -> float:
    """The percentage of the gold mentions "COVID-19" that are found, or that lie in a mention."""
    gold = documents(BC8)
    outcomes = [
        any(
            (m.start, m.end) == (wanted.start, wanted.end)
            or (not exactly and m.start <= wanted.start and wanted.end <= m.end)
            for m in found.mentions
        )
        for document, found in zip(gold, tagger.tag_documents(gold))
        for wanted in document.mentions
        if wanted.text == "COVID-19"
    ]
    return 100 * sum(outcomes) / len(outcomes)


def lower_case_loss(tagger: Tagger, corpus: str) -> float:
    gold = documents(corpus)
    return f1(tagger, gold) - f1(tagger, [replace(d, text=d.text.lower()) for d in gold])


def correction(tagger: Tagger, corpus: str) -> tuple[float, float, float]:
    """Fine-tune on twenty new abstracts: the F1 on them before and after, and the F1 lost."""
    taught, gold = documents(BC8)[:_CORRECTED_DOCUMENTS], documents(corpus)
    tuned = train(taught, None, init=tagger)
    return f1(tagger, taught), f1(tuned, taught), f1(tagger, gold) - f1(tuned, gold)


def probe(shipped: Tagger, before_bc8: Tagger) -> dict[str, float]:
    """`before_bc8` is the same model, but for the BioCreative VIII abstracts in its last step."""
    found = {
        f"{name} {kind} found exactly, %": names_found(shipped, vocabulary, kind == "synonyms")
        for vocabulary, name in zip(VOCABULARIES, ("MeSH", "Mondo"))
        for kind in ("names", "synonyms")
    }
    before, after, lost = correction(before_bc8, "ncbi:test")
    return found | {
        "F1 lost on NCBI test in lower case": lower_case_loss(shipped, "ncbi:test"),
        "F1 on BioCreative VIII *": f1(before_bc8, documents(BC8)),
        '"COVID-19" there found exactly, % *': covid_found(before_bc8, exactly=True),
        '"COVID-19" there within a mention, % *': covid_found(before_bc8, exactly=False),
        "F1 on 20 of those abstracts *": before,
        "The same after fine-tuning on them *": after,
        "F1 lost on NCBI test by that fine-tuning *": lost,
    }
