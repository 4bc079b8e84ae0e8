"""`rnnner corpus agree A B -o differences.html`"""

from dataclasses import replace

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import rnnner
from rnnner.cli.main import main
from rnnner.scoring.differences import compared
from tests.pages.annotation.samples import with_fields
from tests.scoring.marked import marked

A = [
    marked("[Gout], lung [cancer], [acne|Modifier], [flu] and pain", "1"),
    marked("All [agree]", "2"),
    with_fields(marked("[AS] and [breast] or [skin cancer]", "3"), concept="D1"),
]
B = [
    with_fields(marked("[AS] and [breast or skin cancer]", "3"), concept="D2"),
    marked("[Gout], [lung cancer], [acne], flu and [pain]", "1"),
    marked("All [agree]", "2"),
]


def agree(folder, first, second, options="-o differences.html"):
    rnnner.write(first, folder / "a.jsonl")
    rnnner.write(second, folder / "b.jsonl")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        return CliRunner().invoke(main, f"corpus agree a.jsonl b.jsonl {options}".split())


def test_taking_sides_yields_the_reconciled_file(anyone, tmp_path):
    agree(tmp_path, A, B)
    anyone.visit("differences.html")
    assert anyone.text("#settled") == "0 of 6 differences settled"
    assert anyone.each("#text .A") == ["cancer", "acne", "flu"]
    assert anyone.each("#text .B") == ["lung ", "cancer", "acne", "pain"]
    anyone.press(".", "Control+s")
    assert "3 open differences" in anyone.message()
    anyone.press("2", "m", "Delete")
    unfinished = anyone.download().rename(tmp_path / "unfinished.jsonl")
    assert "3 open differences" in anyone.message()
    anyone.click("#take-B")
    anyone.press("Control+s", ",", ",", ".")
    anyone.reload()
    assert anyone.text("#settled") == "6 of 6 differences settled"
    first, second, third = anyone.documents()
    assert first == marked("[Gout], [lung cancer], [acne|DiseaseClass], flu and [pain]", "1")
    assert (second, third.mentions) == (A[1], (A[2].mentions[0], B[0].mentions[1]))
    anyone.load(unfinished)
    assert anyone.text("#settled") == "3 of 6 differences settled"


def test_one_side_can_be_taken_everywhere_and_a_choice_changed(curator, tmp_path):
    agree(tmp_path, A, B)
    curator.visit("differences.html")
    curator.click("#take-all-A")
    assert curator.documents() == A
    curator.press("Control+z")
    curator.click("#take-all-B")
    assert curator.documents() == [*B[1:], B[0]]
    curator.click("#text mark:nth-of-type(2)")
    curator.press(",")
    assert curator.marks() == ["Gout", "cancer", "acne", "pain"]


def test_a_double_click_settles_one_difference(anyone, tmp_path):
    agree(tmp_path, A, B)
    anyone.visit("differences.html")
    for settled, button in enumerate(["#take-A", "#take-B", "#clear"], 1):
        anyone.click(button, count=2)
        assert anyone.text("#settled") == f"{settled} of 6 differences settled"


def test_a_difference_stays_open_until_each_part_is_answered(anyone, tmp_path):
    agree(
        tmp_path,
        [marked("[breast] or [skin cancer]", "1")],
        [marked("[breast or skin cancer]", "1")],
    )
    anyone.visit("differences.html")
    anyone.select("breast")
    anyone.press("1")
    assert "still open for “skin cancer”" in anyone.message()
    assert anyone.text("#settled") == "0 of 1 difference settled"
    for answer, kept in ("1", ["breast", "skin cancer"]), ("Delete", ["breast"]):
        anyone.press("m", answer)
        assert (anyone.marks(), anyone.text("#settled")) == (kept, "1 of 1 difference settled")
        anyone.press("Control+z")


def test_apply_to_all_leaves_differences_and_their_answers_alone(anyone, tmp_path):
    first = "[cancer], [cancer]; [cancer] and [hereditary breast cancer] or [cancer], cancer"
    second = "[cancer], [cancer]; cancer and [hereditary breast cancer|Modifier] or cancer, cancer"
    agree(tmp_path, [marked(first, "1")], [marked(second, "1")])
    anyone.visit("differences.html")
    anyone.press(",")
    anyone.click("#text mark")
    anyone.press("2", "Shift+R")
    assert "Left 2 in open differences and 1 that you decided" in anyone.message()
    assert anyone.text("#settled") == "1 of 3 differences settled"
    assert anyone.mentions() == [[("cancer", "DiseaseClass")] * 2 + [("cancer", "Disease")]]


def test_a_disputed_concept_shows_its_name(anyone, tmp_path):
    sides = ([with_fields(marked("[cirrhosis]", "1"), concept=id)] for id in ("D008103", "D005355"))
    agree(tmp_path, *sides)
    anyone.visit("differences.html")
    assert anyone.text("#take-A").startswith("A: Liver Cirrhosis (D008103)")
    assert anyone.text("#take-B").startswith("B: Fibrosis (D005355)")


def test_documents_that_only_one_has_are_kept(curator, tmp_path):
    respaced = marked("All   [agree]", "2")
    result = agree(tmp_path, A, [respaced, marked("[New]", "4"), marked("Other [text]", "3")])
    assert "2 documents as only a.jsonl has them, and 1 as only b.jsonl" in result.stderr
    curator.visit("differences.html")
    assert curator.text("#only") == "only A has this text"
    assert curator.documents() == [*A, marked("[New]", "4")]


@pytest.mark.parametrize(
    ("options", "cause"), [("-o out.jsonl", "end in .html"), ("a.jsonl -o x.html", "two inputs")]
)
def test_a_page_is_all_that_is_written(tmp_path, options, cause):
    result = agree(tmp_path, A, B, options)
    assert result.exit_code and cause in result.stderr and len(list(tmp_path.iterdir())) == 2


def test_a_missing_concept_disputes_nothing():
    bare = replace(A[2], mentions=with_fields(A[2], concept=None).mentions)
    assert compared(bare.to_dict(), A[2].to_dict()) == {**A[2].to_dict(), "differences": []}


def test_one_concept_in_two_spellings_is_no_difference():
    def with_concept(concept):
        return with_fields(A[1], concept=concept).to_dict()

    linked = with_concept("MESH:D006073|OMIM:277900")
    assert not compared(with_concept("277900+D006073"), linked)["differences"]
    assert compared(with_concept("-1"), linked) == {**linked, "differences": []}
    assert compared(with_concept("D006073"), linked)["differences"]


_MENTIONS = st.lists(st.tuples(st.integers(0, 12), st.integers(1, 4), st.sampled_from("XY")))


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(_MENTIONS, _MENTIONS)
def test_the_agreed_mentions_and_one_side_are_that_annotators_work(first, second):
    def record(mentions):
        return {"mentions": [{"start": s, "end": s + n, "type": t} for s, n, t in mentions]}

    result = compared(record(first), record(second))
    runs = result["differences"]
    assert all(left["end"] <= right["start"] for left, right in zip(runs, runs[1:]))
    for side, own in enumerate((first, second)):
        rebuilt = [*result["mentions"], *(m for run in runs for m in run["sides"][side])]
        assert sorted((m["start"], m["end"] - m["start"], m["type"]) for m in rebuilt) == sorted(
            own
        )
