"""Reduce a batch's tokens to units, each with a sense: a name, a listed phrase or another word."""

from dataclasses import dataclass

import numpy as np

from rnnner.assertion import roles as r
from rnnner.assertion.lexicon import (
    FIRST_WORD,
    HYPHEN,
    NAMED,
    TREE,
    WORD_IDS,
    Tree,
    longest_phrase,
)
from rnnner.assertion.roles import CLOSE, COLON, MARKER, NAME, OPEN, SILENT, WORD
from rnnner.assertion.signs import spell_out_signs
from rnnner.nn.tuned.jit import inline, kernel
from rnnner.text.analysis import Analysis
from rnnner.text.tokens import TOUCHING

_IS_ANSWER = np.isin(np.arange(256), (r.NO, r.YES, r.NEGATIVE, r.ABSENT, r.WITHOUT, r.UNKNOWN))
_IS_LABEL = np.isin(np.arange(256), (r.EXCLUSION, r.INCLUSION))
_FOLLOWS_LABEL = _IS_LABEL | np.isin(
    np.arange(256), (SILENT, OPEN, r.NUMBER, r.BE, r.WAS, r.INCLUDE)
)
_IS_ASKING = np.isin(np.arange(256), (r.COLON, r.QUESTION))


@dataclass(frozen=True)
class Reading:
    """A batch as U units in P statements. No statement is empty, or ends inside a name."""

    senses: np.ndarray  # uint8 [U]
    tokens: np.ndarray  # [U], each unit's first token
    offsets: np.ndarray  # [P + 1], each statement's first unit, then U
    openings: np.ndarray  # [P], each statement's first token, which may be a bullet
    documents: np.ndarray  # [P], the document of each statement
    names: np.ndarray  # the unit of each name


def read(analysis: Analysis, firsts: np.ndarray, stops: np.ndarray) -> Reading:
    """Each name is the tokens from `firsts` to `stops`. They are in order, apart and not empty."""
    ids = WORD_IDS.of(analysis.forms).astype(np.int16).take(analysis.words)
    ids[firsts] = ids[stops - 1] = NAMED
    spell_out_signs(analysis, ids, firsts)
    edges = analysis.statements
    edges = edges[np.append(stops, 0)[firsts.searchsorted(edges) - 1] <= edges]
    senses, tokens = np.empty(len(ids), np.uint8), np.empty(len(ids), np.int64)
    offsets = np.zeros(len(edges), np.int64)
    _read_units(TREE, ids, analysis.gaps, stops, edges, senses, tokens, offsets)
    senses, tokens = senses[: offsets[-1]], tokens[: offsets[-1]]
    if "NO" in analysis.forms:
        _pass_over_nitric_oxide(analysis, senses, tokens)

    sizes = np.diff(offsets)
    starts, openings, sizes = offsets[:-1][sizes > 0], edges[:-1][sizes > 0], sizes[sizes > 0]
    documents = analysis.document_offsets().searchsorted(openings, "right") - 1
    # An answer by itself belongs to its question: "Do you have gout? No."
    only, before = np.where(sizes == 1, senses[starts], WORD), senses[starts - 1]
    answers = (_IS_ANSWER[only] & _IS_ASKING[before]) | ((only == r.NO) & (before == NAME))
    own = ~answers | (np.diff(documents, prepend=-1) > 0)
    offsets = np.append(starts[own], len(senses))
    names = tokens.searchsorted(firsts)
    return Reading(senses, tokens, offsets, openings[own], documents[own], names)


@kernel
def _read_units(
    tree: Tree,
    ids: np.ndarray,
    gaps: np.ndarray,
    name_stops: np.ndarray,
    edges: np.ndarray,
    senses: np.ndarray,
    tokens: np.ndarray,
    offsets: np.ndarray,
) -> None:
    """Fill in `senses`, `tokens` and `offsets` for the statements that start at `edges`."""
    units = names = 0
    for statement in range(len(edges) - 1):
        token, end, depth = edges[statement], edges[statement + 1], 0
        while token < end:
            sense, stop = longest_phrase(tree, ids, token, end)
            if ids[token] == NAMED:
                sense, stop = NAME, name_stops[names]
                names += 1
            elif stop == token + 1 and _joins_words(ids, gaps, token - 1):
                sense = SILENT  # "triple-negative" is one WORD, and no cue
            elif stop == token + 1 and _joins_words(ids, gaps, token + 1):
                sense = WORD
            elif stop == token + 1 and _IS_LABEL[sense]:  # "Exclusion:", not "exclusion diet"
                following = tree.senses[ids[stop]] if stop < end else SILENT
                opens = units <= offsets[statement] + 2 and _FOLLOWS_LABEL[following]
                sense = sense if opens or following == COLON else WORD
            elif sense == OPEN or (sense == CLOSE and depth):
                depth += 1 if sense == OPEN else -1
            elif sense == CLOSE and units > offsets[statement] and senses[units - 1] != NAME:
                senses[units - 1], sense = MARKER, SILENT  # "2)"
            if sense != SILENT:
                senses[units], tokens[units] = sense, token
                units += 1
            token = stop
        offsets[statement + 1] = units


@inline
def _joins_words(ids: np.ndarray, gaps: np.ndarray, token: int) -> bool:
    """Whether the token is a hyphen that touches two words, neither of them a name."""
    if not 0 < token < len(ids) - 1 or ids[token] != HYPHEN:
        return False
    touches = gaps[token] == TOUCHING and gaps[token + 1] == TOUCHING
    return touches and ids[token - 1] >= FIRST_WORD and ids[token + 1] >= FIRST_WORD


def _pass_over_nitric_oxide(analysis: Analysis, senses: np.ndarray, tokens: np.ndarray) -> None:
    """In a text on the gas, "NO" is a cue only as an answer, or before capitals or "sign of"."""
    units = np.flatnonzero(senses == r.NO)
    units = units[analysis.words[tokens[units]] == analysis.forms.index("NO")]
    documents = analysis.document_offsets().searchsorted(tokens[units], "right") - 1
    on_gas = {
        d: "NO" in analysis.definitions[d] or "nitric" in analysis.texts[d].lower()
        for d in set(documents.tolist())
    }
    for unit, document in zip(units.tolist(), documents.tolist()):
        if not on_gas[document] or _IS_ASKING[senses[unit - 1]]:
            continue
        after = min(unit + 1, len(senses) - 1)
        word = analysis.forms[analysis.words[tokens[after]]]
        is_next = tokens[after] == tokens[unit] + 1
        denies = r.ROLE_OF_SENSE[senses[after]] in (NAME, r.LINK) or (word.isupper() and word[4:])
        if not (is_next and denies):
            senses[unit] = WORD
