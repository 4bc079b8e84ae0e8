import numpy as np
import pytest

from rnnner import RnnnerError
from rnnner.formats.vectors import Vectors, read_vectors, write_vectors


def parse(folder, content):
    (folder / "vectors").write_bytes(content if isinstance(content, bytes) else content.encode())
    words, matrix = read_vectors(folder / "vectors")
    return words, matrix.tolist()


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("name", ["vectors", "vectors.gz"])
@pytest.mark.parametrize("shape", [(3, 1), (700, 50)])
def test_round_trip_is_exact(tmp_path, binary, name, shape):
    matrix = np.random.default_rng(0).standard_normal(shape).astype(np.float32)
    words = ["3.5", "naïve\xa0", *(f"w{n}" for n in range(shape[0] - 2))]
    write_vectors(Vectors(words, matrix), tmp_path / name, binary)
    copy = read_vectors(tmp_path / name)
    assert copy.words == words
    assert np.array_equal(copy.matrix, matrix)


@pytest.mark.parametrize(
    "content",
    [
        "2 2\r\né 1 2 \r\nb 3 4 \r\n\r\n",
        "é\t1\t2\nb\t3  4",
        "2 2\né 1 2\nb 3 4\n".encode("utf-8-sig"),
        "2 2\né 1 2\nb 3 4\n".encode("utf-16"),
    ],
)
def test_however_text_was_saved(tmp_path, content):
    assert parse(tmp_path, content) == (["é", "b"], [[1, 2], [3, 4]])


def test_a_bare_matrix_takes_its_words_from_vocab_txt(tmp_path):
    matrix = "0.5 1.5 \n2.5 3.5 \n"
    with pytest.raises(RnnnerError, match="no words; put them in .*vocab.txt"):
        parse(tmp_path, matrix)
    (tmp_path / "vocab.txt").write_text("a\nb\n")
    assert parse(tmp_path, matrix) == (["a", "b"], [[0.5, 1.5], [2.5, 3.5]])
    with pytest.raises(RnnnerError, match="4 rows, but vocab.txt has 2"):
        parse(tmp_path, matrix * 2)


def test_invalid_utf8_costs_only_its_word(tmp_path, caplog):
    assert parse(tmp_path, b"2 1\na\xc3 1\nb 2\n")[0] == ["a\ufffd", "b"]
    assert "not UTF-8: 1" in caplog.text


@pytest.mark.parametrize(
    "content, cause",
    [
        ("", "no vectors"),
        ("Gout is common.\n", "line 1"),
        ("2 2\na 1 2\nb 3\n", "line 3: expected a word and 2 numbers"),
        ("1 2\na 0.125 0.25 0.5\n", "line 2: has more than 2 numbers"),
        ("a 1 2\nb 3 x\nc 5 6\n", "line 2"),
        ("a 1 nan\n", "'a' is not finite"),
        ("999999999999 999999\n", "promises 999999999999 words, but 0"),
        (b"2 1\na \0\0\x80?b \0\0", "truncated or damaged after 1 words"),
    ],
)
def test_faults(tmp_path, content, cause):
    with pytest.raises(RnnnerError, match=cause):
        parse(tmp_path, content)


def test_binary_cannot_hold_a_space(tmp_path):
    with pytest.raises(RnnnerError, match="'a b'"):
        write_vectors(Vectors(["a b"], np.zeros((1, 2))), tmp_path / "out", binary=True)
