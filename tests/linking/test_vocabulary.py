"""The user's own terms, as users save them."""

import gzip
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rnnner import RnnnerError
from rnnner.linking.linker import load_linker
from rnnner.linking.vocabulary import read_vocabulary
from tests.scoring.marked import marked

OBO = """format-version: 1.2

[Term]
id: X:1
name: Ménière disease ! a comment
synonym: "ear dropsy" EXACT [PMID:1]
synonym: "vertigo, aural" EXACT layperson []

[Term]
id: X:2
name: gout
is_a: X:1 ! Ménière disease

[Term]
id: X:3
name: obsolete gout
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""
TSV = "id\tname\tsynonyms\nX:1\tMénière disease\tear dropsy|vertigo, aural\nX:2\tgout\t\n"
CSV = 'ID,Name,Synonyms\nX:1,Ménière disease,"ear dropsy; vertigo, aural"\nX:2,gout,\n'
TERMS = [("X:1", "Ménière disease", {"ear dropsy", "vertigo, aural"}), ("X:2", "gout", set())]


def saved(folder, content):
    path = folder / "terms"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize(
    "content",
    [
        OBO,
        OBO.replace("\n", "\r\n"),
        OBO.partition("\n\n")[2],
        gzip.compress(OBO.encode()),
        TSV,
        TSV.encode("utf-16"),
        TSV.partition("\n")[2],
        TSV.replace("|", "\t"),
        TSV.replace("\t", ";"),
        "# Our terms\n\n" + TSV + "\t\t\n",
        CSV,
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.encode("cp1252"),
        "Synonyms\tNote\tLabel\tCode\n"
        "ear dropsy|vertigo, aural\tx\tMénière disease\tX:1\n\t\tgout\tX:2",
        "id\tname\nX:1\tMénière disease\nX:1\tear dropsy\nX:2\tgout\nX:1\tvertigo, aural\n",
    ],
    ids=range(15),
)
def test_every_way_of_saving_gives_the_same_terms(tmp_path, content):
    terms = read_vocabulary(saved(tmp_path, content))
    assert [(t.ids[0], t.name, {*t.synonyms} - {t.name}) for t in terms] == TERMS


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", 1, "is empty"),
        ("id\tname\n", 1, "without a term"),
        ("gout\nasthma\n", 1, "neither OBO nor a table"),
        ('<?xml version="1.0"?>\n<a b="1,2"/>', 1, "neither OBO nor a table"),
        ("name\tsynonyms\ngout\tpodagra\n", 1, "no `id` column"),
        ("id\tnotes\nX:1\tgout\n", 1, "no `name` column"),
        (TSV + "\tasthma\t\n", 4, "no id"),
        (TSV + "X:3\t\twheeze\n", 4, "has no name"),
        (TSV + "X:2\tasthma\t\n", 4, "already the id of"),
        (TSV + "X:3|X:4\tasthma\t\n", 4, "holds a bar"),
        (CSV + "X:3,asthma,wheeze,gasp\n", 4, "needs double quotes"),
        (OBO.replace("name: gout\n", ""), 9, "has no name"),
        (OBO.replace('"ear dropsy"', "ear dropsy"), 6, "double quotes"),
        (OBO.replace("[Term]\nid: X:2", "id: X:2"), 9, "a second id"),
        (OBO.replace("name: gout", "name gout"), 11, "expected `tag: value`"),
        ("D006073||Gout\nAsthma\n", 2, "expected `id||name"),
    ],
    ids=range(16),
)
def test_a_bad_one_gets_file_line_and_cause(tmp_path, content, line, cause):
    path = saved(tmp_path, content)
    with pytest.raises(RnnnerError) as raised:
        load_linker(path)
    message = str(raised.value)
    assert message.startswith(f"{path}, line {line}: ") and cause in message


def test_a_missing_one_is_named(tmp_path):
    with pytest.raises(RnnnerError, match="absent.obo: no such vocabulary"):
        load_linker(tmp_path / "absent.obo")


@settings(
    max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(
    st.sampled_from([OBO, TSV, CSV, "D006073|138900||Gout|Podagra\n"]),
    st.integers(0, 200),
    st.integers(0, 20),
    st.text('\t\n",;|:[]\\! a\0', max_size=4),
)
def test_a_damaged_one_is_read_or_refused(tmp_path, content, at, cut, inserted):
    at %= len(content)
    with suppress(RnnnerError):
        terms = read_vocabulary(saved(tmp_path, content[:at] + inserted + content[at + cut :]))
        assert terms and all(term.ids[0] and term.name for term in terms)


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


def test_medic(mirror):
    assert load_linker("medic").concept_of("Wilson's disease") == "MESH:D006527"
