"""A step: pick the unlabelled sentences that a student has most to learn from."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from experiments.models.data import FILES, documents, lines, text_files, word_runs
from rnnner.features.tokenised import tokenise
from rnnner.formats import write
from rnnner.model.tagger import Tagger, load
from rnnner.text.abbreviations import find_abbreviations
from rnnner.text.document import Document, Span
from rnnner.text.sentences import sentences_of

_NOT_ABSTRACTS = ("covidqa", "gene_review", "mtl")  # few diseases; and spaced out into tokens
_REPEATS, _DOUBTFUL_REPEATS, _DOUBT = 2, 6, 0.7
# Of the remaining sentences, so that common names and plain text are there. By genre: none, NCBI's
# and BC5CDR's. Text like NCBI's is scarce.
_OTHER_SHARES = 0.06, 0.5, 0.1
_RECENT_SHARE = 0.6


def choose(output: str, teacher: str, held_out: Sequence[str]) -> dict[str, Any]:
    """Excerpts from the documents that overlap nothing held out."""
    rng, seen = random.Random(0), Counter[str]()
    forbidden = {run for document in documents(*held_out) for run in word_runs(document.text)}
    files = [file for file in text_files() if not file.name.startswith(_NOT_ABSTRACTS)]
    pool = [replace(line, id=file.parent.name) for file in files for line in lines([file])]
    rng.shuffle(pool)
    excerpts: list[Document] = []
    tagger, words, overlapping = load(FILES / teacher), [0] * len(_OTHER_SHARES), 0
    for document in tagger.tag_documents(pool):
        genre = _genre(tagger, document)
        if not forbidden.isdisjoint(word_runs(document.text)):
            overlapping += 1
        elif text := _excerpt(document, seen, _share(document, genre), rng):
            excerpts.append(Document(str(len(excerpts)), text))
            words[genre] += len(text.split())
    write(excerpts, FILES / output, "jsonl")
    return {"documents": len(pool), "overlapping": overlapping, "words by genre": words}


def _share(document: Document, genre: int) -> float:
    return _RECENT_SHARE if document.id == "text-recent" else _OTHER_SHARES[genre]


def _genre(tagger: Tagger, document: Document) -> int:
    genres = tagger._model.vocabulary.genres
    assert genres is not None
    return int(genres.of_tokens(tokenise([document])).max(initial=0))


def _excerpt(document: Document, seen: Counter[str], share: float, rng: random.Random) -> str:
    """The sentences with a new or doubtful name, and those that define their abbreviations."""
    text, sentences = document.text, sentences_of(document)

    def is_news(sentence: Span) -> bool:
        inside = [m for m in document.mentions if sentence[0] <= m.start < sentence[1]]
        news = any(
            seen[m.text.lower()] < (_DOUBTFUL_REPEATS if (m.score or 0) < _DOUBT else _REPEATS)
            for m in inside
        )
        if news:
            seen.update(m.text.lower() for m in inside)
        return news

    kept = {s for s in sentences if is_news(s) or rng.random() < share}
    used = " ".join(text[start:end] for start, end in sorted(kept))
    for (start, end), _ in find_abbreviations(text):
        if text[start:end] in used:
            kept |= {s for s in sentences if s[0] <= start < s[1]}
    return "\n\n".join(text[start:end] for start, end in sorted(kept))
