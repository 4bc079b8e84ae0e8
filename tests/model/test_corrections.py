import pickle

import pytest

from rnnner import Document, Mention, RnnnerError
from rnnner.model.corrections import Corrections


def corrected(text, found, **lists):
    mentions = tuple(Mention(text.index(n), text.index(n) + len(n), n, "Old", 0.5) for n in found)
    stage = pickle.loads(pickle.dumps(Corrections(**lists)))
    return [(m.text, m.type) for m in stage([Document("", text, mentions)])[0].mentions]


def test_a_listed_name_is_found_in_any_case_number_or_spelling():
    text = "Brain Fogs, brain-fog, brain foggy, type II zor and Quillby's"
    found = corrected(text, [], always=["brain fog", "Type ii zor", "Quillby's"])
    assert [name for name, _ in found] == ["Brain Fogs", "brain-fog", "type II zor", "Quillby's"]


def test_an_acronym_matches_only_in_capitals():
    assert corrected("Not all had ALL", [], always=["ALL"]) == [("ALL", "Disease")]


def test_a_listed_name_replaces_a_shorter_mention_and_leaves_a_longer_one():
    found = corrected("Tofu gout; bad zor", ["gout", "bad zor"], always=["tofu gout", "zor"])
    assert found == [("Tofu gout", "Old"), ("bad zor", "Old")]


def test_a_banned_name_goes_but_not_the_names_that_hold_it():
    assert corrected("Pain; back pain", ["Pain", "back pain"], never=["pain"]) == [
        ("back pain", "Old")
    ]


def test_a_list_is_read_from_a_file_as_windows_saves_it(tmp_path):
    (tmp_path / "names.txt").write_text("zor\r\n\r\n  Ménière fog \r\n", "utf-16")
    found = corrected("Zor, Meniere fog", [], always=str(tmp_path / "names.txt"), types=["A", "B"])
    assert found == [("Zor", "A"), ("Meniere fog", "A")]


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        ({"always": ["Gout"], "never": ["gout"]}, "'Gout' is listed both"),
        ({"always": "nosuch.txt"}, "nosuch.txt: no such file"),
        ({"never": [1]}, "must be a string"),
        ({"never": ["a " * 40]}, "over 32 tokens"),
    ],
)
def test_a_bad_list_is_refused(lists, message):
    with pytest.raises(RnnnerError, match=message):
        Corrections(**lists)
