import gzip
import json
import os
import signal
from pathlib import Path

import pytest

import rnnner
from tests.jobs.running import corpus, outputs, start, tag, wait_for


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


OUT = Path("out")


@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_one_output_each(model, jobs):
    files = {"a.jsonl": corpus(Path("in/a.json")), "sub/b.jsonl": corpus(Path("in/sub/b"))}
    files["c.jsonl"] = Path("in/c.jsonl.gz")
    files["c.jsonl"].write_bytes(gzip.compress(corpus(Path("c")).read_bytes()))
    assert "files tagged: 3 (18 documents)" in tag(model, "in", "-o", OUT, "-j", jobs).stderr
    assert outputs(OUT) == {name: tag(model, file).stdout for name, file in files.items()}


def test_names_do_not_collide(model):
    files = [corpus(Path(name)) for name in ("x/a.json", "y/a.json", "x/b.json", "x/B.txt")]
    tag(model, *files, files[0], "-o", OUT, "--to", "csv")
    assert set(outputs(OUT)) == {"x/a.json.csv", "y/a.json.csv", "b.json.csv", "B.txt.csv"}


def test_the_output_of_another_input_is_not_replaced(model):
    tag(model, corpus(Path("x/a")), "-o", "out/")
    before = outputs(OUT)
    assert "holds the results of" in tag(model, corpus(Path("y/a"), 2), "-o", OUT, code=1).stderr
    assert outputs(OUT) == before


def test_no_output_replaces_an_input(model):
    result = tag(model, corpus(Path("a.jsonl")), "-o", ".", code=1)
    assert "overwrite an input" in result.stderr


def test_a_rerun_skips_the_finished_even_if_moved_and_never_reads_its_outputs(model):
    corpus(Path("in/a"))
    tag(model, "in", "-o", "in/out")
    os.rename("in", "moved")
    corpus(Path("moved/b"))
    before = os.stat("moved/out/a.jsonl").st_ino
    assert "skipped as finished: 1" in tag(model, "moved", "-o", "moved/out").stderr
    assert os.stat("moved/out/a.jsonl").st_ino == before
    assert set(outputs(Path("moved/out"))) == {"a.jsonl", "b.jsonl"}


@pytest.mark.parametrize("change", ["input", "model", "options"])
def test_a_rerun_keeps_nothing_stale(model, change):
    source = corpus(Path("a"))
    tag(model, source, "-o", "out/")
    options = ["--min-score", 1] if change == "options" else []
    if change == "input":  # at the same size and time
        status = source.stat()
        source.write_text(source.read_text().replace("gout", "cats"))
        os.utime(source, ns=(status.st_atime_ns, status.st_mtime_ns))
    elif change == "model":
        config = rnnner.Config.paper(hidden=8, word_size=8, word_init="random", epochs=1)
        rnnner.train(list(rnnner.read("out/a.jsonl")), None, config).save(model := "other.rnnner")
    assert f"the {change} changed" in tag(model, source, "-o", OUT, *options).stderr
    assert outputs(OUT) == {"a.jsonl": tag(model, source, *options).stdout}


@pytest.mark.parametrize("is_ours", [False, True])
def test_the_users_work_is_replaced_only_on_request(model, is_ours):
    sources = corpus(Path("a")), corpus(Path("b"))
    tag(model, *sources[: 1 + is_ours], "-o", "out/")
    (OUT / "b.jsonl").write_text("decisions")
    cause = "has changed since rnnner wrote it" if is_ours else "was not written by rnnner"
    assert f"b.jsonl: {cause}" in tag(model, *sources, "-o", OUT, code=1).stderr
    assert outputs(OUT)["b.jsonl"] == "decisions"
    assert "files tagged: 1" in tag(model, *sources, "-o", OUT, "--overwrite").stderr
    assert outputs(OUT)["b.jsonl"] == tag(model, "b").stdout


def test_an_edit_of_the_same_size_is_seen(model):
    tag(model, corpus(Path("a")), "-o", "out/")
    (OUT / "a.jsonl").write_text(outputs(OUT)["a.jsonl"].replace("Disease", "Symptom"))
    assert "has changed" in tag(model, "a", "-o", OUT, "--min-score", 1, code=1).stderr


def test_a_list_of_names_is_never_replaced(model):
    Path("a.csv").write_text("gout")
    arguments = corpus(Path("in/a")), "--never", "a.csv", "--to", "csv", "-o", ".", "--overwrite"
    assert "overwrite an input" in tag(model, *arguments, code=1).stderr


def test_a_kill_just_before_the_receipt_needs_no_flag(model, monkeypatch):
    def killed(path):
        if Path(path).name == "a.jsonl":
            raise KeyboardInterrupt
        return ""

    with monkeypatch.context() as patch:
        patch.setattr("rnnner.jobs.file_job.file_digest", killed)
        tag(model, corpus(Path("a")), "-o", "out/", code=130)
    assert outputs(OUT) and "files tagged: 1" in tag(model, "a", "-o", OUT).stderr


def test_a_receipt_without_a_digest_still_vouches_for_its_output(model):
    tag(model, corpus(Path("a")), "-o", "out/")
    receipt = json.loads((OUT / ".rnnner/a.jsonl").read_text()) | {"version of rnnner": "1.0"}
    del receipt["digest"]
    (OUT / ".rnnner/a.jsonl").write_text(json.dumps(receipt))
    assert "tagging again" in tag(model, "a", "-o", OUT).stderr


def test_a_bad_record_in_a_worker_stops_the_run_or_is_listed(model):
    corpus(Path("in/a.jsonl"))
    with corpus(Path("in/b.jsonl")).open("a") as file:
        file.write("{broken\n")
    assert "b.jsonl, line 7" in tag(model, "in", "-o", OUT, "-j", 2, code=1).stderr
    assert "b.jsonl" not in outputs(OUT)
    warnings = tag(model, "in", "-o", OUT, "-j", 2, "--skip-errors").stderr
    assert warnings.count("b.jsonl, line 7") == warnings.count("skipped 1 bad record") == 1


def test_a_job_survives_a_kill(model):
    files = corpus(Path("in/a")), corpus(Path("in/b"), 8_000)
    with start(model, "in", "-o", OUT) as process:
        wait_for(lambda: list(OUT.glob(".b.*.part")))
        process.kill()
    assert set(outputs(OUT)) == {"a.jsonl"}
    assert "skipped as finished: 1" in tag(model, "in", "-o", OUT).stderr
    assert outputs(OUT) == {f"{file.name}.jsonl": tag(model, file).stdout for file in files}
    assert not list(OUT.glob(".*.part"))


def test_two_identical_jobs_at_once_both_finish(model):
    source = corpus(Path("in/a"), 8_000)
    with start(model, "in", "-o", OUT) as first:
        wait_for(lambda: list(OUT.glob(".a.*.part")))
        first.send_signal(signal.SIGSTOP)
        try:
            tag(model, "in", "-o", OUT)
        finally:
            first.send_signal(signal.SIGCONT)
        assert first.wait() == 0, first.stderr.read()
    assert outputs(OUT) == {"a.jsonl": tag(model, source).stdout}
    assert not list(OUT.glob(".*.part"))
