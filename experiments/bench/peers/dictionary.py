"""An Aho-Corasick match of the names of human diseases in MeSH and Mondo.

It takes whole words, and the longest name from the left. It ignores punctuation, and ignores case
in all but acronyms, since "WAS" is a disease and "was" is not.
"""

from collections.abc import Callable, Iterator
from string import ascii_letters, digits

import ahocorasick

from experiments.models.names import VOCABULARIES, concepts
from rnnner.scoring.metrics import UNTYPED
from rnnner.text.document import Document, Mention
from rnnner.text.unfrozen import new_mention, with_mentions

_KEPT = (ascii_letters + digits).encode()
_PLAIN = bytes(byte if byte in _KEPT else ord(" ") for byte in range(256)).lower()


def load() -> Callable[[list[Document]], list[Document]]:
    automaton = ahocorasick.Automaton()
    names = {name for vocabulary in VOCABULARIES for own in concepts(vocabulary) for name in own}
    for name in sorted(names):
        if len(name) > 2 and not name.isdigit():
            automaton.add_word(_plain(name), (len(name), name.isupper()))
    automaton.make_automaton()

    def mentions(text: str) -> Iterator[Mention]:
        done = 0
        matches = [
            (last - 1 - length, -length, is_acronym)
            for last, (length, is_acronym) in automaton.iter(_plain(text))
        ]
        for start, minus_length, is_acronym in sorted(matches):
            name = text[start : start - minus_length]
            if start >= done and (name.isupper() or not is_acronym):
                done = start + len(name)
                yield new_mention(start, done, name, UNTYPED)

    return lambda texts: [with_mentions(text, mentions(text.text)) for text in texts]


def _plain(text: str) -> str:
    """In lower case, with a space for each other character, and one at each end."""
    return f" {text} ".encode("ascii", "replace").translate(_PLAIN).decode()
