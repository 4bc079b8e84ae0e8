import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from rnnner import RnnnerError
from rnnner.datasets import fetch as fetching
from rnnner.datasets.fetch import fetch
from rnnner.datasets.sources import Source

CONTENT = b"1|t|Gout.\n" * 100
SHA256 = hashlib.sha256(CONTENT).hexdigest()
NAME = "toy/corpus.txt"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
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
        monkeypatch.setattr(fetching, "SOURCES", {NAME: Source(SHA256, url)})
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
        monkeypatch.setattr(fetching, "TIMEOUT_SECONDS", 0.1)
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
