"""Words that say how bad or how far along a disease is, but seldom which disease it is."""

import re

from rnnner.text.english import word_set

_QUALIFIERS = word_set(
    "very mild moderate moderately severe severely serious marked profound fatal early late "
    "advanced locally metastatic unresectable resectable active recurrent relapsed refractory "
    "persistent intermittent transient newly diagnosed untreated uncontrolled controlled poorly "
    "symptomatic asymptomatic suspected confirmed established sporadic isolated bilateral "
    "unilateral pediatric paediatric experimental murine human to or and"
)
_WORD = re.compile(r"(\w+)[\s/,-]+")


def unqualified(name: str) -> str:
    """The name without those that open it, as in "moderate-to-severe psoriasis"."""
    start = 0
    while (word := _WORD.match(name, start)) and word[1].lower() in _QUALIFIERS:
        start = word.end()
    return name[start:]
