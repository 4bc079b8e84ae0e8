import pytest

from rnnner.text.abbreviations import find_abbreviations


def pairs(text):
    return [(text[slice(*short)], text[slice(*long)]) for short, long in find_abbreviations(text)]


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
        "(" * 500_000,
    ],
    ids=lambda text: text[:20],
)
def test_other_brackets_define_nothing(text):
    assert pairs(text) == []


def test_many_definitions_in_one_sentence():
    assert len(pairs("Wilson disease (WD) " * 20_000)) == 20_000
