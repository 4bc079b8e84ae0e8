import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

import rnnner
from rnnner import Document, Mention
from rnnner.cli.main import main
from tests.pages.curator import Curator
from tests.scoring.marked import marked

SPECIFIC, CLASS, MODIFIER = "SpecificDisease", "DiseaseClass", "Modifier"
FIRST = replace(
    marked(
        f"😀 𝛼 [Gout|{SPECIFIC}] study. 👩‍🔬 Rare lung [cancer|{CLASS}] and asthma occur.", "11"
    ),
    title_end=15,
)
SECOND = marked(f"[Acne|{MODIFIER}] patients had eczema.", "22")


@pytest.fixture
def curator(page, tmp_path):
    return Curator(page, tmp_path)


def test_correct_download_and_read_back(curator):
    curator.open(FIRST, SECOND)
    curator.select(" asthma ")
    curator.click(SPECIFIC)
    curator.page.click("mark:text('Gout')")
    curator.press("4", "ArrowRight", "j", "Delete")
    curator.select("eczema")
    curator.press("2")
    expected = [
        marked(
            f"😀 𝛼 [Gout|{MODIFIER}] study. 👩‍🔬 Rare lung [cancer|{CLASS}] and [asthma|{SPECIFIC}]"
        ),
        marked(f"Acne patients had [eczema|{CLASS}]"),
    ]
    paths = [curator.download(format) for format in ("PubTator", "JSONL")]
    for path in paths:
        documents = list(rnnner.read(path))
        assert [(d.id, d.text) for d in documents] == [("11", FIRST.text), ("22", SECOND.text)]
        assert [d.mentions for d in documents] == [d.mentions for d in expected]
    # A reader may mend offsets in other units, so look at the file itself too.
    start = FIRST.text.index("asthma")
    assert f"11\t{start}\t{start + 6}\tasthma" in paths[0].read_text(encoding="utf-8")
    result = CliRunner().invoke(main, ["corpus", "agree", *map(str, paths), "--json"])
    assert json.loads(result.stdout)["span_and_category"]["mean"] == 100


def test_tag_correct_and_train_again(curator, tmp_path, monkeypatch):
    def run(line):
        result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
        assert result.exit_code == 0, result.stderr

    monkeypatch.chdir(tmp_path)
    recipe = "--recipe paper --vectors random --hidden 16 --epochs 8 --rate 0.5"
    rnnner.write([marked("He had [gout] and then some pain.")] * 10, "seed.jsonl")
    (tmp_path / "new.txt").write_text("He had gout and then some pain.")
    run(f"train seed.jsonl -o first.rnnner {recipe}")
    run("tag new.txt --model first.rnnner --to html -o tagged.html")
    curator.page.goto((tmp_path / "tagged.html").as_uri())
    assert curator.page.locator("mark[data-score]").all_text_contents() == ["gout"]
    curator.select("pain")
    curator.click(CLASS)
    run(f"train {curator.download('PubTator').name} -o second.rnnner {recipe}")
    assert set(rnnner.load("second.rnnner").types) == {"Disease", CLASS}


def test_overlaps_are_refused_and_a_boundary_can_be_moved(curator):
    curator.open(FIRST)
    for phrase in ("ance", "cer and", "lung cancer"):
        curator.select(phrase)
        curator.press("1")
        assert "may not overlap" in curator.page.inner_text("#message")
        assert curator.marks() == ["Gout", "cancer"]
    curator.click("Clear")
    curator.press("3")
    curator.select("Gout")
    curator.press("2")
    assert curator.mentions() == [[("Gout", CLASS), ("lung cancer", "CompositeMention")]]


def test_undo_last_saved_and_reload(curator):
    curator.open(FIRST, SECOND)
    curator.select("asthma")
    curator.press("1")
    curator.click("Save")
    curator.press("j", "Delete")
    curator.click("Next")
    curator.press("j", "Delete")
    curator.click("Undo")
    assert curator.marks() == ["Acne"]
    curator.press("Control+z")
    assert curator.marks() == ["Gout", "cancer", "asthma"]
    curator.press("k", "k", "Delete")
    curator.page.reload()
    assert curator.marks() == ["Gout", "asthma"]
    curator.click("Last saved")
    assert curator.marks() == ["Gout", "cancer", "asthma"]
    curator.click("Undo")
    assert curator.marks() == ["Gout", "asthma"]
    curator.open(replace(FIRST, id="other"))  # another page at the same address
    assert curator.marks() == ["Gout", "cancer"]


def test_colours_scores_and_a_new_category(curator):
    document = marked(f"[a|{SPECIFIC}] [b|{CLASS}] [c|CompositeMention] [d|{MODIFIER}] [e|Gene]")
    scored = tuple(replace(m, score=0.876) for m in document.mentions)
    curator.open(replace(document, mentions=scored))
    style = "nodes => nodes.map(node => getComputedStyle(node).backgroundColor)"
    fills = curator.page.eval_on_selector_all("mark", style)
    assert fills == curator.page.eval_on_selector_all("#legend button", style)
    yellow, green, blue, purple, _ = (json.loads(f"[{fill[4:-1]}]") for fill in fills)
    assert min(yellow[:2]) > 2 * yellow[2] and green[1] > max(green[::2])
    assert blue[0] < blue[1] < blue[2] and purple[1] < purple[0] < purple[2]
    assert len(set(fills)) == 5
    assert curator.page.locator("mark[data-score='0.88']").count() == 5
    curator.page.fill("#new-category", "Side effect")
    curator.press("Enter", "j", "6")
    curator.page.reload()
    assert curator.page.locator("#legend button").count() == 6
    (edited,) = rnnner.read(curator.download())
    assert edited.mentions == (Mention(0, 1, "a", "Side_effect"), *scored[1:])


def test_downloads_are_what_the_writers_give_for_awkward_documents(curator, tmp_path):
    text = "</script><!-- <script> {{script}} <b>&amp;\r\n\0\u2028\t lung and skin cancer"
    at = text.index("lung")
    mentions = (
        Mention(0, 9, "</script>", "<i>__proto__", 0.5, "D1|D2", parts="a|b"),
        Mention(at, at + 20, text[at:], "A", fragments=((at, at + 4), (at + 14, at + 20))),
        Mention(at + 9, at + 20, "skin cancer", "A"),
    )
    documents = [
        Document("</title>|1", text, mentions, title_end=13, relations=(("CID", "D1", "D2"),)),
        Document("same", "a b", tokens=(((0, 1), (2, 3)),)),
        Document("same", "Title\nbody", title_end=5),
        Document("empty", ""),
    ]
    curator.open(*documents)
    assert curator.page.text_content("#text") == text
    assert curator.marks() == ["</script>", "lung", "skin ", "cancer"]
    assert list(rnnner.read(curator.download())) == documents
    rnnner.write(documents, tmp_path / "expected", "pubtator")
    assert curator.download("PubTator").read_bytes() == (tmp_path / "expected").read_bytes()


def test_a_thousand_abstracts_are_not_all_drawn(curator):
    body = "Patients with [gout] were followed for a year. " * 30
    curator.open(*(marked(f"Study {i}. {body}", f"id{i}") for i in range(1000)))
    assert curator.page.locator("*").count() < 1000
    curator.page.fill("#search", "id987")
    curator.press("Enter", "j", "Delete")
    assert curator.page.inner_text("#position") == "988 of 1000"
    assert [len(found) for found in curator.mentions()] == [30] * 987 + [29] + [30] * 12


def test_two_tabs_keep_each_others_edits(curator):
    curator.open(FIRST)
    other = Curator(curator.page.context.new_page(), curator.folder)
    other.page.goto(curator.page.url)
    other.press("j", "Delete")
    curator.page.get_by_text("Updated from another tab").wait_for()
    assert curator.marks() == ["cancer"]


def test_full_storage_is_announced_and_loses_nothing(curator):
    curator.page.add_init_script("Storage.prototype.setItem = () => { throw Error('full'); }")
    curator.open(FIRST)
    curator.press("j", "Delete")
    assert curator.page.is_visible("#storage-warning")
    assert curator.mentions() == [[("cancer", CLASS)]]


def test_no_documents(curator):
    curator.open()
    assert curator.page.inner_text("#message") == "There are no documents."
