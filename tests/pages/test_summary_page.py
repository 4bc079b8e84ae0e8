from dataclasses import replace

import pytest

from rnnner.summary.counting import count
from rnnner.summary.report import report
from tests.summary.linked import ASTHMA, PAPERS, linked


def page_of(documents, source="papers.ris"):
    with count(documents, examples=True) as counts:
        return report(counts, [source]).encode()


@pytest.fixture
def show(page, tmp_path):
    def show(*arguments):
        (tmp_path / "report.html").write_bytes(page_of(*arguments))
        page.goto((tmp_path / "report.html").as_uri())
        return page

    return show


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_bars_search_and_a_diseases_details(show):
    page = show([*PAPERS, linked("[Sjögren=MONDO:0010030]", "p6")])
    assert texts(page, "#bars .number") == ["3", "2", "2", "1", "1"]
    first, second = (bar.bounding_box()["width"] for bar in page.locator("#bars .found").all()[:2])
    assert second / first == pytest.approx(2 / 3, abs=0.01)
    assert page.get_attribute("#details a", "href").endswith(f"nih.gov/record/ui?ui={ASTHMA[5:]}")
    assert texts(page, "#details cite")[0] == "Document p1, 2020"
    assert texts(page, "#details blockquote p")[2:] == [
        "Then asthma and itchy  feet.",
        "No asthma.negated",
    ]
    for query, names in ("asthma BRONCH", ["Asthma"]), ("d006073", ["Gout"]), ("zzz", []):
        page.fill("#search", query)
        assert texts(page, "#bars .name") == names
    page.fill("#search", "sjogren")
    page.press("#search", "Enter")
    assert page.get_attribute("#details a", "href").endswith("/MONDO:0010030")


def test_the_map_leads_to_a_pairs_sentences(show):
    page = show(PAPERS)
    assert texts(page, "#map button.cell") == ["2"]
    page.click("#map button.cell")
    assert texts(page, "#details h2") == ["Asthma + Eczema"]
    assert texts(page, "#details blockquote p") == [
        "Bronchial asthma (BA) with eczema.",
        "Asthma is common.",
        "So is eczema, but not gout.",
    ]
    assert texts(page, "#details mark")[:2] == ["Bronchial asthma", "eczema"]
    page.select_option("#pair-measure", "association")
    assert texts(page, "#map button.cell") == [".22"] and texts(page, "#pair-bars .number") == [
        "0.22"
    ]


def test_trends_as_counts_and_as_shares(show):
    page = show(PAPERS)
    counts = ["2020: 1 of 1 document", "2021: 2 of 2 documents", "2022: 0 of 0 documents"]
    assert texts(page, ".series.current title")[:3] == [f"Asthma, {text}" for text in counts]
    page.select_option("#trend-measure", "share")
    heights = [dot.get_attribute("cy") for dot in page.locator(".series.current circle").all()]
    assert heights[0] == heights[1] != heights[2] and "100%" in texts(page, "#lines text")


def test_what_the_input_lacks_is_hidden(show):
    page = show([linked("[gout=G]")])
    assert page.is_visible("#bars") and page.is_hidden("#trends") and page.is_hidden("#pairs")
    assert texts(show([]), "#matches") == ["No disease was found."]


def test_a_narrow_window_does_not_scroll_sideways_and_shows_details_on_a_click(show):
    page = show([*PAPERS, linked(" ".join(f"[{'long' * 30}={'X' * 90}{i}]" for i in range(25)))])
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    assert page.is_hidden("#panel")
    page.click("#bars button")
    assert 0 < page.locator("#panel").bounding_box()["y"] < 600
    page.click("#close")
    assert page.is_hidden("#panel")


def test_users_text_stays_text(show):
    markup = """</script><img src="x" onerror="document.title='run'"><!--"""
    document = linked("[a=A] [b=E]", markup, "2020")
    text = f"{markup} {markup}"
    mentions = (
        replace(
            m, start=0, end=len(markup), text=markup, concept=markup + m.text, concept_name=markup
        )
        for m in document.mentions
    )
    page = show([replace(document, text=text, mentions=tuple(mentions)), *PAPERS], markup)
    page.locator("#bars button", has_text="script").first.click()
    assert texts(page, "#details h2") == texts(page, "#details mark") == [markup]
    assert markup in texts(page, "#details cite")[0] and texts(page, "#sources") == [markup]
    page.locator("#pair-bars button", has_text="script").click()
    assert not page.locator("img, #details a").count() and page.title().startswith("Diseases")


def test_the_page_stays_under_5_mb_and_says_what_it_leaves_out():
    wide = "<" * 300  # six bytes each
    documents = (
        linked(" ".join(f"{wide}[{wide}{i + k}={i + k}{wide}]" for k in range(3)), wide)
        for i in range(450)
    )
    page = page_of(documents)
    assert 4e6 < len(page) < 5e6 and b"To stay small" in page
