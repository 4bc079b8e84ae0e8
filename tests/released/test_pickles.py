"""A Tagger and its results, pickled by a release, open in this one."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

PICKLE = Path(__file__).with_name("1.0.0.pickle")


def test_a_released_tagger_finds_what_it_found():
    tagger, (before,) = pickle.loads(PICKLE.read_bytes())
    now = tagger.tag(before.text)
    assert [m.text for m in now] == [m.text for m in before.mentions] == ["Wilson disease", "gout"]
    assert [m.score for m in now] == pytest.approx([m.score for m in before.mentions], abs=1e-4)
    assert before.metadata == () and before.mentions[0].assertion is None


def test_it_opens_before_the_package_is_imported():
    script = "import pickle, sys; print(pickle.load(open(sys.argv[1], 'rb'))[0].types)"
    done = subprocess.run([sys.executable, "-c", script, PICKLE], capture_output=True, text=True)
    assert done.stdout == "('Disease',)\n", done.stderr
