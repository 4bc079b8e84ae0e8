"""The user's own terms, as users save them."""

import gzip
import json
from contextlib import suppress
from itertools import count

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rnnner import RnnnerError
from rnnner.cli import main
from rnnner.concepts.reading import read_terms
from rnnner.formats.reading import lists
from tests.formats.samples import CASES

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
        "# Our terms \r\n" * 35 + TSV,
        "# Our terms\n\n" + TSV + "\t\t\n",
        CSV,
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.encode("cp1252"),
        "Synonyms\tNote\tLabel\tCode\n"
        "ear dropsy|vertigo, aural\tx\tMénière disease\tX:1\n\t\tgout\tX:2",
        "id\tname\nX:1\tMénière disease\nX:1\tear dropsy\nX:2\tgout\nX:1\tvertigo, aural\n",
        OBO.replace(" ! ", "!").replace("X:2\n", 'X:2{a="b"}\n').replace("[Term]", "[Term] ! x"),
        OBO.replace("ear dropsy", "ear \\\ndropsy")
        .replace("1.2", '1.2\nsynonymtypedef: L "l" EXACT')
        .replace("EXACT layperson", "L"),
        OBO.replace("name: gout", "[Term]\nid: X:2\nname: gout") + "[Term]\nid: Y:1\n",
        TSV.replace("id\tname\tsynonyms", "ICD-10 code\tLong description\tSynonym list"),
        'cui,name\nX:1,"Ménière disease|ear dropsy|vertigo, aural"\nX:2,gout\n',
        CSV.replace("ear dropsy; vertigo, aural", "['ear dropsy', 'vertigo, aural']")
        + "X:2,gout,[]",
        TSV.replace("synonyms", "synonyms\tactive") + "X:3\tgout\tNA\tFALSE\nX:2\tgout\tNA\t1",
        "id,concept_id,term\n1,X:1,Ménière disease\n"
        '2,X:1,ear dropsy|\n3,X:2,gout\n4,X:1,"vertigo, aural"',
    ],
    ids=count(),
)
def test_every_way_of_saving_gives_the_same_terms(tmp_path, content):
    terms = read_terms(saved(tmp_path, content))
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
        (OBO.replace('"ear dropsy"', "ear dropsy"), 6, "double quotes"),
        (OBO.replace("[Term]\nid: X:2", "id: X:2"), 9, "a second id"),
        (OBO.replace("name: gout", "name gout"), 11, "expected `tag: value`"),
        ("D006073||Gout\nAsthma\n", 2, "expected `id||name"),
    ],
    ids=count(),
)
def test_a_bad_one_gets_file_line_and_cause(tmp_path, content, line, cause):
    path = saved(tmp_path, content)
    with pytest.raises(RnnnerError) as raised:
        read_terms(path)
    message = str(raised.value)
    assert message.startswith(f"{path}, line {line}: ") and cause in message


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
        terms = read_terms(saved(tmp_path, content[:at] + inserted + content[at + cut :]))
        assert terms and all(term.ids[0] and term.name for term in terms)


LISTS = json.loads((CASES / "lists/expected.json").read_text())


@pytest.mark.parametrize("name", [name for name in LISTS if "mentions" in LISTS[name]])
def test_public_layouts(monkeypatch, name):
    monkeypatch.chdir(CASES / "lists")
    result = CliRunner().invoke(main, LISTS[name]["args"], catch_exceptions=False)
    if kind := next((k for part, k in REFUSED.items() if part in name), None):
        assert result.exit_code == 1 and kind in result.stderr
    else:
        found = json.loads(result.stdout)["mentions"]
        assert [{k: m.get(k) for k in ("text", "concept")} for m in found] == LISTS[name][
            "mentions"
        ]


REFUSED = {"umls": "UMLS", "two_id": "SNOMED", "graph": "OBO Graph JSON"}


@pytest.mark.parametrize(
    "content, kind",
    [
        ('<?xml version="1.0"?>\n<rdf:RDF xmlns="a,b">', "OWL"),
        ("# made by hand\n@prefix a: <b> .\na:1 a:b a:c , a:d ;", "OWL"),
        ("Prefix(:=<a,b>)", "OWL"),
        ("C0000001|T047|B2.2|Disease or Syndrome|AT1|256|", "UMLS"),
        (b"PK\3\4\0\0", "Excel"),
        (b"%PDF-1.4", "PDF"),
    ],
)
def test_other_kinds_are_refused_by_name(tmp_path, content, kind):
    with pytest.raises(RnnnerError, match=kind):
        read_terms(saved(tmp_path, content))


def test_comments_obsolete_terms_and_imports(caplog):
    gout, lupus = read_terms(CASES / "faults/comments.obo")
    assert (gout.ids, gout.name, lupus.parents) == (("X:1",), "gout", ("X:1",))
    assert [term.name for term in read_terms(CASES / "faults/split.obo")] == ["lupus"]
    assert "its import 'other.obo' is not read" in caplog.text


def test_a_nameless_term_does_not_cut_the_hierarchy(tmp_path):
    content = (
        "[Term]\nid: A\nname: a\n[Term]\nid: B\nis_a: A\nis_a: B\n[Term]\nid: C\nname: c\nis_a: B"
    )
    assert [term.parents for term in read_terms(saved(tmp_path, content))] == [(), ("A",)]


@pytest.mark.parametrize("name, is_doubted", [("commas.csv", True), ("synlist.csv", False)])
def test_lists_of_synonyms(caplog, name, is_doubted):
    [term] = read_terms(CASES / "faults" / name)
    assert "Wilson disease" in term.synonyms + term.loose_synonyms
    assert ("commas in 'synonyms'" in caplog.text) == is_doubted


@pytest.mark.parametrize(
    "name, plain",
    [
        ("Urinary tract infection, site not specified", {"Urinary tract infection"}),
        ("Unspecified asthma, uncomplicated", {"asthma"}),
        ("Varicella [chickenpox]", {"Varicella", "chickenpox"}),
        ("Essential (primary) hypertension", {"Essential hypertension"}),
        ("Arthropathy in Crohn disease [regional enteritis]", {"Arthropathy in Crohn disease"}),
        ("Other and unspecified cirrhosis", {"cirrhosis"}),
        ("Other cirrhosis", set()),
        ("Atrial fibrillation and flutter", {"Atrial fibrillation", "Atrial flutter"}),
        ("Leukemia with t(9;22)", set()),
    ],
)
def test_the_wording_of_icd(tmp_path, name, plain):
    [term] = read_terms(saved(tmp_path, f"N390    {name}"))
    assert (term.ids, term.name, {*term.loose_synonyms}) == (("N390",), name, plain)


@pytest.mark.parametrize("limit", ["MAX_LINES", "MAX_CHARACTERS"])
def test_the_limit_is_stated(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(lists, limit, 2)
    with pytest.raises(RnnnerError, match="longer than the limit of"):
        read_terms(saved(tmp_path, TSV))
