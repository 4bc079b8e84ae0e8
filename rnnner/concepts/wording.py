"""The plain names within the wording of a code list: "Anemia, unspecified" is anemia."""

import re
from collections.abc import Iterator

from rnnner.concepts.names import Stems, words_of
from rnnner.concepts.term import Term

_LONGEST = 300  # characters of a name
_ICD_CODE = re.compile(r"(?:ICD\w*:)?[A-Z]\d\d(?:\.\w{1,4}|\w{,3})")
_UNSAID = (
    r"(?:unspecified|unsp|not (?:otherwise )?specified|not elsewhere classified|(?-i:NOS|NEC))"
)
_UNSPECIFIED = re.compile(
    rf", (?!other )(?:[\w-]+ ){{,2}}{_UNSAID}\b[^,]*"  # ", site not specified"
    rf"|,? (?:of|in|at|with|due to) (?:[\w-]+ )?{_UNSAID}(?: part of(?: unspecified)?| [^,]*)"
    r"|,? (?:uncomplicated|without (?:mention of |other )?complications?)\b"
    rf"|\b(?:other (?:and|or) )?{_UNSAID}\b(?! or )",
    re.I,
)
_GLOSS = re.compile(r"(?<!\S)(?:\[([^][]+)\]|\(([A-Z][A-Z0-9-]+|disorder|finding|disease)\))")
_OPTIONAL = re.compile(r"\([^()\d]+\)")  # in ICD, words that may be absent
_EITHER = re.compile(r"(\w+) (?:and|or) (\w+)\W*$")  # in ICD, "and" means "and/or"
_OF_ANOTHER = re.compile(r"\b(?:in|with|without|due to|of|other)\b", re.I)


def with_plain_names(terms: list[Term]) -> list[Term]:
    """Each plain name goes to the one term that says least besides, as a loose synonym."""
    is_icd = sum(bool(_ICD_CODE.fullmatch(term.ids[0])) for term in terms) > len(terms) / 2
    is_icd = is_icd or any("unspecified" in term.name for term in terms)
    best: dict[Stems, tuple[int, int, str]] = {}
    for row, term in enumerate(terms):
        for name in _plain_names(term.name, is_icd) if len(term.name) < _LONGEST else ():
            claim = len(_GLOSS.sub("", term.name)), row, name
            words = words_of(name)
            best[words] = min(best.get(words, claim), claim)
    terms = [*terms]
    for _, row, name in best.values():
        terms[row] = terms[row]._replace(loose_synonyms=(*terms[row].loose_synonyms, name))
    return terms


def _plain_names(name: str, is_icd: bool) -> Iterator[str]:
    specified = _UNSPECIFIED.sub(" ", name)
    bare = _GLOSS.sub(" ", specified)
    forms = [specified, bare]
    if is_icd:
        forms.append(_OPTIONAL.sub(" ", bare))
        forms += [_EITHER.sub(either, forms[-1]) for either in (r"\1", r"\2")]
    gloss = _GLOSS.search(specified)
    if gloss and not _OF_ANOTHER.search(specified[: gloss.start()]):  # it restates all before it
        restated = gloss[1] or (gloss[2] if gloss[2].isupper() else "")
        forms += [restated + _GLOSS.sub(" ", specified[gloss.end() :])] if restated else []
    for form in dict.fromkeys(forms):
        if form != name and (plain := " ".join(form.split()).strip(" ,:;")):
            yield plain
