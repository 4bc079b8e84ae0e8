import random

import pytest

from rnnner import Document
from rnnner.text.analysis import Analysis
from rnnner.text.brackets import balanced
from rnnner.text.cleaning import plain
from rnnner.text.sentences import sentence_spans


def words(text, **options):
    tokens = Analysis([Document("", text)], **options)
    return " ".join(tokens.forms[word] for word in tokens.words)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Had hyper-\ntension and in-\r\n  farction", "Had hypertension and infarction"),
        ("Of Charcot-\nMarie type", "Of Charcot - Marie type"),
        ("Sj&ouml;gren&#x27;s &amp; &beta;-cell", "Sjogren ' s & beta - cell"),
        ("Crohn&amp;#39;s, R&D; &nosuch;", "Crohn ' s , R & D ; & nosuch ;"),
        ('<h4>Aim</h4>To <a href="x">see</a> <i>Go</i>ut<sup>1,2</sup>.', "Aim To see Gout ."),
        ("If p<a and b>c, or <5 mm", "If p < a and b > c , or < 5 mm"),
        ("Of asthma²,⁴ and COPD¹⁻³ or COVID-19⁷", "Of asthma and COPD or COVID - 19"),
        ("In 3 cm³ of Ca²⁺", "In 3 cm3 of Ca2 +"),
        ("wilson disease (wd) is rare. in wd", "wilson disease ( WD ) is rare . In WD"),
    ],
)
def test_the_words_are_read_as_they_were_meant(text, read):
    assert words(text) == read


def test_a_hyphen_stays_between_known_words_that_make_no_known_word():
    known = {"insulin", "dependent", "hyper", "tension", "hypertension"}
    text = "Insulin-\ndependent hyper-\ntension"
    assert words(text, known=known) == "Insulin - dependent hypertension"


def test_fused_digits_are_references_only_for_a_model_that_says_so():
    text = "Of asthma12,13 and p53"
    assert words(text, fused_references=True) == "Of asthma and p53"
    assert words(text) == "Of asthma12 , 13 and p53"


def test_a_token_takes_in_a_whole_entity():
    text = "Type &alpha; caf&eacute;"
    tokens = Analysis([Document("", text)])
    assert [text[a:b] for a, b in zip(tokens.starts, tokens.ends)] == text.split()


def test_a_name_is_made_plain_for_looking_up():
    assert plain("<b>M&eacute;ni&egrave;re</b>\n dis-\nease³") == "Ménière disease"


@pytest.mark.parametrize(
    "marked",
    [
        "Past history\n|Hypertension\n|Gout\n|Atrial fibrillation",
        "asthma\r\n|breast cancer\r\n|gout",
        "She had these:\n|- migraine\n|* gout\n|1. asthma\n|2) flu",
        "• Asthma |• Gout",
        "Chronic obstructive\npulmonary disease\n|Gout",
        "Chronic obstructive pulmonary disease with exacerbation\n|Type 2 diabetes",
        "She has Wilson\ndisease.",
        "breast\ncancer",
        "Risk factors included early-onset\nAlzheimer disease, chronic renal\nfailure and gout.",
        "A woman of sixty with diabetes type\n2. was seen",
    ],
)
def test_items_of_a_list_are_sentences_and_wrapped_lines_are_not(marked):
    text = marked.replace("|", "")
    found = [text[start:end] for start, end in sentence_spans(text)]
    assert found == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize(
    ("marked", "parts"),
    [
        ("<deficit (hyperactivity) disorder>", ["deficit (hyperactivity) disorder"]),
        ("(<chronic) pancreatitis>", ["pancreatitis"]),
        ("Tuberculosis (<TB) infection>", ["TB"]),
        ("<Tuberculosis (TB>)", ["Tuberculosis", "TB"]),
        ("<glycogenosis (type 1>)", ["glycogenosis (type 1)"]),
        ("<gout [acute> or not]", ["gout"]),
        ("(<gout) and asthma>", ["asthma"]),
        ("<)>", []),
    ],
)
def test_half_a_pair_of_brackets_is_mended(marked, parts):
    text = marked.replace("<", "").replace(">", "")
    spans = balanced(text, marked.index("<"), marked.index(">") - 1)
    assert [text[start:end] for start, end in spans] == parts


def test_any_mixture_keeps_its_offsets_and_pairs_its_brackets():
    rng = random.Random(0)
    pieces = [
        "gout",
        "AB",
        "a",
        " ",
        "\n",
        "\r",
        "-",
        ".",
        "(",
        ")",
        "[",
        "]",
        "&amp;",
        "&#0;",
        "&#9;",
        "&eacute;",
        "<i>",
        "<p>",
        "²",
        "•",
        "1",
        "\xad",
        "İ",
    ]
    for _ in range(500):
        text = "".join(rng.choices(pieces, k=rng.randrange(25)))
        tokens = Analysis([Document("", text)] * 2, fused_references=True)
        assert len(tokens.text) == 2 * len(text) + 1
        assert (tokens.starts < tokens.ends).all() and (tokens.ends[:-1] <= tokens.starts[1:]).all()
        assert (tokens.offsets[:-1] < tokens.offsets[1:]).all()
        for start, end in balanced(text, 0, len(text)):
            part = text[start:end]
            assert part.count("(") == part.count(")") and part.count("[") == part.count("]")
