from rnnner.pages.assembly import assemble


def test_text_stays_text_and_the_page_follows_dark_mode(page, tmp_path):
    text = "</script><!-- <script></title> \\ \u2028 😀"
    html = assemble(
        text,
        "<p></p>",
        scripts=["document.querySelector('p').append(DATA[0])"],
        data=[text, "\ud800"],
    )
    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())
    assert page.text_content("p") == page.text_content("title") == text
    assert page.evaluate("DATA[1].charCodeAt(0)") == 0xD800
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light
