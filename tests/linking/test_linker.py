"""The bundled linker, as a stage."""

import gzip
import json
import pickle
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError, replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rnnner
from experiments.linker import corpora
from experiments.linker.release import RESULTS
from rnnner import Document, Mention
from rnnner.concepts.vocabulary import BUNDLED_CODES, BUNDLED_CONCEPTS
from rnnner.linking import wordings
from rnnner.linking.files import BUNDLED_LINKER
from rnnner.linking.linker import Linker, load_linker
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
        ("liver tumours", "MESH:D008113"),
        ("parkinsonian", "MESH:D020734"),
        ("cystic fibrossis", "MESH:D003550"),
        ("very severe asthma", "MESH:D001249"),
        ("breast and ovarian cancer", f"{BREAST}|{OVARIAN}"),
        ("type 1 and 2 diabetes", f"{TYPE_1}|{TYPE_2}"),
        ("hepatitis B or C", "MESH:D006509|MESH:D006526"),
        ("head and neck cancer", "MESH:D006258"),
        ("hand, foot and mouth disease", "MESH:D006232"),
        ("metabolic alkalosis", "MESH:D000471"),  # not the family that its first word names
        ("hemorrhagic", "MESH:D006470"),
        ("emphysematous", "MESH:D004646"),
        ("gastrointestinal malignancies", "MESH:D005770"),
        ("urothelial carcinoma", "MESH:D002295"),
        ("HCV infection", "MESH:D006526"),
        ("H. pylori infection", "MESH:D016481"),
        ("coronavirus disease", "MESH:D000086382"),
        ("pancreatic adenocarcinoma", "MESH:D000230|MESH:D010190"),  # its type and its site
        ("bone metastases", "MESH:D001859|MESH:D009362"),
        ("lung adenocarcinoma", "MESH:D000077192"),  # which has a heading of its own
        ("blood loss", "MESH:D006470"),  # as "surgical blood loss" is "surgical hemorrhage"
        ("cardiac complications", "MESH:D006331"),  # a corpus has Premature Cardiac Complexes
        ("permanent disability", None),  # and Deafness
        ("cirrhotic", "MESH:D008103"),
        ("lymphatic malformations", "MESH:D044148"),  # Mondo lists it as a lymphedema
        ("abnormalities", None),
        ("disability", None),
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


def test_an_entry_of_omim_and_its_supplementary_concept_are_one():
    assert rnnner.concept("OMIM:145001") == rnnner.concept("Hyperparathyroidism 2")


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


@pytest.mark.parametrize(
    ("name", "concept"),
    [
        ("cellulitis", "D002481"), ("tetany", "D013746"), ("Cushing disease", "D047748"),
        ("allergies", "D006967"), ("lymph node metastases", "D008207"), ("psychosis", "D011618"),
        ("functional neurological disorder", "D003291"), ("severe dengue", "D019595"),
        ("malformations", "D000013"), ("cognitive impairment", "D060825"), ("hepatitis", "D006505"),
        ("cirrhosis", "D008103"), ("autoimmune encephalitis", "D020274"), ("HIV", "D015658"),
        ("metastatic disease", "D009362"), ("acute myocardial infarction", "D009203"),
        ("SCLC", "D055752"), ("DVT", "D020246"), ("UTI", "D014552"), ("TBI", "D000070642"),
        ("TNBC", "D064726"), ("HFpEF", "D054144"), ("DKA", "D016883"), ("TB", "D014376"),
    ],
)  # fmt: skip
def test_a_name_gets_todays_heading_in_any_document(linker, name, concept):
    for source in "Patients with [{}].", "Toxicity was induced by the drug in rats with [{}].":
        assert linked(linker, source.format(name))[0].concept == f"MESH:{concept}"


@pytest.mark.parametrize(
    ("name", "says_more"),
    [
        ("non-alcoholic cirrhosis", "D008104"), ("non-traumatic brain injury", "D000070642"),
        ("non-cardiogenic shock", "D012770"), ("non-atopic dermatitis", "D003876"),
        ("systemic disease", "D034721"), ("hypomagnesemia", "C537153"), ("neuroticism", "D020258"),
        ("functional impairment", "D003072"), ("sensory and motor deficits", "D015417"),
        ("structural anomalies", "C536503"), ("laboratory abnormalities", "D007757"),
        ("tropical diseases", "D013182"), ("maternal syndrome", "D063130"),
        ("prostate cancer aggressiveness", "C565201"), ("motor dysfunction", "D020258"),
        ("liver injury", "D056486"), ("psychological disorders", "D020018"),
        ("insulin deficiency", "D007333"), ("insulin deficiency", "D003920"),
        ("hemodialysis", "D006461"), ("carotid disease", "D010305"), ("euphoria", "D013285"),
        ("multisystem disorder", "D030342"), ("iodine deficiency", "D003409"),
        ("adrenal disease", "D000310"), ("conduction disturbances", "D019955"),
    ],
)  # fmt: skip
def test_a_link_says_no_more_than_the_text(linker, name, says_more):
    assert says_more not in (linker.concept_of(name) or "")


@pytest.mark.parametrize(
    ("source", "concept"),
    [
        ("Patients with [MS] had relapses, demyelinating lesions and optic neuritis.", "D009103"),
        ("Infants with [AD] had eczema and pruritus, and were given emollients.", "D003876"),
        ("Elders with [AD] had amyloid plaques and loss of memory.", "D000544"),
        ("Children with [CD] had villous atrophy, which healed on a gluten-free diet.", "D002446"),
        ("Pregnant women with [PE] had hypertension and proteinuria.", "D011225"),
        ("After surgery, anticoagulants prevented thrombosis and [PE].", "D011655"),
        ("we saw aortic stenosis (as). those with [as] were older.", "D001024"),
        ("smokers with [copd] were given inhalers.", "D029424"),
        ("Coronavirus disease (COVID-19) spread. [COVID-19] killed many.", "D000086382"),
        ("Corona virus disease 2019 (COVID-19) is new. [COVID-19] is common.", "D000086382"),
        ("Nine had AS (aortic stenosis). Those with [AS] were older.", "D001024"),
        ("Men with bladder (BC) or prostate cancer (PC). Those with [BC] smoked.", "D001749"),
        ("Nurses offered MI (motivational interviewing). Most liked [MI].", None),
        ("They started HD (hemodialysis). Those on [HD] slept badly.", None),
    ],
)
def test_a_short_form_means_what_its_document_suggests(linker, source, concept):
    assert linked(linker, source)[0].concept == (concept and f"MESH:{concept}")


def test_mentions_get_the_codes_that_were_asked_for():
    source = "[Wilson disease] ([WD]), [Gaucher disease type 3], [Gaucher disease], [xyzzy]"
    mentions = linked(load_linker(codes=["orphanet"]), source)
    codes = [m.codes and m.codes["orphanet"] for m in mentions]
    assert codes == [["905"], ["905"], ["77261"], ["355"], None]
    assert list(mentions[0].codes) == ["orphanet"]


def test_a_given_link_can_be_kept():
    document = marked("[gout], [asthma] and [flu]")
    gout, asthma, flu = document.mentions
    given = replace(gout, concept="d010051+D001943"), asthma, replace(flu, concept_score=1.0)
    [kept] = load_linker(keep_links=True)([replace(document, mentions=given)])
    assert [m.concept for m in kept.mentions] == [f"{OVARIAN}|{BREAST}", "MESH:D001249", None]
    assert kept.mentions[0].concept_name == "Ovarian Neoplasms|Breast Neoplasms"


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
    monkeypatch.setattr(wordings, "REMEMBERED", 50)
    fresh = Linker(linker.model)
    for batch in range(10):
        names = "".join(f"[gout {batch} {k}]" for k in range(20))
        assert linked(fresh, f"{names}[Wilson disease]")[-1].concept == WILSON
        assert 0 < len(fresh.wordings) <= 50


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
    files = BUNDLED_LINKER, BUNDLED_CONCEPTS, BUNDLED_CODES
    assert sum(file.stat().st_size for file in files) < 10.5e6
    with zipfile.ZipFile(BUNDLED_LINKER) as archive:
        parts = list(map(archive.read, archive.namelist()))
    content = b"".join(parts + [gzip.decompress(file.read_bytes()) for file in files[1:]]).lower()
    assert b"hepatolenticular degeneration" in content and b"kinnier" not in content


@cache
def scores_on(linker, corpus):
    gold = corpora.gold(corpus)
    return score_concepts(list(zip(gold, linker(gold))), linker.vocabulary.main_id)


@pytest.mark.parametrize("corpus", corpora.TEST)
def test_it_has_its_recorded_accuracy(linker, mirror, corpus):
    recorded = json.loads(RESULTS.read_text())["accuracy"][corpus]
    assert scores_on(linker, corpus).accuracy == pytest.approx(recorded, abs=0.25)


OWN_CONVENTION = pytest.mark.xfail(
    strict=True, reason="NCBI's own conventions count sure links as wrong"
)


@pytest.mark.parametrize(
    "corpus", [pytest.param("ncbi:test", marks=OWN_CONVENTION), "bc5cdr:test", "biored:test"]
)
def test_its_scores_are_calibrated(linker, mirror, corpus):
    assert scores_on(linker, corpus).calibration_error < 0.05
