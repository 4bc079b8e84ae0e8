import csv
import random
import string
from dataclasses import replace

import pytest

from rnnner.concepts.term import Term
from rnnner.concepts.vocabulary import Vocabulary, bundled_vocabulary
from rnnner.pages.summary import page as assembly
from rnnner.summary import report
from rnnner.summary.counting import count
from rnnner.summary.main_disease import with_main_disease
from rnnner.summary.notes import Reading
from tests.pages.browser import wait_until
from tests.summary.linked import ASTHMA, BREAST, CANCERS, NEOPLASMS, PAPERS, linked

MANY = [
    linked(f"[Asthma=A] and [eczema=E], case {n}.", str(31000000 + n), str(2010 + n % 4))
    for n in range(12)
]


def page_of(documents, source="papers.ris", vocabulary=None):
    vocabulary = vocabulary or bundled_vocabulary()
    with count(with_main_disease(vocabulary, list(documents)), vocabulary, for_page=True) as counts:
        return report.report(counts, Reading([source])).encode()


class Reader:
    def __init__(self, tab, folder):
        self.tab, self.folder, self.press = tab, folder, tab.press

    def open(self, *arguments, **keywords):
        path = self.folder / f"{len(list(self.folder.iterdir()))}.html"
        path.write_bytes(page_of(*arguments, **keywords))
        self.tab.goto(path.as_uri())
        wait_until(lambda: self.texts("#totals dd"))
        return self

    def all(self, selector, value):
        script = f"s => [...document.querySelectorAll(s)].map(e => {value})"
        return self.tab.evaluate(script, selector)

    def texts(self, selector):
        return self.all(selector, "e.textContent")

    def is_shown(self, selector):
        return any(self.all(selector, "e.getClientRects().length > 0"))

    def click(self, selector, text=""):
        script = """([selector, text]) => {
            const nodes = [...document.querySelectorAll(selector)];
            const node = nodes.find(e => e.textContent.includes(text));
            node.scrollIntoView({block: "center"});
            const box = node.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }"""
        self.tab.click(self.tab.evaluate(script, [selector, text]))

    def enter(self, id, value):
        script = """([id, value]) => {
            const control = Object.assign(document.getElementById(id), {value});
            for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
        }"""
        self.tab.evaluate(script, [id, value])

    def search(self, query):
        self.enter("search", query)
        return self.texts("#bars .name")

    def download(self):
        path = self.tab.download(lambda: self.click("#download"), self.folder)
        return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


@pytest.fixture
def reader(chromium_tab, tmp_path):
    return Reader(chromium_tab, tmp_path)


@pytest.fixture
def anyone(any_tab, tmp_path):
    return Reader(any_tab, tmp_path)


def test_the_tree_leads_down_to_a_familys_papers(anyone):
    anyone.open([*CANCERS, linked("A [tumour=N].")])
    assert anyone.texts("#tree button")[0] == "Neoplasms4"
    anyone.click("#tree button", "Neoplasms")
    anyone.click("#tree button", "Neoplasms by Site")
    assert sorted(anyone.texts("#tree [aria-level='3']")) == [
        "Breast Neoplasms2",
        "Thoracic Neoplasms2",
    ]
    assert anyone.texts("#papers bdi")[0] == "Her lung cancer resolved."
    rows = anyone.download()
    assert [(row["id"], row["mentions"]) for row in rows] == [("c5", "1"), ("c2", "2"), ("c1", "2")]


def test_a_pair_leads_to_all_its_papers_with_links(anyone):
    anyone.open([*MANY, linked("=1+2, [asthma=A] with [eczema=E].", "x", doi="10.1/x#1")])
    anyone.click("#pair-bars button")
    assert anyone.texts("#details h2") == ["Asthma + Eczema"]
    assert anyone.texts("#details mark")[:2] == ["Asthma", "eczema"]
    anyone.click("#all-papers")
    links = {f"https://pubmed.ncbi.nlm.nih.gov/{paper.id}/" for paper in MANY}
    assert set(anyone.all("#papers a", "e.href")) == links | {"https://doi.org/10.1/x%231"}
    rows = anyone.download()
    assert len(rows) == 13 and rows[-1]["title"] == "'=1+2, asthma with eczema."


def test_a_choice_has_a_link_that_survives_a_reload(anyone):
    anyone.open([*CANCERS, linked("[Itchy & sore #feet]")])
    for name in "Itchy & sore #feet", "Breast Neoplasms":
        anyone.click("#bars button", name)
        anyone.tab.reload()
        assert anyone.texts("#details h2") == [name]
    assert anyone.tab.evaluate("() => location.hash") == f"#disease={BREAST}"
    assert "An exclusion criterion in 1 more" in anyone.texts("#facts")[0]
    anyone.tab.evaluate("hash => location.hash = hash", f"family={NEOPLASMS}")
    wait_until(lambda: anyone.texts("#details h3")[0] == "3 papers")
    anyone.tab.evaluate("() => location.hash = 'family=MESH:D009371'")
    anyone.tab.reload()
    assert anyone.texts("#tree [aria-current='true']") == ["Neoplasms by Site3"]


def test_the_keyboard_reaches_the_details_at_once_and_returns(anyone):
    def focused():
        return anyone.tab.evaluate(
            "() => document.activeElement.id || document.activeElement.title"
        )

    anyone.open([*CANCERS, *MANY])
    anyone.click("#search")
    anyone.press("Tab", "ArrowDown", "ArrowRight", "ArrowRight")
    branch = focused()
    assert anyone.all(":focus", "e.getAttribute('aria-level')") == ["2"]
    anyone.press("Enter")
    assert focused() == "panel" and anyone.texts("#details h2") == [branch]
    anyone.press("Escape")
    assert focused() == branch
    anyone.press(*["Tab"] * 7)
    assert anyone.all("#panel :focus", "1")


def test_search_puts_exact_matches_first_and_knows_every_wording(anyone):
    anyone.open(
        [
            *(linked(f"[Prostatic Neoplasms=P] [MSI tumours=P] [form{n}=P]") for n in range(30)),
            linked("[MS=Multiple Sclerosis] [Parkinson's disease=PD] [Sjögren=MONDO:0010030]"),
            *CANCERS,
        ]
    )
    assert anyone.search("MS") == ["Multiple Sclerosis", "P"]
    assert anyone.search("Parkinson’s") == anyone.search("parkinsons dis") == ["PD"]
    assert anyone.search("form29") == ["P"] and anyone.search("d006073") == ["Gout"]
    assert anyone.search("thoracic") == ["Thoracic Neoplasms"] and not anyone.search("zzz")
    assert anyone.search("cancers")[0] == "Neoplasms"
    anyone.search("sjogren")
    anyone.click("#search")
    anyone.press("Enter")
    assert anyone.all("#details a", "e.href")[0].endswith("/MONDO:0010030")


def test_a_diseases_bar_examples_and_partners(reader):
    reader.open(PAPERS)
    assert reader.texts("#bars .number") == ["3", "2", "2", "1"]
    reader.click("#bars button")
    assert reader.all("#details a", "e.href")[0].endswith(f"record/ui?ui={ASTHMA[5:]}")
    assert reader.texts("#details blockquote")[-1] == "No asthma.negated2023 · Document p4"
    reader.click("#details .row", "Eczema")
    assert reader.texts("#details blockquote p") == [
        "Bronchial asthma (BA) with eczema.",
        "Asthma is common.",
        "So is eczema, but not gout.",
    ]


def test_a_rare_diseases_trend_fills_its_chart(reader):
    reader.open([*MANY, linked("[Gout=G]", "g", "2011")])
    reader.click("#bars button", "Gout")
    assert reader.texts("#lines .name") == ["Gout", "Asthma", "Eczema"]
    assert reader.all(".current .columns span span", "e.offsetHeight > 50") == [0, 1, 0, 0]
    assert reader.all(".current .columns > span", "e.title")[1] == "Gout, 2011: 1 of 4 documents"
    reader.enter("trend-measure", "share")
    assert reader.texts("#lines .peak") == [f"{n}% of documents" for n in (25, 100, 100)]


def test_the_map_agrees_with_the_numbers(reader):
    others = [linked("[gout=G] [cancer=N]", f"g{n}") for n in range(4)]
    reader.open([*MANY, *others, linked("[gout=G] [asthma=A]")])
    assert reader.texts("#map button") == ["12", "1", "4"]
    reader.enter("pair-measure", "association")
    reader.click("#pair-bars button")
    assert reader.texts("#facts")[0].endswith(
        f"Association {reader.texts('#pair-bars .number')[0]}."
    )


def test_what_the_input_lacks_is_hidden(reader):
    reader.open([linked("[gout=G] [asthma=A]"), linked("[asthma=A] and [gout=G]")])
    assert reader.is_shown("#tree") and not reader.is_shown("#trends, #pairs")
    assert not reader.open([linked("[a=own:1]")]).is_shown("#families")
    assert reader.open([]).texts("#matches") == ["No disease was found."]


def test_a_ring_of_parents_has_a_top(reader):
    terms = Term(("1",), "One", parents=("2",)), Term(("2",), "Two", parents=("1",))
    reader.open([linked("[a=1]")], vocabulary=Vocabulary.of(terms))
    reader.click("#tree button")
    assert len(reader.texts("#tree button")) == 2


def test_a_portrait_print_keeps_the_details_whole(reader):
    page = reader.open(MANY).tab.page
    page.set_viewport_size({"width": 700, "height": 400})
    page.emulate_media(media="print")
    assert reader.all("#panel", "e.clientHeight > 400 && e.clientHeight == e.scrollHeight") == [
        True
    ]


def test_a_narrow_window_does_not_scroll_sideways_and_shows_details_on_a_click(reader):
    wide = " ".join(f"[{'long' * 30}={'X' * 90}{i}]" for i in range(25))
    page = reader.open([*MANY, linked(wide), linked(wide)]).tab.page
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    assert page.is_hidden("#panel")
    page.click("#bars button")
    assert 0 < page.locator("#panel").bounding_box()["y"] < 600
    page.click("#close")
    assert page.is_hidden("#panel")


def test_users_text_stays_text(reader):
    markup = """</script><img src="x" onerror="document.title='run'"><!--"""
    document = linked("[a=A] [b=E]", markup, "2020", "javascript:alert(1)", pmid=markup)
    whole = {"start": 0, "end": len(markup), "text": markup, "concept_name": markup}
    mentions = tuple(replace(m, concept=markup + m.text, **whole) for m in document.mentions)
    reader.open([replace(document, text=markup, mentions=mentions), *PAPERS], markup)
    reader.click("#bars button", "script")
    assert reader.texts("#details h2") == reader.texts("#details mark") == [markup]
    assert reader.texts("#sources") == [markup]
    reader.click("#details .row", "script")
    assert not reader.texts("img, #details a") and reader.tab.page.title().startswith("Diseases")


def test_a_compressed_page_reads_the_same(anyone, monkeypatch):
    plain = anyone.open(CANCERS).texts(".report")
    monkeypatch.setattr(assembly, "_MOST_PLAIN", 100)
    assert b"Breast" not in page_of(CANCERS) and anyone.open(CANCERS).texts(".report") == plain


def test_the_panel_says_what_had_no_room(reader, monkeypatch):
    monkeypatch.setattr(report, "PAPERS_UNTIL", 0)
    monkeypatch.setattr(report, "_EVERY_EXAMPLE_UNTIL", 0)
    reader.open(MANY).click("#bars button")
    assert reader.texts(".gap")[0].startswith("This page had room for only 3 of the 12.")
    assert reader.texts("#details .row") == ["Eczema12"]
    monkeypatch.setattr(report, "PARTNERS_UNTIL", 0)
    reader.open(MANY).click("#bars button")
    assert "no room for its partners" in reader.texts(".gap")[1]


def test_the_page_stays_under_5_mb():
    rng = random.Random(0)

    def noise():
        return "".join(rng.choices(string.ascii_letters + "<痛风é", k=200))

    marked = (" ".join(f"{noise()} [{noise()}={noise()}]" for _ in range(3)) for _ in range(2500))
    assert 4e6 < len(page_of(linked(text, noise(), doi=noise()) for text in marked)) < 5e6
