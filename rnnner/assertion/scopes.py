"""What every rule gives: a mark, and the names in a sentence that get it."""

from collections.abc import Callable

from rnnner.assertion.grammar import Sentence

# A name may get several marks, each a bit. Of each kind, the highest counts.
UNCERTAIN, NEGATED, AFFIRMED, PAST, RESOLVED, FAMILY, EXCLUSION = (1 << bit for bit in range(7))
SPARED = 2 * EXCLUSION  # an exception to a criterion, which cancels EXCLUSION
ASSERTION_MARKS = UNCERTAIN | NEGATED | AFFIRMED

Scope = tuple[int, list[int]]
Rule = Callable[[Sentence, int], Scope]  # of a sentence, and the place of a cue in it
EMPTY: Scope = 0, []

_ASSERTIONS = {AFFIRMED: "affirmed", NEGATED: "negated", UNCERTAIN: "uncertain"}
_CONTEXTS = {EXCLUSION: "exclusion", FAMILY: "family", RESOLVED: "resolved", PAST: "past"}


def meaning(marks: int) -> tuple[str, str | None]:
    """The assertion and the context of a name with these marks."""
    if marks & RESOLVED and marks & FAMILY:  # else a relative's cure would read as a denial
        marks &= ~NEGATED
    if marks & SPARED:
        marks &= ~EXCLUSION
    assertion = next((name for mark, name in _ASSERTIONS.items() if marks & mark), "affirmed")
    return assertion, next((name for mark, name in _CONTEXTS.items() if marks & mark), None)
