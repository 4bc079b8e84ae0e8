"""Lists, filters and search."""

from tests.pages.annotation.samples import LONG, with_fields
from tests.scoring.marked import marked


def test_the_list_reaches_every_document_and_search_shows_its_hit(anyone):
    studies = [marked(f"Study {i} of [gout].", f"id{i}") for i in range(1000)]
    anyone.open(*studies[:500], LONG, *studies[500:])
    assert len(anyone.each("*", "0")) < 1000
    anyone.press("f", "Tab", "End")
    assert anyone.text("#document-id") == anyone.listed()[-1] == "id999"
    anyone.press("/", *"nt  14", "Enter")
    assert anyone.listed() == ["33"] and anyone.each("#documents .hit") == ["nt 14"]
    assert anyone.each("#text .hit") == ["nt 14"] * 11
    anyone.press("Shift+G")
    assert 0 < anyone.boxes("nt 149")[0]["middle"] < 640 and anyone.selected() == "nt 14"
    anyone.press("/", *"id987", "Enter")
    assert anyone.text("#position") == "989 of 1001"


def test_filters_and_next_unchecked(curator):
    def filtered(name):
        curator.tab.page.select_option("#filter", label=name)
        return curator.listed()

    scores = {"a": 0.7, "b": 0.99, "c": 0.3, "d": 0.5}
    curator.open(*(with_fields(marked("[x] [y]", id), score=s) for id, s in scores.items()))
    assert filtered("Doubtful") == ["c", "d", "a"]
    curator.press("Delete", "j", "2", "Control+Enter")
    assert (curator.text("#document-id"), curator.chosen()) == ("d", "x")
    assert filtered("Unchecked") == ["a", "b", "d"]
    assert filtered("Edited") == ["c"]
    filtered("All")
    curator.press("Control+Enter", "Control+Enter", "n")
    assert (curator.text("#document-id"), curator.text("#progress")) == ("b", "2 of 4 checked")
    curator.press("Control+Enter", "Control+Enter")
    assert curator.message() == "Every document is checked."
