"""Whatever a release's docs showed is still there, and is called in the same way."""

import json
from pathlib import Path

import pytest

from tests.released.surface import commands, python_names

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_text("utf-8"))


@pytest.mark.parametrize("name", RELEASED["python"])
def test_a_released_name_takes_the_same_calls(name):
    before, now = RELEASED["python"][name], python_names()[name]
    if before is None:  # no call of it was shown
        return
    positional = [p for p in before if "POSITIONAL" in p[1]]
    assert now[: len(positional)] == positional
    assert all(parameter in now for parameter in before)
    assert all(default != "required" for *_, default in (p for p in now if p not in before))


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_a_released_command_takes_the_same_words(name):
    before, now = RELEASED["commands"][name], commands()[name]
    pairs = [(facts, now["options"][option]) for option, facts in before["options"].items()]
    assert len(now["arguments"]) >= len(before["arguments"])
    for old, new in [*pairs, *zip(before["arguments"], now["arguments"])]:
        assert old.get("flag") == new.get("flag")
        assert old["many"] <= new["many"] and old["required"] >= new["required"]
        assert not new["choices"] or set(old["choices"]) <= set(new["choices"])
    added = [facts for option, facts in now["options"].items() if option not in before["options"]]
    added += now["arguments"][len(before["arguments"]) :]
    assert not any(facts["required"] for facts in added)
