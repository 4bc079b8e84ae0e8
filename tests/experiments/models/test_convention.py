import re

import pytest

from experiments.models.convention import Convention
from experiments.models.names import Names
from rnnner import Document, Mention

HEADINGS = ["Dengue", "Severe Dengue", "Ischemic Stroke", "Hemorrhagic Stroke", "Strain", "Tumor"]
HEADINGS += ["Hepatitis B", "Hepatitis C", "HIV Infection", "Hers Disease", "Depression"]
NAMES = Names({"headings": HEADINGS, "short forms": ["DMD"]}, ["Strain"], {})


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
    ],
)
def test_labels_are_brought_to_the_convention(convention, before, after):
    assert list(convention.applied([parsed(before)])) == [parsed(after)]
