"""The linker's file. `saved/` holds a tiny one of each format, with the links that it gave."""

import json
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from rnnner import RnnnerError
from rnnner.linking.archive import FORMAT, read_linker, write_linker
from rnnner.linking.linker import Linker
from tests.scoring.marked import marked

SAVED = Path(__file__).with_name("saved")
TINY = SAVED / f"v{FORMAT}.linker"


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_each_released_format_links_as_it_did(version):
    expected = json.loads((SAVED / f"v{version}.json").read_text("utf-8"))
    [document] = Linker(read_linker(SAVED / f"v{version}.linker"))([marked(expected["text"])])
    assert [m.concept for m in document.mentions] == expected["concepts"]
    scores = [m.concept_score for m in document.mentions]
    assert scores == pytest.approx(expected["scores"], abs=2e-3)


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_saving_loses_nothing(tmp_path):
    write_linker(read_linker(TINY), tmp_path / "again")
    assert members(tmp_path / "again") == members(TINY)


def altered(path, change):
    parts = members(TINY)
    manifest = json.loads(parts["linker.json"])
    change(manifest, parts)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (parts | {"linker.json": json.dumps(manifest)}).items():
            archive.writestr(name, data)
    return path


def first_number(name, number):
    return lambda _, parts: parts.update({name: number.tobytes() + parts[name][number.nbytes :]})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda m, _: m.update(format=FORMAT + 1), "newer than this rnnner"),
        (lambda m, _: m.update(format=0), "no format 0"),
        (lambda m, _: m.update(format="1"), "damaged"),
        (lambda m, _: m.pop("shapes"), "damaged"),
        (lambda m, _: m["concepts"].pop(), "wrong shape"),
        (lambda m, _: m["concepts"].append(7), "lacks its name"),
        (lambda m, _: m["sets"].append([99]), "unknown concept"),
        (lambda m, _: m["shapes"]["by_name/W"].reverse(), "by_name/W has the wrong shape"),
        (lambda _, parts: parts.pop("index/keys"), "index/keys"),
        (first_number("index/word_names", np.int32(10**6)), "points outside"),
        (first_number("index/name_words", np.int32(-1)), "points outside"),
        (first_number("index/name_starts", np.int32(5)), "out of order"),
        (first_number("by_context/u", np.float32("nan")), "not finite"),
    ],
)
def test_a_wrong_file_is_refused_by_name(tmp_path, change, message):
    with pytest.raises(RnnnerError, match=f"wrong: .*{message}"):
        read_linker(altered(tmp_path / "wrong", change))


def test_damaged_bytes_are_refused_or_harmless(tmp_path):
    whole, rng, path = TINY.read_bytes(), np.random.default_rng(0), tmp_path / "damaged"
    documents = [marked("[gout] and [renal failure]")]
    expected = Linker(read_linker(TINY))(documents)
    for at in rng.integers(len(whole), size=30):
        path.write_bytes(whole[:at])
        with pytest.raises(RnnnerError, match="damaged"):
            read_linker(path)
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        with suppress(RnnnerError):
            assert Linker(read_linker(path))(documents) == expected
