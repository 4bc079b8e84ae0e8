"""From a mention to what is looked up: stems, abbreviations and lists."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnnner.concepts.names import words_of
from rnnner.linking.coordination import readings
from rnnner.linking.short_forms import first_that, read, spells_out
from rnnner.text.analysis import Analysis
from tests.scoring.marked import marked


@pytest.mark.parametrize(
    "names",
    [
        ("Wilms' Tumours, Type II", "type 2 Wilms tumor", "WILMS TUMOR 2"),
        ("Crohn's disease", "Crohn’s diseases", "Crohns disease", "disease, Crohn"),
        ("cancer of the breast", "breast cancers"),
        ("β-thalassaemia", "beta thalassemia", "βthalassemia"),
        ("oesophageal haemorrhage", "esophageal hemorrhages"),
        ("leucopenia", "leukopenia"),
        ("sleep apnoea", "sleep apnea"),
        ("Sjögren syndrome", "Sjogren's syndrome"),
        ("non-Hodgkin lymphoma", "nonHodgkin lymphomas", "non Hodgkin lymphoma"),
        ("thrombo-embolism", "thromboembolism"),
        ("metastases", "metastasis"),
        ("neuropathies", "neuropathy"),
        ("glycogenosis type IIb", "glycogenosis 2B"),
        ("factor X deficiency", "factor 10 deficiency"),
        ("grade 3/4 neutropenia", "neutropenia", "stage IIIb neutropenia"),
    ],
)
def test_ways_of_writing_one_name_give_the_same_stems(names):
    assert len(set(map(words_of, names))) == 1


@pytest.mark.parametrize(
    "names",
    [
        ("type 1 diabetes", "type 2 diabetes", "type 11 diabetes", "diabetes"),
        ("hepatitis A", "hepatitis B", "hepatitis"),
        ("α-thalassemia", "β-thalassemia"),
        ("Hodgkin lymphoma", "non-Hodgkin lymphoma"),
        ("X-linked ataxia", "10 linked ataxia"),
        ("AIDS", "aid"),
        ("cellulitis", "cellulite"),
        ("tetany", "tetanus"),
        ("end-stage renal disease", "renal disease"),
    ],
)
def test_other_names_give_other_stems(names):
    assert len(set(map(words_of, names))) == len(names)


@pytest.mark.parametrize(
    ("source", "name", "long_form"),
    [
        ("[Wilson disease] ([WD]) is rare. [WD]", "Wilson disease", "Wilson disease"),
        ("Wilson disease (WD) is rare. [WD]", "Wilson disease", "Wilson disease"),
        ("[Wilson disease] ([WND]). [WND]", "Wilson disease", "Wilson disease"),
        ("Desmoid tumours (DTs). One [DT]", "Desmoid tumours", "Desmoid tumours"),
        ("Factor V (FV). [FV deficiency]", "Factor V deficiency", None),
        ("[Panic attacks] ([MD]). [MD]", "MD", None),
        ("[WD]", "WD", None),
    ],
)
def test_an_abbreviation_is_looked_up_as_its_long_form(source, name, long_form):
    document = marked(source)
    names, wordings, long_forms = read(
        Analysis([document]).definitions[0], document.mentions, document.text
    )
    assert (wordings[names[-1]], long_forms.get(names[-1])) == (name, long_form)


def test_a_guess_needs_every_initial():
    names = ["hepatic cell injury", "hepatocellular carcinoma"]
    assert first_that(spells_out, "HCC", names) == "hepatocellular carcinoma"
    assert first_that(spells_out, "HCV", names) is None


def test_an_item_borrows_from_the_first_and_the_last():
    assert readings("breast and ovarian cancer") == [
        ["breast cancer", "breast"],
        ["ovarian cancer"],
    ]
    assert readings("hepatitis B or C") == [["hepatitis B"], ["hepatitis C", "C"]]
    assert readings("Diabetes Mellitus, Type 2") == []


PIECES = [*"AaBs1 ()[]/,-'βİ\n\ud800", " and ", "(AB)", "type ", "stage ", "II", "a big", "th"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_name_gives_sorted_stems_and_few_readings(name):
    stems = words_of(name)
    assert list(stems) == sorted(set(stems)) and all(stems)
    assert sum(map(len, readings(name))) <= 8 * 16
