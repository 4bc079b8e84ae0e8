from dataclasses import replace
from xml.etree import ElementTree

from rnnner import Document, Mention
from rnnner.text.highlight import PAPER_COLOURS, colours

TEXT = "😀 <b>Gout</b> & lung cancer"


def shown(*mentions, title_end=None):
    return ElementTree.fromstring(Document("<1>", TEXT, mentions, title_end)._repr_html_())


def test_a_notebook_shows_text_colour_legend_and_score():
    legend, body = shown(Mention(5, 9, "Gout", "Modifier", 0.914), Mention(16, 20, "lung", '"<'))
    assert [mark.text for mark in legend] == ['"<', "Modifier"]
    assert "".join(body.itertext()) == TEXT.replace("Gout", "Gout 0.91")
    assert PAPER_COLOURS["Modifier"] in body[0].get("style")


def test_overlaps_fragments_and_the_title_leave_the_text_whole():
    outer = Mention(5, 27, TEXT[5:], "A")
    split = replace(outer, type="B", fragments=((5, 9), (21, 27)))
    _, body = shown(outer, split, title_end=13)
    assert "".join(body.itertext()) == TEXT
    assert [mark.text for mark in body.iterfind(".//mark[@title='B']")] == ["Gout", "cancer"]
    assert "".join(t for bold in body.iter("b") for t in bold.itertext()) == TEXT[:13]


def test_every_type_has_its_own_colour():
    assert len(set(colours([*PAPER_COLOURS, "Disease", *map(str, range(40))]).values())) == 45
