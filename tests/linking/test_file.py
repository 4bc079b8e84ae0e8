"""The linker's file."""

import json
import re
import zipfile

import numpy as np
import pytest

from rnnner import RnnnerError
from rnnner.linking.archive import FORMAT, read_linker
from rnnner.linking.files import BUNDLED_LINKER
from rnnner.linking.linker import Linker
from tests.scoring.marked import marked

ONE_LINE = r"\A.*broken: not a linker file, or a damaged one.*\Z"


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def altered(path, change):
    parts = members(BUNDLED_LINKER)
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
        (lambda m, _: m.update(format=1), "no format 1"),
        (lambda m, _: m.update(format="1"), "damaged"),
        (lambda m, _: m.pop("shapes"), "damaged"),
        (lambda m, _: m["sets"].pop(), "points outside|wrong shape"),
        (lambda m, _: m["sets"].append([10**6]), "unknown concept"),
        (lambda m, _: m["shapes"]["by_name/W"].reverse(), "by_name/W has the wrong shape"),
        (lambda _, parts: parts.pop("known/keys"), "known/keys"),
        (first_number("index/word_names", np.int32(10**6)), "points outside"),
        (first_number("index/name_words", np.int32(-1)), "points outside"),
        (first_number("index/name_starts", np.int32(5)), "out of order"),
        (first_number("by_context/u", np.float32("nan")), "not finite"),
    ],
)
def test_a_wrong_file_is_refused_by_name(tmp_path, change, message):
    with pytest.raises(RnnnerError, match=f"wrong: .*({message})"):
        read_linker(altered(tmp_path / "wrong", change))


def test_damaged_bytes_give_one_line_or_do_no_harm(linker, tmp_path):
    whole, path = BUNDLED_LINKER.read_bytes(), tmp_path / "broken"
    documents = [marked("[gout] and [very severe renal failure]")]
    rng = np.random.default_rng(0)
    in_directory = len(whole) - rng.integers(1, 3000, size=4)
    for at in [*rng.integers(len(whole), size=4), *in_directory]:
        path.write_bytes(whole[:at])
        with pytest.raises(RnnnerError, match=ONE_LINE):
            read_linker(path)
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        try:
            model = read_linker(path)
        except RnnnerError as error:
            assert re.search(ONE_LINE, str(error))
        else:
            assert Linker(model)(documents) == linker(documents)
