import re

import pytest

from experiments.models.adjectives import adjectives_of
from experiments.models.convention import Convention
from experiments.models.names import Names
from rnnner import Document, Mention

HEADINGS = ["Dengue", "Severe Dengue", "Ischemic Stroke", "Hemorrhagic Stroke", "Strain", "Tumor"]
HEADINGS += ["Hepatitis B", "Hepatitis C", "HIV Infection", "Hers Disease", "Depression"]
HEADINGS += ["Cervical Carcinoma", "Carcinoma in Situ", "COVID-19"]
KINDS = {"headings": HEADINGS, "short forms": ["DMD"], "eponyms": ["Pick's"]}
NAMES = Names(KINDS, ["Strain"], {}, {"anemic": True, "sterile": False})


@pytest.fixture(scope="module")
def convention(mirror):
    return Convention(NAMES)


def parsed(marked):
    """A document whose mentions are in square brackets."""
    text, mentions = "", []
    for k, part in enumerate(re.split(r"[][]", marked)):
        if k % 2:
            mentions.append(Mention(len(text), len(text) + len(part), part, "Disease"))
        text += part
    return Document("", text, tuple(mentions))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Some had severe [dengue].", "Some had [severe dengue]."),
        ("Some had dengue.", "Some had [dengue]."),
        ("The strain hid her disease.", "The strain hid her disease."),
        ("After ischemic or [hemorrhagic stroke].", "After [ischemic or hemorrhagic stroke]."),
        ("After surgery or [hemorrhagic stroke].", "After surgery or [hemorrhagic stroke]."),
        ("With [hepatitis B] and C.", "With [hepatitis B and C]."),
        ("People with HIV had HIV RNA.", "People with [HIV] had HIV RNA."),
        (
            "A [tumor] suppressor has anti-[tumor] effects.",
            "A tumor suppressor has anti-tumor effects.",
        ),
        ("They used the Beck [Depression] Inventory.", "They used the Beck Depression Inventory."),
        ("A Study of [Depression] in Adults", "A Study of [Depression] in Adults"),
        ("Boys with [DMD] lack the [DMD] gene.", "Boys with [DMD] lack the DMD gene."),
        ("They had a [COVID-19] mRNA vaccine.", "They had a [COVID-19] mRNA vaccine."),
        ("We pick those with Pick's.", "We pick those with [Pick]'s."),
        ("With [cervical carcinoma] in situ.", "With [cervical carcinoma in situ]."),
        ("Anaemic blood, and anemic [dengue].", "[Anaemic] blood, and anemic [dengue]."),
        ("We gave [anemic] drugs.", "We gave anemic drugs."),
        ("On sterile food, males were sterile.", "On sterile food, males were [sterile]."),
    ],
)
def test_labels_are_brought_to_the_convention(convention, before, after):
    assert list(convention.applied([parsed(before)])) == [parsed(after)]


def test_a_name_of_one_word_has_adjectives():
    found = adjectives_of(["Anaemia", "Cirrhosis", "Infertility", "Blindness", "Lung Fibrosis"])
    nouns = [found.get(word) for word in ("anemic", "cirrhotic", "infertile", "blind", "fibrotic")]
    assert nouns == ["Anaemia", "Cirrhosis", "Infertility", "Blindness", None]
