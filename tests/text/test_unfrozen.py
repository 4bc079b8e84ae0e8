from dataclasses import FrozenInstanceError, dataclass, fields, replace

import pytest

from rnnner import Document, Mention
from rnnner.text.unfrozen import changed, new_mention, with_mentions

FULL = Mention(0, 4, "gout", "D", 0.5, "X:1", ((0, 4),), "a|b", "Gout", 0.9, "g", "negated", "T")
FULL = replace(FULL, context="past", codes={"omim": ["1"]})


def test_twins_become_ordinary_frozen_records():
    document = Document("1", "gout", title_end=4, row=(("a", 1),), left_out=("x",))
    made = with_mentions(document, [FULL])
    assert new_mention(0, 4, "gout", "D") == Mention(0, 4, "gout", "D")
    assert changed(FULL, end=3) == replace(FULL, end=3)
    assert made == replace(document, mentions=(FULL,))
    assert (made.row, made.left_out, document.mentions) == ((("a", 1),), ("x",), ())
    with pytest.raises(FrozenInstanceError):
        made.text = ""


def test_a_subclass_of_document_keeps_its_own_fields():
    @dataclass(frozen=True)
    class Paper(Document):
        shelf: int = 0

    assert with_mentions(Paper("1", "gout", shelf=7), [FULL]) == Paper(
        "1", "gout", (FULL,), shelf=7
    )


def test_to_dict_has_every_field_that_is_used_and_no_other():
    assert list(FULL.to_dict()) == [field.name for field in fields(Mention)]
    assert list(Mention(0, 4, "gout", "D").to_dict()) == ["start", "end", "text", "type"]
