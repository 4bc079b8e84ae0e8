"""The bundled linker, as a stage."""

import json
import pickle
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rnnner
from experiments.linker.release import RESULTS
from rnnner import Document, Mention
from rnnner.linking import rankings
from rnnner.linking.files import BUNDLED_LINKER
from rnnner.linking.linker import Linker
from rnnner.scoring.concepts import score_concepts
from tests.linking.test_names import PIECES
from tests.scoring.marked import marked

WILSON, BREAST, OVARIAN = "MESH:D006527", "MESH:D001943", "MESH:D010051"
TYPE_1, TYPE_2 = "MESH:D003922", "MESH:D003924"


def linked(linker, source):
    return linker([marked(source)])[0].mentions


@pytest.mark.parametrize(
    ("name", "concept"),
    [
        ("Wilson's disease", WILSON),
        ("Wilson <i>disease</i>", WILSON),
        ("cancers of the\nbreast", BREAST),
        ("type I diabetes", TYPE_1),
        ("diabetes, type II", TYPE_2),
        ("α-thalassaemia", "MESH:D017085"),
        ("β-thalassaemia", "MESH:D017086"),
        ("COVID-19", "MESH:D000086382"),
        ("ischemic stroke", "MESH:D000083242"),  # the corpora are older than this heading
        ("grade 3 neutropenia", "MESH:D009503"),
        ("stage IV lung cancer", "MESH:D008175"),
        ("cystic fibrossis", "MESH:D003550"),
        ("very severe asthma", "MESH:D001249"),
        ("breast and ovarian cancer", f"{BREAST}|{OVARIAN}"),
        ("type 1 and 2 diabetes", f"{TYPE_1}|{TYPE_2}"),
        ("hepatitis B or C", "MESH:D006509|MESH:D006526"),
        ("head and neck cancer", "MESH:D006258"),
        ("hand, foot and mouth disease", "MESH:D006232"),
        ("flurble syndrome", None),
        ("kitchen table", None),
        ("gout " * 100, None),
        ("???", None),
    ],
)
def test_a_name_gets_its_concept(linker, name, concept):
    [mention] = linked(linker, f"[{name}]")
    assert mention.concept == linker.concept_of(name) == concept
    if concept:
        assert 0 < mention.concept_score <= 1
        assert mention.concept_name.count("|") == concept.count("|")
    else:
        assert mention.concept_name is mention.concept_score is None


@pytest.mark.parametrize(
    ("name", "prefix"),
    [
        ("Bosch-Boonstra-Schaaf optic atrophy syndrome", "OMIM:"),
        ("IgG4-related pachymeningitis", "MONDO:"),
    ],
)
def test_a_disease_that_mesh_lacks_gets_another_id(linker, name, prefix):
    assert linker.concept_of(name).startswith(prefix)


def test_a_number_that_no_type_has_is_not_taken_for_another(linker):
    found = linker.candidates("neurofibromatosis type 87")
    assert found and not any(c.concepts[0].name[-1].isdigit() for c in found)


@pytest.mark.parametrize(
    ("source", "concept"),
    [
        ("[Alzheimer disease] ([AD]). [AD] is common.", "MESH:D000544"),
        ("[Atopic dermatitis] ([AD]). [AD] is common.", "MESH:D003876"),
        ("In [atopic dermatitis] the skin itches. [AD] is common.", "MESH:D003876"),
        ("[Copper toxicosis] and [Wilson disease]. [WD] is rare.", WILSON),
    ],
)
def test_its_document_settles_an_abbreviation(linker, source, concept):
    assert linked(linker, source)[-1].concept == concept


def test_other_names_in_the_document_vouch_for_their_concept(linker):
    [alone] = linked(linker, "[heart attack]")
    beside, _ = linked(linker, "[heart attack] [myocardial infarction]")
    assert alone.concept == beside.concept and beside.concept_score > alone.concept_score


def test_only_the_link_changes_and_only_for_diseases(linker):
    text = "Aspirin, breast or skin cancer, xyzzy"
    drug = Mention(0, 7, "Aspirin", "Chemical", concept="D001241")
    split = Mention(9, 30, text[9:30], "Disease", 0.5, "old", ((9, 15), (24, 30)), "a|b")
    split = replace(split, assertion="negated", section="title")
    stray = Mention(32, 37, "xyzzy", "Disease", concept="old", concept_name="Old", long_form="x")
    [document] = linker([Document("1", text, (drug, split, stray), title_end=7)])
    first, second, third = document.mentions
    assert (document.title_end, first, third) == (7, drug, Mention(32, 37, "xyzzy", "Disease"))
    assert second.concept == BREAST
    assert replace(second, concept="old", concept_name=None, concept_score=None) == split
    with pytest.raises(FrozenInstanceError):
        second.concept = None


DOCUMENTS = [
    marked(source)
    for source in (
        "[Wilson disease] ([WD]) and [liver failure].",
        "No names.",
        "[WD], [hepatitis] and [renal and hepatic failure].",
        "[Hepatitis] after [kidney stones].",
    )
]


def test_links_depend_on_no_batch_thread_or_process(linker):
    together = Linker(linker.model)(DOCUMENTS)
    shared = Linker(linker.model)
    with ThreadPoolExecutor(4) as threads:
        assert [d for [d] in threads.map(shared, ([d] for d in DOCUMENTS * 5))] == together * 5
    assert pickle.loads(pickle.dumps(linker))(DOCUMENTS[::-1]) == together[::-1]
    assert linker([]) == []


def test_only_so_many_names_are_remembered(linker, monkeypatch):
    monkeypatch.setattr(rankings, "REMEMBERED", 50)
    fresh = Linker(linker.model)
    for batch in range(10):
        names = "".join(f"[gout {batch} {k}]" for k in range(20))
        assert linked(fresh, f"{names}[Wilson disease]")[-1].concept == WILSON
        assert 0 < len(fresh.rankings) <= 50


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from([*PIECES, "gout", "cancer"]), min_size=1).map("".join)))
def test_any_mentions_can_be_linked(linker, names):
    text, mentions = "", []
    for name in names:
        mentions.append(Mention(len(text), len(text) + len(name), name, "Disease"))
        text += name
    [document] = linker([Document("1", text, tuple(mentions))])
    assert [m.text for m in document.mentions] == names
    assert all(0 <= m.concept_score <= 1 for m in document.mentions if m.concept)


def test_a_tagger_links_what_it_finds():
    *_, last = rnnner.load(link=True).tag("Wilson disease (WD) is rare. Patients with WD recover.")
    assert (last.text, last.concept, last.long_form) == ("WD", WILSON, "Wilson disease")
    assert last.concept_name == "Hepatolenticular Degeneration"


def test_the_file_is_small_and_holds_no_synonyms():
    assert BUNDLED_LINKER.stat().st_size < 12e6
    with zipfile.ZipFile(BUNDLED_LINKER) as archive:
        content = b"".join(map(archive.read, archive.namelist())).lower()
    assert b"hepatolenticular degeneration" in content and b"kinnier" not in content


@pytest.mark.parametrize("corpus", ["ncbi:test", "bc5cdr:test"])
def test_it_has_its_recorded_accuracy_and_is_calibrated(linker, mirror, corpus):
    recorded = json.loads(RESULTS.read_text())["accuracy"][corpus]
    gold = list(rnnner.read(corpus.replace("bc5cdr", "bc5cdr-disease")))
    scores = score_concepts(list(zip(gold, linker(gold))), linker.model.labels.main_id)
    assert scores.accuracy == pytest.approx(recorded, abs=0.25)
    assert scores.calibration_error < 0.05
