import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

import rnnner
from rnnner import formats
from rnnner.cli import main
from tests.summary.linked import ASTHMA, BREAST, CANCERS, ECZEMA, GOUT, LUNG, PAPERS, linked

CASES = Path(__file__).parents[1] / "cases"
WILSON = "MESH:D006527"
RAW = {"id": "raw", "text": "Patients with Wilson disease (WD) were studied. None had asthma."}


@pytest.fixture(autouse=True)
def papers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    formats.write(PAPERS, "papers.jsonl")


def run(*arguments):
    return CliRunner().invoke(main, ["summary", *arguments])


def summary(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def documents_of(*arguments):
    return {c["concept"] or c["name"]: c["documents"] for c in summary(*arguments)["concepts"]}


def save(path, *records):
    with open(path, "w") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)
    return path


def test_raw_text_is_tagged_linked_and_marked():
    wilson, asthma = summary(save("raw.jsonl", RAW))["concepts"]
    assert (wilson["concept"], wilson["wordings"]) == (WILSON, {"WD": 1, "Wilson disease": 1})
    assert (asthma["concept"], asthma["documents"], asthma["negated_documents"]) == (ASTHMA, 0, 1)


def invoke(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    return result


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    "name, expected",
    [
        ("tweets.jsonl", {ASTHMA: 1, GOUT: 1}),
        ("chem.pubtator", {ASTHMA: 1, "MESH:D008881": 1}),
        ("mixed.jsonl", {GOUT: 2, WILSON: 1, ASTHMA: 1}),
        ("corrected.jsonl", {ASTHMA: 2, GOUT: 1}),
    ],
)
def test_each_document_is_tagged_and_linked_as_it_needs(name, expected):
    assert documents_of(str(CASES / "faults" / name)) == expected


def test_spans_of_other_types_are_named_and_do_not_stop_the_tagging():
    spans = [{"start": 0, "end": 8, "label": "PERSON"}]
    found = summary(save("a.jsonl", RAW | {"spans": spans, "answer": "accept"}))
    assert [c["concept"] for c in found["concepts"]] == [WILSON, ASTHMA]
    assert found["notes"] == ["Mentions of other types are not counted: PERSON (1)."]


def test_a_document_that_was_found_empty_stays_so():
    Path("never.txt").write_text("Wilson disease\nWD\nasthma\n")
    invoke("tag", save("raw.jsonl", RAW), "--never", "never.txt", "-o", "tagged.jsonl")
    assert not documents_of("tagged.jsonl") and WILSON in documents_of("tagged.jsonl", "--retag")
    assert not documents_of(save("checked.jsonl", RAW | {"mentions": [], "checked": True}))


def test_a_paper_counts_once():
    export = str(CASES / "lists/export_duplicates_a.ris")
    found = summary(export)
    assert (found["documents"], found["duplicates"]) == (2, 1) and "merged" in found["notes"][0]
    assert documents_of(export) == {GOUT: 1, ASTHMA: 1}
    assert documents_of(export, "--keep-duplicates") == {GOUT: 2, ASTHMA: 1}


def test_pubmeds_updates_replace_and_delete():
    article = (
        "<PubmedArticle><MedlineCitation><PMID>{}</PMID><Article><ArticleTitle>{} at sea."
        "</ArticleTitle></Article></MedlineCitation></PubmedArticle>"
    )
    records = article.format(990002000, "Asthma") + article.format(990002007, "Eczema")
    Path("pubmed").mkdir()
    Path("pubmed/n1.xml").write_text(f"<PubmedArticleSet>{records}</PubmedArticleSet>")
    shutil.copy(CASES / "exports/pubmed_update_a.xml", "pubmed/n2.xml")
    found = summary("pubmed", "--papers", "papers.csv")
    assert (found["documents"], found["duplicates"], found["deleted"]) == (1, 2, 1)
    assert [(r["title"], r["concept"]) for r in table("papers.csv")] == [
        ("Gout at sea, revised.", GOUT)
    ]


def test_a_table_of_mentions_is_never_marked_or_taken_for_all_documents():
    source = CASES / "faults/p.csv"
    invoke("tag", source, "--link", "-o", "m.csv")
    result = run("m.csv")
    assert result.exit_code == 1 and "m.csv: a table of mentions has no text" in result.stderr
    invoke("tag", source, "--link", "--assertions", "-o", "m.csv")
    found = summary("m.csv", "-o", "r.html")
    assert [c["documents"] for c in found["concepts"]] == [2, 2, 0]
    assert found["pairs"][0]["lift"] is None and "no row for a document" in found["notes"][0]
    assert "Eczema" in run("m.csv").stdout and run("m.csv", "--retag").exit_code == 1


def test_a_users_own_ids_are_left_as_they_are():
    source, terms = (str(CASES / "faults" / name) for name in ("p.csv", "omop.csv"))
    assert documents_of(source, "--vocabulary", terms)["317009"] == 2
    invoke("tag", source, "--vocabulary", terms, "-o", "own.jsonl")
    with open("own.jsonl", "a") as file:
        file.write(json.dumps(linked("A curator added [asthma].").to_dict()))
    assert documents_of("own.jsonl")["317009"] == 3
    bare = linked("[a=277900] [b=x,y+z]")
    bare = replace(bare, mentions=tuple(replace(m, concept_name=None) for m in bare.mentions))
    assert documents_of(save("bare.jsonl", bare.to_dict())) == {"277900": 1, "x,y+z": 1}


def test_a_doubtful_link_can_be_left_unlinked():
    document = linked("[gout=G] [wheeze=A] [eczema=E]")
    scored = (replace(m, concept_score=p) for m, p in zip(document.mentions, (0.9, 0.6, None)))
    path = save("a.jsonl", replace(document, mentions=tuple(scored)).to_dict())
    assert documents_of(path, "--min-link-score", "0.8") == {GOUT: 1, "wheeze": 1, ECZEMA: 1}


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_under_keeps_the_documents_on_a_family(jobs):
    formats.write(CANCERS, "cancers.jsonl")
    found = summary("cancers.jsonl", "--under", "cancer", "--papers", "p.csv", "--jobs", jobs)
    assert found["documents"] == 3 and "Neoplasms, or a subtype" in found["notes"][0]
    rows = [(r["id"], r["concept"], r["mentions"], r["main"]) for r in table("p.csv")]
    assert rows[0] == ("c1", BREAST, "2", "True") and rows[-1] == ("c5", LUNG, "1", "True")
    assert len(rows) == 6 and sum(c["main_documents"] for c in found["concepts"]) == 3


def test_under_in_tag_implies_linking_and_heeds_assertions():
    texts = "He has lung cancer.", "She has no breast cancer.", "He has gout.", "She has asthma."
    save("a.jsonl", *({"id": str(n), "text": text} for n, text in enumerate(texts)))

    def kept(*options):
        lines = invoke("tag", "a.jsonl", "--under", "Neoplasms", *options).stdout.splitlines()
        return "".join(json.loads(line)["id"] for line in lines)

    assert (kept(), kept("--assertions"), kept("--under", "D006073")) == ("01", "0", "012")


def test_under_follows_a_users_parents():
    Path("terms.tsv").write_text("id\tname\tparents\nA\tairway disease\t\nB\tasthma\tA\n")
    found = summary("papers.jsonl", "--vocabulary", "terms.tsv", "--under", "airway disease")
    assert found["documents"] == found["groups"][0]["documents_with_subtypes"] == 3


def test_rows_back_get_the_main_disease():
    text = (
        "Obesity and Wilson disease. Patients with Wilson disease had pain. Wilson disease kills."
    )
    row = json.loads(
        invoke("tag", "--text", text, "--link", "--per-document", "--to", "jsonl").stdout
    )
    assert (row["main_concept"], row["main_disease"]) == (WILSON, "Hepatolenticular Degeneration")


def test_codes_everywhere():
    path = save("raw.jsonl", RAW)
    found = summary(path, "--codes", "Orphanet,ICD-10-CM", "-o", "d.csv", "--papers", "p.csv")
    assert found["concepts"][0]["codes"] == {"orphanet": ["905"], "icd10cm": ["E83.01"]}
    assert table("d.csv")[0]["orphanet"] == table("p.csv")[0]["orphanet"] == "905"
    invoke("tag", path, "-o", "tagged.jsonl")
    for command in ("tag", path), ("link", "tagged.jsonl"):
        mentions = json.loads(invoke(*command, "--codes", "orphanet").stdout)["mentions"]
        assert mentions[0]["codes"] == {"orphanet": ["905"]}
    assert rnnner.load(codes="orphanet").tag(RAW["text"])[0].codes == {"orphanet": ["905"]}
    assert rnnner.concept("ORPHA:905").id == WILSON


def test_a_list_corrects_the_links_of_input_that_is_tagged_already():
    Path("always.txt").write_text(f"eczema\t{GOUT}\n")
    found = documents_of("papers.jsonl", "--always", "always.txt")
    assert found[GOUT] == 3 and ECZEMA not in found
    lines = invoke("link", "papers.jsonl", "--always", "always.txt").stdout
    assert ECZEMA not in lines and ASTHMA in lines


def test_link_says_when_there_is_nothing_to_link():
    assert "tag --link" in invoke("link", save("raw.jsonl", RAW)).stderr
    assert not invoke("link", "papers.jsonl").stderr


def test_a_corpus_keeps_its_ids_in_one_spelling():
    rows = [
        (0, 2, "WD", "SpecificDisease", "277900"),
        (3, 7, "Wils", "Modifier", "D006527"),
        (8, 12, "both", "CompositeMention", "D001249,MESH:D004485"),
        (13, 17, "gout", "Disease", "-1"),
        (18, 22, "zinc", "Chemical", "D015032"),
    ]
    lines = ["1|t|WD Wils both gout zinc", "1|a|.", *("\t".join(map(str, (1, *r))) for r in rows)]
    with open("gold.pubtator", "w") as file:
        file.write("\n".join(lines) + "\n")
    assert documents_of("gold.pubtator") == {WILSON: 1, ASTHMA: 1, ECZEMA: 1, "gout": 1}
    assert summary("gold.pubtator")["concepts"][0]["name"] == "Hepatolenticular Degeneration"
    assert GOUT in documents_of("gold.pubtator", "--relink")


def test_only_what_is_missing_is_added():
    first, second = (document := linked("no [gout] or [asthma]")).mentions
    mentions = first, replace(second, assertion=None)
    path = save("a.jsonl", replace(document, mentions=mentions).to_dict())
    assert documents_of(path) == {GOUT: 1, ASTHMA: 0}


def test_another_vocabulary_is_not_mixed_with_the_bundled_one():
    path = save("a.jsonl", linked("[a=own:1]").to_dict(), linked("[gout]").to_dict())
    assert documents_of(path) == {"own:1": 1, "gout": 1}
    with open("terms.tsv", "w") as file:
        file.write("id\tname\nMY:7\tgout\n")
    assert "MY:7" in documents_of(path, "--vocabulary", "terms.tsv")


def test_two_processes_give_the_same():
    assert summary("papers.jsonl", "--jobs", "2") == summary("papers.jsonl")


def test_the_terminal_gets_short_tables_and_no_escapes():
    formats.write([*PAPERS, linked("[a\x1bb] [gout=G]")], "papers.jsonl")
    lines = [line.split() for line in run("papers.jsonl", "--limit", "2").stdout.splitlines()]
    assert ["Asthma", ASTHMA, "3", "4", "1", "3", "3"] in lines and "Itchy" not in str(lines)
    assert ["Years:", "2020", "to", "2023"] in lines
    assert sum(line[:3] == ["Asthma", "Eczema", "2"] for line in lines) == 2
    assert "a\\x1bb" in run("papers.jsonl").stdout


def test_one_run_writes_every_file():
    formats.write([*PAPERS, linked("[+Zoë] [gout=G]")], "papers.jsonl")
    printed = summary(
        "papers.jsonl", "-o", "d.CSV", "-o", "n.json", "-o", "r.html", "--pairs=p.tsv"
    )
    with open("n.json") as file:
        assert json.load(file) == printed
    with open("d.CSV", encoding="utf-8") as file:
        assert file.read(1) == "\ufeff"
        rows = list(csv.DictReader(file))
    assert [rows[0][key] for key in ("concept", "documents", "2021", "2023")] == [ASTHMA, *"320"]
    assert rows[-1]["name"] == rows[-1]["wordings"] == "'+Zoë"
    with open("p.tsv", encoding="utf-8-sig") as file:
        assert file.readlines()[1].split("\t")[:5] == [ASTHMA, "Asthma", ECZEMA, "Eczema", "2"]


def test_an_option_that_changes_nothing_is_warned_of():
    assert "--model does not apply" in run("papers.jsonl", "--model", "ncbi").stderr
    assert not run("papers.jsonl").stderr


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("papers.jsonl -o r.pdf", "r.pdf: a summary is written as .html"),
        ("papers.jsonl --pairs r.html", "the pairs are written as .csv"),
        ("papers.jsonl --papers r.json", "the papers are written as .csv"),
        ("papers.jsonl --under xyzzy -o r.html", "no concept is called 'xyzzy'"),
        ("papers.jsonl --codes icd9", "'icd9' is no kind of code"),
        ("papers.jsonl --min-link-score 80", "from 0 to 1"),
        ("papers.jsonl -o r.csv --pairs ./r.csv", "name the same file"),
        ("papers.jsonl -o nowhere/r.html", "nowhere/r.html"),
        ("papers.jsonl missing.ris -o r.html", "missing.ris: no such file"),
        ("papers.jsonl bad.json -o bad.json", "would overwrite an input"),
        ("papers.jsonl bad.json -o r.html", "bad.json"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_file(arguments, message, tmp_path):
    (tmp_path / "bad.json").write_text('{"id": 1, "text": "a"}\n{"id": \n')
    result = run(*arguments.split())
    assert result.exit_code and message in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.json", "papers.jsonl"]
