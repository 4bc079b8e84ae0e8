import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

import rnnner
from rnnner import RnnnerError
from rnnner.model.archive import FORMAT

SAVED = Path(__file__).with_name("saved")
MODEL = SAVED / "v1.rnnner"


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_each_released_format_tags_as_it_did(version):
    expected = json.loads((SAVED / f"v{version}.json").read_text())
    found = rnnner.load(SAVED / f"v{version}.rnnner").tag(expected["text"])
    assert [[m.start, m.end, m.type] for m in found] == expected["mentions"]
    assert [m.score for m in found] == pytest.approx(expected["scores"], abs=1e-4)


def test_saving_loses_nothing_also_where_a_matrix_is_stored_in_bytes(tmp_path):
    tagger = rnnner.load(MODEL)
    table = tagger._model.weights["words.M"]
    table[:] = np.clip(np.round(table * 64), -128, 127) / 64
    tagger.save(tmp_path / "m")
    assert zipfile.ZipFile(tmp_path / "m").getinfo("weights/words.M").file_size == table.size
    again = rnnner.load(tmp_path / "m")
    assert (again.config, again.types) == (tagger.config, tagger.types)
    for name, matrix in tagger._model.weights.items():
        assert (again._model.weights[name] == matrix).all()


def altered(path, change=lambda manifest: None, **members):
    with zipfile.ZipFile(MODEL) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        manifest = json.loads(old.read("model.json"))
        change(manifest)
        members = {"model.json": json.dumps(manifest)} | members
        for name in old.namelist():
            new.writestr(name, members.get(name) or old.read(name))
    return path


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda m: m.update(format=FORMAT + 1), "newer than this rnnner"),
        (lambda m: m.update(format="1"), "damaged"),
        (lambda m: m.pop("words"), "lacks 'words'"),
        (lambda m: m["words"].append("more"), "do not fit the vocabulary"),
        (lambda m: m.update(chars=m["chars"] + "é"), "chars.M has shape"),
        (lambda m: m.update(chars=[1]), "damaged"),
        (lambda m: m["types"].append("More"), "has shape"),
        (lambda m: m["config"].update(hidden=13), "has shape"),
        (lambda m: m["config"].update(hidden=10**9), "hidden must be"),
        (lambda m: m["config"].update(encoder="os"), "needs the recurrent cell 'os'"),
        (lambda m: m["weights"].pop("output.b"), "do not fit the config: output.b"),
        (lambda m: m["weights"]["output.W"].update(shape=[10**9, 10**9]), "damaged"),
        (lambda m: m["weights"]["output.W"].update(encoding="object"), "damaged"),
    ],
)
def test_a_manifest_that_does_not_fit_is_refused(tmp_path, change, message):
    with pytest.raises(RnnnerError, match=f"bad.rnnner: .*{message}"):
        rnnner.load(altered(tmp_path / "bad.rnnner", change))


@pytest.mark.parametrize(
    ("data", "message"),
    [(np.full(5, np.nan, "<f4").tobytes(), "not finite"), (bytes(1 << 26), "over the limit")],
    ids=["nan", "huge"],
)
def test_bad_weights_are_refused(tmp_path, data, message):
    with pytest.raises(RnnnerError, match=message):
        rnnner.load(altered(tmp_path / "bad", **{"weights/output.b": data}))


def test_a_cut_or_corrupted_file_gives_an_error_or_the_same_model(tmp_path):
    whole, path, rng = MODEL.read_bytes(), tmp_path / "bad", np.random.default_rng(0)
    expected, refused = rnnner.load(MODEL).tag("On gout"), 0
    for at in rng.integers(len(whole), size=150):
        for data in whole[:at], whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :]:
            path.write_bytes(data)
            try:
                assert rnnner.load(path).tag("On gout") == expected
            except RnnnerError as error:
                refused += str(error).startswith(str(path))
    assert refused > 270


def test_a_missing_file_names_the_bundled_models():
    with pytest.raises(RnnnerError, match="genral: no such model file .*general and ncbi"):
        rnnner.load("genral")
