import pytest

from rnnner.datasets.inputs import read
from rnnner.text.document import Document
from rnnner.text.sentences import sentence_spans, sentences_of


@pytest.mark.parametrize(
    "marked",
    [
        "Quillby et al. (2004) linked E. coli sepsis to 2.5% of deaths.|Other causes, e.g. St. "
        "Louis encephalitis, are in Fig. 2 below.|Three infants had hepatitis B.|None died.",
        "They lacked vitamin D.|Rickets followed.",
        "It was shown by Li et al.|The rest is new.",
        "Dr. J. R. Smith treated patients with S. Typhi vs. Placebo.|All lived.",
        "The U.S. Army saw case No. 5 (i.e. Lyme disease).|Was it new?|Yes!|It was.",
        "Most had MS.|Patients with type I.|Others did not.",
        "The rate was 2. 5 per cent, approx. Ten died.",
        "It is a tumour.|p53 is lost.|β-Catenin is not.|25 men had it.",
        'He said "stop."|(It did.)|Risk rose.[1,2]|So did cost.',
        "ST. LOUIS ENCEPHALITIS AND E. COLI SEPSIS.|A REVIEW.",
        "Wrapped text about Wilson\nDisease goes on.|It ends",
    ],
)
def test_boundaries(marked):
    text = marked.replace("|", " ")
    assert [text[start:end] for start, end in sentence_spans(text)] == marked.split("|")


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\r\r", " \n \t\n\n ", "\u2029"])
def test_a_blank_line_ends_a_sentence(gap):
    assert sentence_spans(f"one{gap}two") == [(0, 3), (3 + len(gap), 6 + len(gap))]


def test_the_title_ends_a_sentence():
    assert sentence_spans("Gout in men we saw it.", title_end=11) == [(0, 11), (12, 22)]
    assert sentence_spans("Gout. ", title_end=5) == [(0, 5)]


def test_a_passage_ends_a_sentence_but_never_a_word():
    passages = (0, 7, "title"), (8, 10, "a"), (10, 12, "b"), (13, 17, "c")
    document = Document("d", "Results gout more", passages=passages)
    assert sentences_of(document) == [(0, 7), (8, 12), (13, 17)]


def test_blanks_are_trimmed():
    assert sentence_spans("\ufeff One.\u200b\u00a0 Two.\x00") == [(2, 6), (9, 13)]
    assert sentence_spans(" \n\u200b") == []


@pytest.mark.parametrize("piece", [".", "a", " ", "a ", ".)", ". ", "\n ", ".[1"])
def test_a_megabyte_of_one_thing(piece):
    text = "x." + piece * (1_000_000 // len(piece)) + "x"
    spans = sentence_spans(text)
    assert (spans[0][0], spans[-1][1]) == (0, len(text))


@pytest.mark.parametrize("name", ["ncbi:train", "ncbi:dev", "bc5cdr:train", "bc5cdr:dev"])
def test_no_gold_mention_is_cut(mirror, name):
    sentences = 0
    documents = list(read(name))
    for document in documents:
        spans = sentence_spans(document.text, document.title_end)
        sentences += len(spans)
        for mention in document.mentions:
            assert any(start <= mention.start and mention.end <= end for start, end in spans)
    assert sentences > 8 * len(documents)
