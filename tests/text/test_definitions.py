import random

import pytest

from rnnner.text.abbreviations import is_short_form
from rnnner.text.analysis import Analysis
from rnnner.text.definitions import find_definitions


def pairs(text):
    return [(own.short, own.long) for own in find_definitions(text)]


@pytest.mark.parametrize(
    "text",
    [
        "They began HD (hemodialysis) in May.",
        "They began HD [hemodialysis; n = 3] in May.",
        "They began (hemodialysis, HD) in May.",
        'They began hemodialysis (hereafter "HD") in May.',
        "They began hemodialysis, or HD, in May.",
        "They began hemodialysis, also known as HD.",
        "In the table, HD = hemodialysis.",
        "HD=hemodialysis, n=3",
        "hemodialysis = HD",
        "HD: hemodialysis. Men on HD slept.",
        "HD - hemodialysis",
        "HD stands for hemodialysis.",
        "HD, hemodialysis; n, number.",
        "Abbreviations: HD, hemodialysis.",
        "Abbreviations\n\nHD\themodialysis\n",
        "They began hemo-\ndialysis (<b>HD</b>) in May.",
    ],
)
def test_layouts(text):
    [defined] = Analysis.of_names([text]).definitions
    assert {short: own.long for short, own in defined.items()} == {"HD": "hemodialysis"}


@pytest.mark.parametrize("mark", [", ", ": ", " = ", "=", " - ", " – ", "—"])
@pytest.mark.parametrize("parting", ["; ", ", ", "\n", ". ", "\n- "])
def test_glossaries(mark, parting):
    entries = [("BP", "blood pressure"), ("PD", "Progressive disease"), ("T2D", "type 2 diabetes")]
    text = "See the table. " + parting.join(map(mark.join, entries)) + ". Men were older."
    [defined] = Analysis.of_names([text]).definitions
    assert [(own.short, own.long) for own in defined.values()] == entries


@pytest.mark.parametrize(
    "text, long_forms",
    [
        ("men with bladder (BC) or prostate cancer (PC)", "bladder cancer|prostate cancer"),
        ("in aortic (AS) and mitral stenosis (MS)", "aortic stenosis|mitral stenosis"),
        ("lung (LC), skin (SC), and bone cancer (BC)", "lung cancer|skin cancer|bone cancer"),
        (
            "acute (AKD) and chronic (CKD) kidney disease",
            "acute kidney disease|chronic kidney disease",
        ),
        ("asthma (AS) or multiple sclerosis (MS)", "asthma|multiple sclerosis"),
    ],
)
def test_names_that_share_a_head(text, long_forms):
    assert [long for _, long in pairs(text)] == long_forms.split("|")


@pytest.mark.parametrize("bracket", ["(WD)", "( WD )", "[WD]", "(WD; OMIM 277900)", "(WD, n = 3)"])
def test_brackets(bracket):
    assert pairs(f"We studied Wilson disease {bracket} here.") == [("WD", "Wilson disease")]


@pytest.mark.parametrize(
    "long, short",
    [
        ("ataxia-telangiectasia", "A-T"),
        ("spinocerebellar ataxia type 1", "SCA1"),
        ("phenylketonuria", "PKU"),
        ("cardiac conduction", "CC"),
        ("Huntington’s disease", "HD"),
        ("myotonic dystrophy", "DM"),
        ("X-linked adrenoleukodystrophy", "X-ALD"),
        ("beats per minute", "bpm"),
        ("type II diabetes", "T2D"),
        ("2,6-diaminopurine", "DAP"),
        ("benzo[a]pyrene", "BaP"),
        ("interferon-gamma", "IFN-γ"),
        ("measles, mumps, rubella", "MMR"),
        ("mucopolysaccharidosis IVA", "MPS IVA"),
    ],
)
def test_long_forms(long, short):
    assert pairs(f"İn a diagnosis of the disorder {long} ({short}).") == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "(WD)",
        "a rise (n = 12)",
        "in Japan (1998)",
        "Wilson. Disease (WD)",
        "the WD gene (WD)",
        "a large tumour (CT)",
        "some more evidence (see)",
        "in patients with MS (males)",
        "CD: controlled",
        "PD patients died",
        "MS-mediated suppression",
        "CAD: continue aspirin daily",
        "They had MS, muscle spasms, and gout.",
        "chemotherapy-refractory cancer (NCT02260440)",
        "many elderly nurses (men)",
        "(" * 500_000,
    ],
    ids=lambda text: text[:20],
)
def test_other_brackets_define_nothing(text):
    assert pairs(text) == []


def test_many_definitions_in_one_sentence():
    assert len(pairs("Wilson disease (WD) " * 20_000)) == 20_000


def test_any_text_gives_spans_within_its_own_document():
    pieces = [*"(())[],;:=-.'\n", "or", "WD", "AS", "A-T", "2", "a", "Wilson disease", "aortic"]
    rng = random.Random(0)
    texts = [
        "".join(p + rng.choice(["", " ", " "]) for p in rng.choices(pieces, k=30))
        for _ in range(3000)
    ]
    analysis = Analysis.of_names(texts)
    assert sum(map(len, analysis.definitions)) > 20
    for text, defined in zip(analysis.texts, analysis.definitions):
        for own in defined.values():
            assert text[slice(*own.short_span)] == own.short
            assert 0 <= own.long_span[0] < own.long_span[1] <= own.head_end <= len(text)
    alone = [Analysis.of_names([text]).definitions[0] for text in texts[:600]]
    assert alone == analysis.definitions[:600]


def test_what_looks_like_a_short_form():
    assert all(map(is_short_form, ["WD", "A-T", "vWD", "SCA 3", "COVID-19"]))
    assert not any(map(is_short_form, ["gout", "Gout", "HIV infection", "2020"]))
