import csv
import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from rnnner import formats
from rnnner.cli import main
from tests.summary.linked import ASTHMA, ECZEMA, GOUT, PAPERS, linked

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


def test_no_mentions_means_none_only_in_a_tagged_file():
    tagged, empty = linked("[gout=G]").to_dict(), RAW | {"mentions": []}
    assert WILSON not in documents_of(save("a.jsonl", empty, tagged))
    assert WILSON in documents_of("a.jsonl", "--retag")
    assert WILSON in documents_of("a.jsonl", save("converted.jsonl", empty))
    assert WILSON in documents_of(save("mixed.jsonl", tagged, RAW))
    assert not documents_of(save("checked.jsonl", empty | {"checked": True}))


def test_a_brat_corpus_is_tagged_as_a_whole():
    formats.write([linked("[gout=G]", "a"), linked(RAW["text"], "b")], "corpus", "brat")
    assert documents_of("corpus") == {GOUT: 1}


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
    assert ["Asthma", ASTHMA, "3", "4", "1"] in lines and "Itchy" not in str(lines)
    assert ["Years:", "2020", "to", "2023"] in lines
    assert sum(line[:3] == ["Asthma", "Eczema", "2"] for line in lines) == 2
    assert "a\\x1bb" in run("papers.jsonl").stdout


def test_one_run_writes_every_file():
    formats.write([*PAPERS, linked("[+Sjögren] [gout=G]")], "papers.jsonl")
    printed = summary(
        "papers.jsonl", "-o", "d.CSV", "-o", "n.json", "-o", "r.html", "--pairs=p.tsv"
    )
    with open("n.json") as file:
        assert json.load(file) == printed
    with open("d.CSV", encoding="utf-8") as file:
        assert file.read(1) == "\ufeff"
        rows = list(csv.DictReader(file))
    assert [rows[0][key] for key in ("concept", "documents", "2021", "2023")] == [ASTHMA, *"320"]
    assert rows[-1]["name"] == rows[-1]["wordings"] == "'+Sjögren"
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
