"""A concept as a vocabulary's file lists it."""

from typing import NamedTuple


class Term(NamedTuple):
    ids: tuple[str, ...]  # the first is the one that mentions get
    name: str
    synonyms: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()  # their ids
    loose_synonyms: tuple[str, ...] = ()  # related, broader or narrower names
