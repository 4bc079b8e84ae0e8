"""Undo, storage, tabs and files: work is never lost."""

import json
from dataclasses import replace
from pathlib import Path

import rnnner
from rnnner import Document, Mention
from rnnner.scoring.reconciliation import write_page
from tests.pages.annotation.samples import CLASS, FIRST, MODIFIER, SECOND, SPECIFIC, with_fields
from tests.pages.browser import wait_until
from tests.scoring.marked import marked

# What the pages of each release left in a browser, and the documents of those pages.
RELEASED, RELEASED_1_1 = (
    json.loads((Path(__file__).parent / f"released-{version}.json").read_text(encoding="utf-8"))
    for version in ("1.0", "1.1")
)
_STORE = "(entries) => Object.entries(entries).forEach(([k, v]) => localStorage.setItem(k, v))"


def test_correct_download_and_read_back(anyone):
    anyone.open(FIRST, SECOND)
    anyone.select(" asthma ")
    anyone.click(SPECIFIC)
    anyone.click("#text mark")
    anyone.press("4", "ArrowRight", "j", "Delete")
    anyone.select("eczema")
    anyone.press("2")
    expected = [
        marked(
            f"😀 𝛼 [Gout|{MODIFIER}] study. 👩‍🔬 Rare lung [cancer|{CLASS}] and [asthma|{SPECIFIC}]"
        ),
        marked(f"Acne patients had [eczema|{CLASS}]"),
    ]
    paths = [anyone.download(format) for format in ("PubTator", "JSONL")]
    for path in paths:
        documents = list(rnnner.read(path))
        assert [(d.id, d.text) for d in documents] == [("11", FIRST.text), ("22", SECOND.text)]
        assert [d.mentions for d in documents] == [d.mentions for d in expected]
    # A reader may mend offsets in other units, so look at the file itself too.
    start = FIRST.text.index("asthma")
    assert f"11\t{start}\t{start + 6}\tasthma" in paths[0].read_text(encoding="utf-8")


def test_downloads_are_what_the_writers_give_for_awkward_documents(curator, tmp_path):
    text = "</script><!-- <script> {{script}} <b>&amp;\r\n\0\u2028\t lung and skin cancer"
    at = text.index("lung")
    mentions = (
        Mention(0, 9, "</script>", "<i>__proto__", 0.5, "D1|D2", parts="a|b", concept_name="<b>"),
        Mention(at, at + 20, text[at:], "A", fragments=((at, at + 4), (at + 14, at + 20))),
        Mention(at + 9, at + 20, "skin cancer", "A"),
    )
    documents = [
        Document("</title>|1", text, mentions, title_end=13, relations=(("CID", "D1", "D2"),)),
        Document("same", "a b", tokens=(((0, 1), (2, 3)),), metadata=(("year", "2021"),)),
        Document("same", "Title\nbody", title_end=5),
        Document("empty", ""),
    ]
    curator.open(*documents)
    assert curator.text("#text") == text
    assert curator.marks() == ["</script>", "lung", "skin ", "cancer"]
    curator.press(*["Control+Enter"] * 4, *"jdswpb1", "Shift+ArrowRight", "Delete")
    assert curator.documents() == documents
    rnnner.write(documents, tmp_path / "expected", "pubtator")
    assert curator.download("PubTator").read_bytes() == (tmp_path / "expected").read_bytes()


def test_undo_and_redo_name_and_show_every_action(curator):
    curator.open(FIRST, SECOND)
    curator.press("j", "Delete", "ArrowRight")
    curator.click("Save")
    assert curator.text("#progress") == "1 of 2 checked"
    curator.press("ArrowLeft", "Control+z")
    assert curator.message() == "Undone in 22: saved 22 as checked."
    assert (curator.text("#document-id"), curator.text("#progress")) == ("22", "0 of 2 checked")
    curator.click("Undo")
    assert curator.message() == "Undone in 11: cleared 1 mention: “Gout”."
    assert curator.chosen() == "Gout" and not curator.is_warned_on_leaving()
    curator.click("Redo")
    assert curator.selected() == "Gout" and curator.marks() == ["cancer"]
    curator.press("Control+s", "j", "Delete")
    curator.reload()
    curator.click("Last saved")
    assert curator.marks() == ["cancer"] and curator.text("#progress") == "1 of 2 checked"
    curator.click("#checked")
    assert curator.text("#progress") == "0 of 2 checked"
    curator.press("Control+z", "Control+z")
    assert curator.marks() == []
    curator.open(replace(FIRST, id="other"))  # another page at the same address
    assert curator.marks() == ["Gout", "cancer"]


def test_two_tabs_keep_their_edits_histories_and_places(anyone):
    anyone.open(FIRST, SECOND)
    other = anyone.in_another_tab()
    anyone.press("j", "4", "j")
    wait_until(lambda: MODIFIER in other.text("#mentions"))
    other.select("asthma")
    other.press("1", "k", "1", "ArrowRight")
    wait_until(lambda: CLASS not in anyone.text("#mentions"))
    assert anyone.chosen() == "cancer"
    anyone.press("Control+z", "j", "Delete")
    assert anyone.mentions()[0] == [("Gout", SPECIFIC), ("asthma", SPECIFIC)]
    anyone.reload()
    assert anyone.text("#document-id") == "11"
    wait_until(lambda: not other.is_warned_on_leaving())
    other.press("Control+z")
    assert other.message().startswith("Not undone, since another tab")
    other.press("Control+z")
    assert other.marks() == ["Gout"]


def test_added_categories_keep_their_keys_and_colours(anyone):
    def legend():
        return anyone.each("#legend button", "[node.textContent, node.style.backgroundColor]")

    anyone.open(FIRST)
    for name in ("unused", "side effect", "gene", "slip"):
        anyone.click("#new-category")
        anyone.press(*name, "Enter")
    anyone.press("Control+z", "j", "7", "j", "6")
    before = legend()
    anyone.reload()
    assert legend() == before and len({colour for _, colour in before}) == 7
    assert anyone.mentions() == [[("Gout", "gene"), ("cancer", "side_effect")]]


def test_work_is_downloaded_and_loaded_into_a_renamed_page(anyone):
    anyone.open(FIRST, SECOND)
    assert not anyone.is_warned_on_leaving()
    anyone.press("j", "Delete")
    assert anyone.is_warned_on_leaving()
    anyone.download("PubTator")
    assert not anyone.is_warned_on_leaving()
    anyone.press("ArrowRight", "Control+s")
    anyone.download("PubTator")
    anyone.reload()
    assert anyone.is_warned_on_leaving()  # PubTator cannot say which are checked
    path = anyone.download().rename(anyone.folder / "monday.jsonl")
    assert not anyone.is_warned_on_leaving()
    anyone.tab.evaluate("() => localStorage.clear()")  # as a new name does in Firefox
    anyone.open(FIRST, SECOND, name="renamed.html")
    anyone.load(path)
    assert anyone.text("#progress") == "1 of 2 checked" and not anyone.is_warned_on_leaving()
    assert anyone.download().read_bytes() == path.read_bytes()
    anyone.press("Control+z")
    assert anyone.text("#progress") == "0 of 2 checked" and len(anyone.mentions()[0]) == 2
    anyone.open(*rnnner.read(path), name="converted.html")
    assert anyone.text("#progress") == "1 of 2 checked"


def test_a_file_loads_whole_or_not_at_all(curator, tmp_path):
    def load(*records):
        lines = "".join(f"{r if isinstance(r, str) else json.dumps(r)}\r\n\r\n" for r in records)
        (tmp_path / "work.jsonl").write_text(lines, encoding="utf-8-sig", newline="")
        curator.load(tmp_path / "work.jsonl")
        return curator.message()

    curator.open(FIRST, SECOND)
    good, second = replace(FIRST, mentions=()).to_dict(), SECOND.to_dict()
    assert "line 3 is not a JSONL document" in load(good, "22|t|Acne")
    for fault in ({"end": 99}, {"start": 1}, {"type": ""}, {"score": "high"}, {"fragments": [3]}):
        assert "line 3: " in load(good, {**second, "mentions": [second["mentions"][0] | fault]})
    assert "none of its documents" in load({**good, "text": "Another text"})
    assert curator.marks() == ["Gout", "cancer"]
    curator.press("j", "4")
    message = load({**second, "id": "unknown"}, good)
    assert "Left out 1 document" in message and "replaced work in 1 document" in message
    assert curator.marks() == []


def test_edits_of_the_released_page_are_found_and_gain_the_new_fields(anyone, tmp_path):
    (tmp_path / "input.jsonl").write_text(RELEASED["input"], encoding="utf-8")
    (tmp_path / "edited.jsonl").write_text(RELEASED["downloaded"], encoding="utf-8")
    documents, edited = (list(rnnner.read(tmp_path / f"{n}.jsonl")) for n in ("input", "edited"))
    richer = [with_fields(d, assertion="negated", long_form="x") for d in documents]
    anyone.open(*(replace(d, metadata=(("year", "2021"),)) for d in richer))
    anyone.tab.evaluate(_STORE, RELEASED["storage"])
    anyone.reload()
    assert anyone.text("#progress") == "1 of 3 checked"
    found = anyone.documents()
    bare = [with_fields(d, assertion=None, long_form=None).mentions for d in found]
    assert bare == [d.mentions for d in edited]
    assert [m.assertion for m in found[0].mentions] == ["negated", "negated", None]

    # Tagged again by another model, the page has another key.
    anyone.open(*(with_fields(d, score=0.25) for d in documents))
    assert anyone.text("#progress") == "0 of 3 checked"
    anyone.click("Bring them in")
    assert [d.mentions for d in anyone.documents()[:2]] == [d.mentions for d in edited[:2]]
    anyone.open(*reversed(documents))
    assert anyone.each("#other-edits", "node.hidden") == [True]


def test_edits_of_the_second_releases_pages_are_found(anyone, tmp_path):
    def read(text):
        (tmp_path / "read.jsonl").write_text(text, encoding="utf-8")
        return list(rnnner.read(tmp_path / "read.jsonl"))

    documents, others = read(RELEASED_1_1["input"]), read(RELEASED_1_1["other"])
    rnnner.write(documents, tmp_path / "page.html")
    write_page(("a", documents), ("b", others), tmp_path / "differences.html")
    progress = {"page.html": ("#progress", "1 of 2"), "differences.html": ("#settled", "1 of 3")}
    for name, left in RELEASED_1_1["pages"].items():
        anyone.visit(name)
        anyone.tab.evaluate(_STORE, left["storage"])
        anyone.reload()
        assert anyone.text(progress[name][0]).startswith(progress[name][1])
        assert not anyone.is_warned_on_leaving()
        assert anyone.documents() == read(left["downloaded"])


def test_full_storage_is_announced_and_loses_nothing(curator):
    curator.tab.page.add_init_script("Storage.prototype.setItem = () => { throw Error('full'); }")
    curator.open(FIRST)
    curator.press("j", "Delete")
    assert curator.tab.page.is_visible("#storage-warning") and curator.is_warned_on_leaving()
    assert curator.mentions() == [[("cancer", CLASS)]]
