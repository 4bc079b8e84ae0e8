"""The pointer, the keys and the layout."""

import json
from dataclasses import replace

from rnnner import Mention
from tests.pages.annotation.samples import (
    CLASS,
    FIRST,
    LONG,
    MODIFIER,
    SECOND,
    SPECIFIC,
    with_fields,
)
from tests.pages.browser import wait_until
from tests.scoring.marked import marked

LINK = {"concept": "MESH:D009369", "concept_name": "Neoplasms"}
CONTEXT = {"assertion": "negated", "section": "Results", "long_form": "a long form"}


def test_a_boundary_moves_in_one_action_and_keeps_the_rest(anyone):
    anyone.open(with_fields(FIRST, score=0.5, concept_score=0.6, **LINK, **CONTEXT))
    for phrase in ("ance", "cer and", "lung cancer"):
        anyone.select(phrase)
        anyone.press("1")
        assert "may not overlap" in anyone.message()
    anyone.click("Move boundary")
    assert anyone.marks() == ["Gout", "lung cancer"]
    anyone.select("Rare lung cancer")
    anyone.press("2", "Control+z", "k", "4")
    gout, cancer = anyone.documents()[0].mentions
    assert gout == Mention(4, 8, "Gout", MODIFIER, concept_score=0.6, **LINK, **CONTEXT)
    start = FIRST.text.index("lung")
    assert cancer == Mention(start, start + 11, "lung cancer", CLASS, **LINK, **CONTEXT)


def test_the_keyboard_alone_selects_adds_grows_and_links(anyone):
    anyone.open(with_fields(FIRST, concept_score=0.6, **LINK), SECOND)
    anyone.press("j", "s")
    assert anyone.selected() in ("Rare", "lung")
    anyone.press("j", "d", "d", "Shift+ArrowRight", "Shift+ArrowLeft", "Shift+ArrowLeft")
    assert anyone.selected() == "and asthma"
    anyone.press("i", "1", "p", "Shift+P", "Shift+O")
    assert anyone.chosen() == "asthma occur"
    anyone.press("o", "u", "u")
    assert "may not overlap" in anyone.message()
    anyone.press("i", "c", *"neoplasms", "Enter", "x", "x")
    anyone.press("k", "u", "c", *"d2", "Enter", "Enter", "k", "c", *"oops", "Escape")
    assert "MESH:D009369 · Neoplasms" in anyone.text("#mentions") and "negated" in anyone.text(
        "#mentions"
    )
    found = anyone.documents()[0].mentions
    assert [(m.text, m.concept, m.concept_name, m.concept_score, m.assertion) for m in found] == [
        ("Gout", "MESH:D009369", "Neoplasms", 0.6, None),
        ("lung cancer", "d2", None, None, None),
        ("asthma", "MESH:D009369", "Neoplasms", None, "negated"),
    ]


def test_keys_go_on_from_the_place_and_the_focus_stays(anyone):
    anyone.open(LONG)
    anyone.press("j", "j", "j", "Delete", "j")
    assert anyone.chosen() == "gout3"
    anyone.press("Control+s", "j", "Delete", "k")
    assert anyone.chosen() == "gout3"
    anyone.press("d", "Shift+Tab")
    for _ in range(12):
        if anyone.each(":focus", "node.id") != ["clear"]:
            anyone.press("Shift+Tab")
    anyone.press("j", "Enter")
    assert anyone.message() == "Cleared 1 mention: “gout5”."
    assert anyone.each(":focus", "node.id") == ["clear"]
    anyone.reload()
    anyone.press("End")
    wait_until(lambda: anyone.boxes("gout149")[0]["middle"] < anyone.box("#reader")["bottom"])
    anyone.press("j")
    assert int(anyone.chosen()[4:]) > 100


def test_a_drag_stays_in_the_text_and_nothing_is_cleared_off_screen(anyone):
    anyone.open(LONG)
    x, y = anyone.point("gout6")
    anyone.tab.drag((anyone.boxes("gout6")[-1]["right"], y), (anyone.box("nav")["right"] - 6, y))
    assert "gout6" in anyone.selected() and len(anyone.selected()) < 120
    anyone.tab.drag((x, y), (x, anyone.box("aside")["bottom"] - 1))
    anyone.press("Delete")
    cleared = 150 - len(anyone.marks())
    assert 1 < cleared < 50 and f"Cleared {cleared} mentions" in anyone.message()
    anyone.press("Control+z", "Control+a", "Delete")
    assert "150 selected mentions are off screen" in anyone.message()
    anyone.press("Escape", "j", "End")
    wait_until(lambda: anyone.boxes("gout149")[0]["middle"] < anyone.box("#reader")["bottom"])
    anyone.press("Delete")
    assert len(anyone.marks()) == 150 and "off screen" in anyone.message()
    anyone.press("Delete")
    assert len(anyone.marks()) == 149
    anyone.open(marked("word " * 9000), name="plain.html")
    anyone.press("Control+a", "1")
    assert anyone.message().startswith("Added") and len(anyone.message()) < 80


def test_the_text_never_moves_and_has_most_of_a_small_window(anyone):
    sentence = "An [office-AVATAR affliction of the most long-winded kind] (or [WD]), in fine. "
    anyone.open(with_fields(marked(sentence * 3), score=0.5, **LINK, **CONTEXT))
    before = anyone.boxes()
    anyone.tab.click(anyone.point("inded"), count=2)
    assert anyone.selected() == "winded"
    anyone.press(
        "1", "j", "Delete", "j", "2", "Shift+I", "Shift+I", "Shift+I", "/", *"fin", "Enter"
    )
    for name in "abcdef":
        anyone.click("#new-category")
        anyone.press(*name * 9, "Enter")
    assert anyone.marks()[0] == "winded"
    for old, new in zip(before, anyone.boxes(), strict=True):
        assert abs(old["left"] - new["left"]) < 1 and old["middle"] == new["middle"]
    reader = anyone.box("#reader")
    assert reader["width"] * reader["height"] > 0.55 * 1024 * 640


def test_an_edit_on_a_line_that_the_edge_cuts_scrolls_nothing(anyone):
    anyone.open(LONG)
    edge = anyone.box("#reader")["bottom"]
    name = next(f"gout{i} " for i in range(150) if anyone.boxes(f"gout{i} ")[0]["middle"] > edge)
    over = anyone.point(name)[1] - edge - 2  # so that only the top of its line shows
    anyone.tab.evaluate("(by) => (document.getElementById('reader').scrollTop = by)", over)
    x, y = anyone.point(name)
    anyone.tab.click((x + 5, edge - 2))
    for key in "2", "2", "x", "Control+z", "Delete":
        anyone.press(key)
        assert anyone.point(name)[1] == y
    assert name.strip() not in anyone.marks()


def test_a_discontinuous_mention_keeps_its_gap_and_a_new_one_gets_its_section(curator):
    text = "Title. lung and skin cancer cells, gout"
    pieces = Mention(7, 27, text[7:27], "A", fragments=((7, 11), (21, 27)), section="Results")
    passages = ((0, 6, "title"), (7, len(text), "paragraph"))
    document = replace(marked(text), passages=passages, sections=("", "Results"))
    curator.open(replace(document, mentions=(pieces,)))
    curator.press("j", "p", "d", "1")
    grown, added = curator.documents()[0].mentions
    assert grown == replace(pieces, end=33, text=text[7:33], fragments=((7, 11), (21, 33)))
    assert (added.text, added.section) == ("gout", "Results")


def test_the_papers_colours_and_scores(curator):
    document = marked(f"[a|{SPECIFIC}] [b|{CLASS}] [c|CompositeMention] [d|{MODIFIER}] [e|Gene]")
    curator.open(with_fields(document, score=0.876, assertion="negated"))
    fills = curator.each("mark", "getComputedStyle(node).backgroundColor")
    assert fills == curator.each("#legend button", "getComputedStyle(node).backgroundColor")
    yellow, green, blue, purple, _ = (json.loads(f"[{fill[4:-1]}]") for fill in fills)
    assert min(yellow[:2]) > 2 * yellow[2] and green[1] > max(green[::2])
    assert blue[0] < blue[1] < blue[2] and purple[1] < purple[0] < purple[2]
    assert len(set(fills)) == 5
    assert curator.each("mark", "({...node.dataset})") == [{"score": "0.88", "assertion": "no"}] * 5


def test_no_documents(curator):
    curator.open()
    assert curator.message() == "There are no documents."
