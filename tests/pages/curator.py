"""A curator at the annotation page, in real Chromium."""

import rnnner

# The screen box of the first or last character of a phrase in the open document.
_BOX = """([phrase, last]) => {
  const text = document.getElementById("text");
  let at = text.textContent.indexOf(phrase) + (last ? phrase.length - 1 : 0);
  const nodes = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode() && at >= nodes.currentNode.length) at -= nodes.currentNode.length;
  const range = new Range();
  range.setStart(nodes.currentNode, at);
  range.setEnd(nodes.currentNode, at + 1);
  return range.getBoundingClientRect().toJSON();
}"""


class Curator:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder

    def open(self, *documents):
        rnnner.write(documents, self.folder / "page.html", "html")
        self.page.goto((self.folder / "page.html").as_uri())

    def select(self, phrase):
        """Drag the mouse over the phrase."""
        first, last = (self.page.evaluate(_BOX, [phrase, end]) for end in (False, True))
        self.page.click("#document-id")
        self.press("Escape")
        self.page.mouse.move(first["left"] + 1, first["top"] + first["height"] / 2)
        self.page.mouse.down()
        self.page.mouse.move(last["right"] - 1, last["top"] + last["height"] / 2)
        self.page.mouse.up()

    def click(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def marks(self):
        return self.page.locator("#text mark").all_text_contents()

    def download(self, format="JSONL"):
        with self.page.expect_download() as event:
            self.click(f"Download {format}")
        path = self.folder / event.value.suggested_filename
        event.value.save_as(path)
        return path

    def mentions(self):
        documents = rnnner.read(self.download())
        return [[(m.text, m.type) for m in document.mentions] for document in documents]
