"""The explanation page in a browser: it shows the explanation's own numbers, for any model."""

import pytest

import rnnner
from tests.model import toy

TEXT = "😀 We treated gout. </script><img src=x> On asthma"


def explained(text=TEXT, names=None, **changes):
    return rnnner.train(toy.corpus(**names or {}), None, toy.config(**changes)).explain(text)


def show(page, folder, html):
    (folder / "page.html").write_text(html, "utf-8")
    page.goto((folder / "page.html").as_uri())


def numbers(locator):
    return [float(text.replace("−", "-")) for text in locator.all_text_contents()]


@pytest.mark.parametrize(
    ("encoder", "features", "rows"), [("lstm", "we+ce", 12), ("rnn", "ce", 2), ("nn", "we", 1)]
)
def test_the_page_shows_the_explanation(page, tmp_path, encoder, features, rows):
    found = explained(encoder=encoder, features=features)
    show(page, tmp_path, found.to_html())
    assert page.locator("#tokens th[scope=col]").all_text_contents() == found.tokens
    assert page.locator("#tokens .unknown").count() == sum(found.unknown or [])
    assert page.locator("#ngrams").count() == (features != "we")
    assert page.locator("#gates canvas").count() == rows * len(found.tokens)
    for place, values in ("#scores td", found.scores.T), ("#lattice text", found.marginals):
        assert numbers(page.locator(place)) == pytest.approx(values.ravel(), abs=0.0051)
    assert page.locator("#transitions td", has_text="×").count() == 12
    shown = page.locator("#paths td").all_text_contents()
    assert shown == [tag for path in found.paths for tag in path.tags]
    page.locator("#text small").evaluate_all("labels => labels.forEach((label) => label.remove())")
    assert page.text_content("#text") == TEXT and not page.locator("img").count()
    assert page.locator("mark").all_text_contents() == [m.text for m in found.mentions] != []


def test_with_many_tags_and_units_it_draws_some_and_says_so(page, tmp_path):
    names = {f"<i>{name}": [name] for name in toy.DISEASES}
    found = explained("On gout", names, hidden=101)
    show(page, tmp_path, found.to_html())
    assert page.text_content("#on-tags") == "Only the 17 likeliest tags are drawn."
    assert page.text_content("#on-units") == "Only the first 100 units are drawn."
    assert "S-<i>gout" in page.locator("#scores th").all_text_contents()


def test_a_notebook_gets_the_page_in_a_frame_of_its_own(page, tmp_path):
    found = explained(epochs=1)
    show(page, tmp_path, '<meta charset="utf-8">' + 2 * found._repr_html_())
    frame = page.frame_locator("iframe").last
    frame.locator("#paths td").first.wait_for()
    assert frame.locator("#tokens th[scope=col]").all_text_contents() == found.tokens


def test_a_dropped_span_is_explained_and_leads_to_its_columns(page, tmp_path):
    found = explained("Most adults were well. " * 8 + "On gout", least_score=1.0)
    show(page, tmp_path, found.to_html())
    assert "no mention" not in page.text_content("#about")
    assert "under the model's cut-off of 1" in page.text_content("#changes")
    assert page.locator("#letters b").all_text_contents() == list("BIESO")

    def in_view(place):
        box, window = page.locator(place).first.bounding_box(), page.viewport_size
        return 0 <= box["x"] < window["width"] and -1 <= box["y"] < window["height"]

    assert not in_view("#scores th[data-token='41']")
    page.click("#changes a >> text=gout")
    assert page.locator("#scores th.picked").all_text_contents() == ["gout"]
    assert in_view("#scores th.picked")
    page.click("#disputes button")
    assert in_view("#paths td.picked.differs")
    page.locator("#gates canvas").last.evaluate("last => last.scrollIntoView({block: 'center'})")
    page.wait_for_function(
        "document.querySelector('#gates thead').getBoundingClientRect().top > -1"
    )
    assert in_view("#gates thead th")
