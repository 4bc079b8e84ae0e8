import numpy as np
import pytest
from click.testing import CliRunner

from rnnner.cli import main
from rnnner.errors import RnnnerError
from rnnner.formats.vectors import read_vectors
from rnnner.text.document import Document
from rnnner.word2vec import wordfile
from rnnner.word2vec.learning import Settings, embed
from rnnner.word2vec.skipgram import BREAK

TOPICS = [[f"{topic}{i}" for i in range(8)] for topic in ("gene", "drug", "sign")]


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    """Each line keeps to one topic."""
    rng = np.random.default_rng(0)
    path = tmp_path_factory.mktemp("embed") / "text.txt"
    lines = (" ".join(rng.choice(TOPICS[i % 3], 6)) for i in range(12_000))
    path.write_text("\n".join(lines) + "\nrare")
    return path


@pytest.mark.parametrize("threads", [1, 3])
def test_words_of_one_topic_lie_together(text, threads):
    reports = []
    settings = Settings(dimensions=10, epochs=2, sample=0, threads=threads)
    words, matrix = embed(text, settings=settings, on_progress=lambda *r: reports.append(r))
    assert sorted(words) == sorted(sum(TOPICS, []))
    assert (matrix.shape, matrix.dtype) == ((24, 10), np.float32)
    unit = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    same = np.array([[a[:4] == b[:4] for a in words] for b in words])
    assert (unit @ unit.T)[same].min() > (unit @ unit.T)[~same].max() + 0.3
    assert reports[-1] == (2 * 12_000 * 7 + 2, 1.0)


def test_positional_vectors_tell_what_comes_before_a_word_from_what_comes_after(tmp_path):
    before, after, middles = TOPICS
    rng = np.random.default_rng(0)
    pairs = ((before, middles), (middles, after))
    lines = (" ".join(map(rng.choice, pairs[i % 2])) for i in range(30_000))
    (tmp_path / "text").write_text("\n".join(lines))

    def likeness(positional):
        settings = Settings(dimensions=10, sample=0, threads=1, positional=positional)
        words, matrix = embed(tmp_path / "text", settings=settings)
        a, b = (matrix[words.index(word)] for word in (before[0], after[0]))
        return a @ b / np.linalg.norm(a) / np.linalg.norm(b)

    assert likeness(True) < 0.7 < 0.9 < likeness(False)


def test_the_seed_fixes_a_run_on_one_thread(text):
    a, b, c = (embed(text, settings=Settings(epochs=1, threads=1, seed=s)) for s in (1, 1, 2))
    assert np.array_equal(a.matrix, b.matrix)
    assert not np.array_equal(a.matrix, c.matrix)


def test_words_are_folded_tokens_and_texts_stay_apart(tmp_path):
    words, numbers = tmp_path / "words", tmp_path / "numbers"
    texts = ["TGF-β\u00a0in\nSjögren’s", "", "leu\u00adkemia\0(TGF)"]
    counts = wordfile.write_words((Document("", text) for text in texts), words)
    lines = [" ".join(line.split()) for line in words.read_text().splitlines()]
    assert lines == ["tgf - beta in sjogren ' s", "", "leukemia ( tgf )"]
    assert wordfile.frequent_words(counts, 2) == ["tgf"]
    assert wordfile.write_numbers(words, ["tgf", "beta"], numbers) == 6
    assert np.fromfile(numbers, np.int32).tolist() == [0, 1, BREAK, BREAK, 0, BREAK]


def test_counting_forgets_rare_words_to_bound_its_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(wordfile, "MAX_DISTINCT_WORDS", 1000)
    documents = (Document("", f"common rare{i}") for i in range(50_000))
    counts = wordfile.write_words(documents, tmp_path / "words")
    assert len(counts) <= 1000
    assert counts["common"] == 50_000


@pytest.mark.parametrize("change", [{"window": 0}, {"seed": -1}, {"sample": float("nan")}])
def test_bad_settings(change):
    with pytest.raises(RnnnerError, match=next(iter(change))):
        Settings(**change)


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.bin.gz"])
def test_the_command_writes_what_the_library_learns(text, tmp_path, name):
    arguments = ["embed", str(text), "-o", str(tmp_path / name), "--threads", "1"]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    written, learned = read_vectors(tmp_path / name), embed(text, settings=Settings(threads=1))
    assert written.words == learned.words
    assert np.array_equal(written.matrix, learned.matrix)


@pytest.mark.parametrize(
    "output, cause",
    [
        ("v.txt", "too little text"),
        ("in.txt", "overwrite an input"),
        ("no/v", "folder that exists"),
    ],
)
def test_the_command_refuses(tmp_path, output, cause):
    (tmp_path / "in.txt").write_text("Few words.")
    arguments = ["embed", str(tmp_path / "in.txt"), "-o", str(tmp_path / output)]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Few words."]
