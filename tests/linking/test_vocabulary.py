"""Linking to the user's own terms."""

import pytest

from rnnner import RnnnerError
from rnnner.linking.linker import load_linker
from tests.scoring.marked import marked


def saved(folder, content):
    path = folder / "terms"
    path.write_bytes(content.encode())
    return path


def test_a_missing_one_is_named(tmp_path):
    with pytest.raises(RnnnerError, match="absent.obo: no such vocabulary"):
        load_linker(tmp_path / "absent.obo")


def test_own_terms_link_by_the_same_rules(tmp_path):
    rows = "a\tBreast tumor", "b\tOvarian tumor", "c\tBlorp type 1", "d\tBlorp type 2", "e\tAspirin"
    linker = load_linker(saved(tmp_path, "\n".join(rows)))
    source = "[ovarian tumours] ([OT]) [breast and ovarian tumors] [type II blorp] [blorp type 3] "
    [document] = linker([marked(source + "[asthma] [aspirin|Chemical]")])
    assert [m.concept for m in document.mentions] == ["b", "b", "a|b", "d", None, None, "e"]


def test_a_synonym_without_a_number_lets_no_other_number_in(tmp_path):
    linker = load_linker(saved(tmp_path, "a\tBlorp disease type 1\tBlorp disease\n"))
    assert linker.concept_of("blorp disease") == "a"
    assert linker.candidates("blorp disease type 2") == []


def test_a_single_term_is_enough(tmp_path):
    linker = load_linker(saved(tmp_path, "1,flu\n"))
    assert [linker.concept_of(name) for name in ("Flu", "gout")] == ["1", None]


def test_the_phenotype_ontology(mirror):
    linker = load_linker(mirror / "vocabulary/hp.obo.gz")
    names = "seizures", "small head", "hearing loss", "kitchen table"
    expected = ["HP:0001250", "HP:0000252", "HP:0000365", None]
    assert list(map(linker.concept_of, names)) == expected


def test_a_term_that_is_a_bundled_concept_gets_its_synonyms_and_short_forms(tmp_path):
    linker = load_linker(
        saved(tmp_path, "a\tMyocardial infarction\nb\tUrinary tract infection\nc\tChildhood asthma")
    )
    assert list(map(linker.concept_of, ["heart attack", "UTI", "wheezing"])) == [
        "a",
        "b",
        None,
    ]


def test_medic_keeps_its_corpus_convention(mirror):
    assert load_linker("medic").concept_of("breast and ovarian cancer") == "MESH:D061325"
    assert load_linker("medic").concept_of("Wilson's disease") == "MESH:D006527"
