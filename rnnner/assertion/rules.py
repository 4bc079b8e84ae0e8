"""Apply the rule of each cue in a sentence."""

from rnnner.assertion import eligibility, exceptions, family, forms, history, negation
from rnnner.assertion.grammar import Sentence, any_of

_TABLES = negation.RULES, history.RULES, family.RULES, eligibility.RULES, exceptions.RULES
CUES = frozenset(forms.ANSWERS).union(*_TABLES)
_RULES = {cue: [table[cue] for table in _TABLES if cue in table] for cue in CUES}
_CUE = any_of(CUES)


def marks_of(sentence: Sentence) -> dict[int, int]:
    """The marks of each name that has any, by its place."""
    marks: dict[int, int] = {}
    for found in _CUE.finditer(sentence.senses):
        cue = found.start()
        sense = sentence.senses[cue]
        is_answer = sense in forms.ANSWERS and forms.is_answer(sentence, cue)
        for rule in [forms.answered] if is_answer else _RULES[sense]:
            mark, names = rule(sentence, cue)
            for name in names:
                marks[name] = marks.get(name, 0) | mark
    return marks
