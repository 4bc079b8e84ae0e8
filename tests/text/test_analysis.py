import pickle
import random
from itertools import pairwise

import pytest

import rnnner
from rnnner import Document, Mention
from rnnner.text import analysis as analysis_module
from rnnner.text.analysis import Analysis, analysis_of
from rnnner.text.stage import Batch, run_batch
from rnnner.text.tokens import NEW_LINE, SPACE, TOUCHING
from rnnner.text.word_facts import WordFacts
from rnnner.word2vec.wordfile import write_words


def parts(text, offsets):
    analysis = Analysis.of_names([text])
    words = [analysis.forms[word] for word in analysis.words]
    return [" ".join(words[a:b]) for a, b in pairwise(getattr(analysis, offsets))]


@pytest.mark.parametrize(
    "text, statements",
    [
        (
            "No evidence of L. monocytogenes meningitis",
            "No evidence of L . monocytogenes meningitis",
        ),
        ("Patients with-\nout asthma", "Patients without asthma"),
        ("Men cancer-\nfree for years", "Men cancer - free for years"),
        ("No fever. cough for a week", "No fever .|cough for a week"),
        ("NO FEVER. COUGH", "No fever .|COUGH"),
        ("No hepatitis B. men had gout", "No hepatitis B .|men had gout"),
        ("No pain, e.g. gout vs. strain", "No pain , e . g . gout vs . strain"),
    ],
)
def test_statements(text, statements):
    assert parts(text, "statements") == statements.split("|")


def test_a_heading_in_markdown_starts_a_sentence():
    assert parts("Gout is rare. **AIM**: to see", "offsets")[0] == "Gout is rare ."


def test_items_and_gaps():
    analysis = Analysis.of_names(["Has:\n\n- gout\n- x-ray • pain"])
    assert analysis.starts[analysis.items].tolist() == [6, 13, 21]
    assert analysis.gaps[:4].tolist() == [NEW_LINE, TOUCHING, NEW_LINE, SPACE]


def test_a_mention_has_the_tokens_that_it_overlaps():
    spans = (0, 4), (3, 7), (4, 5), (5, 99)
    mentions = tuple(Mention(start, end, "", "D") for start, end in spans)
    documents = [Document("", "one"), Document("", "gout in men", mentions), Document("", "x")]
    firsts, stops = Analysis(documents).mention_tokens(documents)
    assert (firsts.tolist(), stops.tolist()) == ([1, 1, 2, 2], [2, 3, 2, 4])


def test_a_document_is_read_the_same_in_any_batch():
    pieces = [
        *".?()•。\n\r\u00ad²é-",
        " ",
        " ",
        ". ",
        "-\n",
        "&amp;",
        "<p>",
        "Dr",
        "GOUT",
        "gout",
        "A",
    ]
    rng = random.Random(0)
    texts = ["".join(rng.choices(pieces, k=rng.randrange(25))) for _ in range(400)]
    documents = [Document("", text, title_end=rng.randrange(len(text) + 1)) for text in texts]
    together, apart = Analysis(documents), [Analysis([document]) for document in documents]
    assert together.texts == [own.text for own in apart]
    assert list(map(len, together.texts)) == list(map(len, texts))
    assert together.sentence_tokens() == [own.sentence_tokens()[0] for own in apart]
    assert set(together.offsets) <= set(together.statements)


def test_more_sentences_than_prose_ever_has():
    assert len(Analysis.of_names(["Ab! " * 5000]).offsets) == 5001


def test_stages_share_one_analysis_which_is_not_pickled():
    seen = []

    def stage(documents):
        seen.append(analysis_of(documents))
        return list(documents)

    batch = Batch([Document("", "gout")])
    assert run_batch([list, stage, list, stage], batch) == batch
    assert seen[0] is seen[1]
    assert type(pickle.loads(pickle.dumps(batch))) is list


def test_a_stage_after_a_filter_reads_only_what_is_left():
    def first_dropped(documents):
        return documents[len(analysis_of(documents).texts) - 1 :]

    def check(documents):
        assert analysis_of(documents).texts == ["b"]
        return documents

    assert run_batch([first_dropped, check], [Document("", "a"), Document("", "b")])


def test_the_whole_pipeline_reads_a_batch_once(monkeypatch):
    tagger = rnnner.load(link=True, assertions=True, always=["long haul"])
    text, readings = "No Wilson disease (WD) or long haul was seen.", []
    original = analysis_module.sentence_cuts
    monkeypatch.setattr(
        analysis_module, "sentence_cuts", lambda *a: readings.append(a[0]) or original(*a)
    )
    assert {mention.assertion for mention in tagger.tag(text)} == {"negated"}
    assert readings.count(text) == 1


def test_a_fact_is_worked_out_once_and_survives_pickling():
    asked = []
    facts = WordFacts(lambda word: asked.append(word) or len(word))
    assert [facts.of(words).tolist() for words in (["gout"], ["gout"], [])] == [[4], [4], []]
    assert asked == ["gout"]
    assert pickle.loads(pickle.dumps(WordFacts(len))).of(["", "ab"]).tolist() == [0, 2]


def test_words_that_share_a_slot_keep_their_own_facts():
    words, facts = list(map(str, range(20_000))), WordFacts(int)
    assert facts.of(words).tolist() == facts.of(words).tolist() == list(range(20_000))


WEB_TEXT = "<p>Sj&ouml;gren syndrome and <i>hyper-\ntension</i>.</p>"


def test_embed_learns_the_words_that_the_tagger_reads(tmp_path):
    counts = write_words([Document("", WEB_TEXT), Document("", "")], tmp_path / "words")
    assert (tmp_path / "words").read_text() == "sjogren syndrome and hypertension .\n\n"
    assert counts["sjogren"] == 1


def test_conll_has_the_words_that_the_tagger_reads(tmp_path, caplog):
    document = Document("1", WEB_TEXT, (Mention(3, 24, WEB_TEXT[3:24], "Disease"),))
    rnnner.write([document], tmp_path / "out.conll")
    [copy] = rnnner.read(tmp_path / "out.conll")
    assert copy.text == "Sjögren syndrome and hypertension ."
    assert [mention.text for mention in copy.mentions] == ["Sjögren syndrome"]
    assert "markup" in caplog.text
