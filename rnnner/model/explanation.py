"""What a model computed on its way through a text. The numbers come from the code that tags."""

import math
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.features import genres, lexicon, vocabulary
from rnnner.features.encoded import UNKNOWN, Words
from rnnner.model.best_paths import best_paths
from rnnner.model.changes import Change, changes
from rnnner.model.model import Model
from rnnner.nn.layers.charcnn import END, START, WIDTH
from rnnner.pages.assembly import framed
from rnnner.pages.explanation.page import explanation_page
from rnnner.text.document import Document, Mention

Array = np.ndarray
MOST_TOKENS, MOST_CHARACTERS = 500, 10_000
_PATHS = 5
_DRAWN_TAGS, _DRAWN_UNITS = 17, 100  # what a page has room for; four types make 17 BIOES tags
_PADS_AND_UNKNOWN = "‹›�"  # the first rows of the character table
_MARKS = {
    vocabulary.LOWER: "lower case",
    vocabulary.TITLE: "title case",
    vocabulary.LETTER: "one capital",
    vocabulary.ACRONYM: "acronym",
    vocabulary.CAPITALS: "capitals",
    vocabulary.MIXED: "mixed case",
    vocabulary.NUMBER: "number",
    vocabulary.CODE: "letters and digits",
    vocabulary.OTHER: "symbol",
    vocabulary.SHORT_FORM: "short form",
    vocabulary.IN_LEXICON + lexicon.SINGLE: "is a listed name",
    vocabulary.IN_LEXICON + lexicon.FIRST: "starts a listed name",
    vocabulary.IN_LEXICON + lexicon.MIDDLE: "inside a listed name",
    vocabulary.IN_LEXICON + lexicon.LAST: "ends a listed name",
    **{vocabulary.OF_GENRE + g: f"genre {g}" for g in range(1, genres.MAX_GENRES + 1)},
}


class TagPath(NamedTuple):
    tags: list[str]
    probability: float


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    """Made by `Tagger.explain`. There are N tokens, K tags, F filters and H units."""

    text: str
    model: str
    tokens: list[str]
    spans: list[tuple[int, int]]  # each token's place in the text
    offsets: list[int]  # each sentence's first token, then N
    words: list[str] | None  # the form under which each token's word vector was looked up
    unknown: list[bool] | None  # whether there was none
    marks: list[list[str]] | None
    ngrams: list[list[str]] | None  # [N][F] the window that won each filter's maximum
    gates: dict[str, Array]  # each [N, 2, H], read from the left and from the right
    hidden: Array  # [N, 2, H], or [N, 1, H] for the window network
    tags: list[str]
    scores: Array  # [N, K]
    transitions: Array  # [K, K] from row to column; -inf is forbidden
    marginals: Array  # [N, K]
    paths: list[TagPath]  # the most probable first
    mentions: list[Mention]
    changes: list[Change]  # why those differ from the best path's spans

    @property
    def path(self) -> list[str]:
        """Viterbi's tag for each token."""
        return self.paths[0].tags

    def to_dict(self) -> dict[str, Any]:
        """Everything as JSON can hold it. A forbidden transition is None."""
        return self._plain(float)

    def to_html(self) -> str:
        """A page that needs no other file."""
        drawn = self._likeliest_tags()
        shown = replace(
            self,
            gates={name: gate[:, :, :_DRAWN_UNITS] for name, gate in self.gates.items()},
            hidden=self.hidden[:, :, :_DRAWN_UNITS],
            tags=[self.tags[k] for k in drawn],
            scores=self.scores[:, drawn],
            transitions=self.transitions[np.ix_(drawn, drawn)],
            marginals=self.marginals[:, drawn],
        )
        sizes = {"tag_count": len(self.tags), "unit_count": self.hidden.shape[2]}
        letters = {"letters": sorted({tag[0] for tag in self.tags})}
        return explanation_page(shown._plain(lambda number: round(number, 4)) | sizes | letters)

    def _repr_html_(self) -> str:
        return framed(self.to_html(), "What the model did")

    def __repr__(self) -> str:
        return f"<Explanation {' '.join(map('/'.join, zip(self.tokens, self.path)))}>"

    def _likeliest_tags(self) -> list[int]:
        """All that Viterbi used, and then the most probable."""
        used = np.isin(self.tags, self.path)
        order = np.argsort(-(used + self.marginals.max(axis=0)), kind="stable")
        return sorted(order[: max(_DRAWN_TAGS, used.sum())].tolist())

    def _plain(self, shown: Callable[[float], float]) -> dict[str, Any]:
        def plain(value: Any) -> Any:
            if isinstance(value, np.ndarray):
                return plain(value.tolist())
            if isinstance(value, float):
                return shown(value) if math.isfinite(value) else None
            if isinstance(value, list | tuple):
                return [plain(item) for item in value]
            if isinstance(value, dict):
                return {key: plain(item) for key, item in value.items()}
            return value

        return plain({field.name: getattr(self, field.name) for field in fields(self)}) | {
            "path": self.path,
            "paths": [path._asdict() for path in self.paths],
            "mentions": [mention.to_dict() for mention in self.mentions],
            "changes": [change._asdict() for change in self.changes],
        }


def explain(model: Model, text: str, tag: Callable[[str], list[Mention]]) -> Explanation:
    """`tag` gives the mentions, after whatever stages follow the model."""
    _check_size(len(text), MOST_CHARACTERS, "characters")
    tokens = model.tokenise([document := Document("", text)])
    _check_size(N := len(tokens.starts), MOST_TOKENS, "tokens")
    if not N:
        raise RnnnerError("there is nothing to explain: the text has no tokens")
    config, network, names = model.config, model.network, model.tags.names
    words, rows, offsets = sentences = model.encode(tokens)
    reader, crf, own = network.reader(), network.crf, words.take(rows)

    projected = reader.project(words)
    z = model.tag_scores(tokens, sentences)
    paths = best_paths(crf, z, offsets, _PATHS)
    spans = list(zip(tokens.starts.tolist(), tokens.ends.tolist()))
    return Explanation(
        text=text,
        model=f"{config.encoder} {config.features}",
        tokens=[text[start:end] for start, end in spans],
        spans=spans,
        offsets=offsets.tolist(),
        words=[tokens.forms[w].lower() for w in tokens.words] if config.uses_words else None,
        unknown=(own.ids[:, 0] == UNKNOWN).tolist() if config.uses_words else None,
        marks=_named_marks(own) if config.mark_size else None,
        ngrams=_winning_ngrams(model, own),
        gates=reader.encoder.gates(projected, rows, offsets),
        hidden=reader.encoder.run(projected, rows, offsets).reshape(N, -1, config.hidden),
        tags=list(names),
        scores=z,
        transitions=crf.A.value + crf.rules.next,
        marginals=crf.marginals(z, offsets).tags,
        paths=[TagPath([names[k] for k in path], probability) for path, probability in paths],
        mentions=(mentions := tag(text)),
        changes=changes(model, document, tokens, sentences, mentions),
    )


def _check_size(count: int, most: int, things: str) -> None:
    if count > most:
        raise RnnnerError(f"explain takes a text of up to {most:,} {things}, not {count:,}")


def _named_marks(words: Words) -> list[list[str]]:
    return [[_MARKS[mark] for mark in bag if mark in _MARKS] for bag in words.marks.tolist()]


def _winning_ngrams(model: Model, words: Words) -> list[list[str]] | None:
    if (cnn := model.network.features.chars) is None:
        return None
    alphabet = _PADS_AND_UNKNOWN + model.vocabulary.chars
    _, best = cnn.best_windows(words.chars, words.spelling)
    ngrams = []
    for (start, end), windows in zip(words.spelling.tolist(), best.tolist()):
        padded = "".join(alphabet[c] for c in [START, *words.chars[start:end], END])
        ngrams.append([padded[m : m + WIDTH] for m in windows])
    return ngrams
