import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

import rnnner
from rnnner import RnnnerError
from rnnner.cli.main import main
from rnnner.datasets import download
from rnnner.datasets import fetch as fetching
from rnnner.datasets.fetch import fetch
from rnnner.datasets.sources import GIT_BLOB_ID, SOURCES, DataFile
from rnnner.datasets.vectors import load_vectors

CONTENT = b"1|t|Gout.\n" * 100
SHA256 = hashlib.sha256(CONTENT).hexdigest()
NAME = "toy/corpus.txt"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        if self.server.refusals:
            self.send_response(getattr(self.server, "status", 429))
            if retry_after := self.server.refusals.pop(0):
                self.send_header("Retry-After", retry_after)
            return self.end_headers()
        if content := self.server.files.get(self.path):
            self.send_response(200)
            self.end_headers()
            return self.wfile.write(content)
        if self.path == "/missing":
            return self.send_error(404)
        if self.path != "/silent":
            self.send_response(200)
            self.send_header("Content-Length", len(CONTENT))
            self.end_headers()
            bodies = {"/good": CONTENT, "/altered": CONTENT.upper()}
            self.wfile.write(bodies.get(self.path, CONTENT[:50]))
        if self.path in ("/silent", "/stalled"):
            self.server.finished.wait(30)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.finished = 0, threading.Event()
        server.refusals, server.files = [], {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.finished.set()
        server.shutdown()


@pytest.fixture
def publish(monkeypatch, tmp_path):
    """Make one URL the only known source; returns where the cache would hold its file."""
    monkeypatch.delenv("RNNNER_MIRROR", raising=False)
    monkeypatch.setenv("RNNNER_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "*")

    def publish(url):
        monkeypatch.setattr(fetching, "SOURCES", {NAME: DataFile(SHA256, url)})
        return tmp_path / "data" / NAME

    return publish


def test_a_file_is_downloaded_once(server, publish):
    cached = publish(server.url + "/good")
    assert fetch(NAME) == fetch(NAME) == cached
    assert cached.read_bytes() == CONTENT
    assert server.requests == 1


def test_a_damaged_cache_is_mended(server, publish, caplog):
    publish(server.url + "/good")
    fetch(NAME).write_bytes(CONTENT[:-1])
    assert fetch(NAME).read_bytes() == CONTENT
    assert "wrong SHA-256" in caplog.text


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/truncated", "cut short"),
        ("/altered", "wrong SHA-256"),
        ("/missing", "HTTP 404"),
        ("/silent", "timed out"),
        ("/stalled", "timed out"),
    ],
)
def test_a_failed_download_says_why_and_leaves_nothing(
    server, publish, monkeypatch, tmp_path, path, cause
):
    if cause == "timed out":
        monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.1)
    cached = publish(server.url + path)
    with pytest.raises(RnnnerError, match=cause) as error:
        fetch(NAME)
    assert server.url + path in str(error.value) and str(cached) in str(error.value)
    assert not [file for file in tmp_path.rglob("*") if file.is_file()]


def test_offline_the_file_can_be_put_where_the_message_says(publish):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        cached = publish(f"http://127.0.0.1:{deaf.getsockname()[1]}/good")
        with pytest.raises(RnnnerError, match="RNNNER_MIRROR") as error:
            fetch(NAME)
        assert f"save that file as {cached}" in str(error.value)
        cached.parent.mkdir(parents=True)
        cached.write_bytes(CONTENT)
        assert fetch(NAME) == cached


def test_a_mirror_is_checked_and_never_downloaded_into(server, publish, monkeypatch, tmp_path):
    publish(server.url + "/good")
    monkeypatch.setenv("RNNNER_MIRROR", str(tmp_path / "mirror"))
    copy = tmp_path / "mirror" / NAME
    with pytest.raises(RnnnerError, match="corpus.txt: no such file"):
        fetch(NAME)
    copy.parent.mkdir(parents=True)
    copy.write_bytes(b"other")
    with pytest.raises(RnnnerError, match="corpus.txt: wrong SHA-256"):
        fetch(NAME)
    assert copy.read_bytes() == b"other"
    copy.write_bytes(CONTENT)
    assert fetch(NAME) == copy
    assert server.requests == 0


def test_a_file_without_a_url_needs_a_mirror(publish):
    publish(None)
    with pytest.raises(RnnnerError, match="cannot be downloaded: set RNNNER_MIRROR"):
        fetch(NAME)
    with pytest.raises(RnnnerError, match="not a known data file"):
        fetch("toy/other.txt")


@pytest.fixture
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr(download, "sleep", slept.append)
    monkeypatch.setattr(download, "time", lambda: 0.0)
    return slept


@pytest.mark.parametrize(
    ("refusals", "expected"),
    [
        (["7", "0", " 120 "], [7, 0, 120]),
        (["Thu, 01 Jan 1970 00:00:42 GMT", "Wed, 31 Dec 1969 23:00:00 GMT"], [42, 0]),
        (["Thursday, 01-Jan-70 00:00:09 GMT", "1.5", "-3"], [9, 2, 0]),
        ([None, "soon", "nan"], [5, 10, 20]),
        (["inf", "Thu, 01 Jan 99999 00:00:00 GMT"], [5, 10]),
    ],
)
def test_too_many_requests_waits_as_asked(server, publish, waits, caplog, refusals, expected):
    publish(server.url + "/good")
    server.refusals = list(refusals)
    assert fetch(NAME).read_bytes() == CONTENT
    assert waits == expected
    assert f"trying again in {expected[0]} s" in caplog.text


@pytest.mark.parametrize(("refusals", "expected"), [(["2"] * 9, [2, 2, 2]), (["3600"], [])])
def test_a_server_that_refuses_for_long_is_left(server, publish, waits, refusals, expected):
    cached = publish(server.url + "/good")
    server.refusals = list(refusals)
    with pytest.raises(RnnnerError, match=f"HTTP 429 .*try again in {refusals[0]} s"):
        fetch(NAME)
    assert waits == expected and server.requests == len(expected) + 1
    assert not cached.exists()


def test_a_busy_server_is_waited_for_only_if_it_says_how_long(server, publish, waits):
    publish(server.url + "/good")
    server.status, server.refusals = 503, ["7", ""]
    with pytest.raises(RnnnerError, match="HTTP 503"):
        fetch(NAME)
    assert waits == [7]


def test_a_git_blob_id_is_the_one_that_git_gives(mirror):
    content = (mirror / "sahu-anand/word2vec/skipgram_25d.txt").read_bytes()
    source = DataFile("53bd1b18f2f9e2ca3664c3f7290c38b16289585b", None, GIT_BLOB_ID)
    assert source.matches(content) and not source.matches(content + b"\n")


@pytest.fixture
def stand_in(server, publish, monkeypatch):
    """Serve three words, and `rows` vectors, in place of the authors' 50-d file."""

    def serve(rows, genuine=True):
        words, matrix = "sahu-anand/word2vec/vocab.txt", "sahu-anand/word2vec/skipgram_50d.txt"
        lines = "".join(f"{row / 10} " * 50 + "\n" for row in range(rows)).encode()
        server.files = {"/words": b"UNK\ngout\nhurts\n", "/matrix": lines}
        blob_id = hashlib.sha1(f"blob {len(lines)}\0".encode() + lines).hexdigest()
        served = SOURCES[matrix]._replace(url=server.url + "/matrix")
        sources = {
            words: DataFile(
                hashlib.sha256(server.files["/words"]).hexdigest(), server.url + "/words"
            ),
            matrix: served._replace(checksum=blob_id) if genuine else served,
        }
        monkeypatch.setattr(fetching, "SOURCES", sources)

    return serve


def test_the_50d_vectors_are_downloaded_and_train_a_model(stand_in, server, tmp_path):
    stand_in(rows=3)
    words, matrix = load_vectors("paper-50d")
    assert (words, matrix.shape) == (["UNK", "gout", "hurts"], (3, 50))
    assert matrix[:, -1] == pytest.approx([0, 0.1, 0.2])

    corpus, model = tmp_path / "corpus.conll", tmp_path / "model"
    corpus.write_text("Gout B-Disease\nhurts O\n")
    options = ["--recipe", "paper", "--encoder", "nn", "--epochs", "20", "--patience", "20"]
    arguments = ["train", str(corpus), "--dev", str(corpus), "-o", str(model), *options]
    result = CliRunner().invoke(main, [*arguments, "--vectors", "paper-50d"])
    assert result.exit_code == 0, result.output
    assert [mention.text for mention in rnnner.load(model).tag("Gout hurts")] == ["Gout"]
    assert server.requests == 2


def test_other_50d_vectors_are_refused(stand_in, tmp_path):
    stand_in(rows=3, genuine=False)
    with pytest.raises(RnnnerError, match="wrong git blob id, expected 8f0c8cc45c0e3ffc9c94f8d95"):
        load_vectors("paper-50d")
    assert not list(tmp_path.rglob("skipgram*"))


def test_vectors_that_do_not_fit_their_words_are_refused(stand_in):
    stand_in(rows=2)
    with pytest.raises(RnnnerError, match="skipgram_50d.txt: 2 rows for 3 words"):
        load_vectors("paper-50d")
