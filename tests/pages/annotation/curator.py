"""A curator at the annotation page, in either browser."""

import rnnner
from tests.pages.browser import wait_until

# The screen box of each character of a phrase in the open document; of them all for no phrase.
_BOXES = """(phrase) => {
  const text = document.getElementById("text");
  const nodes = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
  const first = phrase ? text.textContent.indexOf(phrase) : 0;
  const end = phrase ? first + phrase.length : Infinity;
  const boxes = [];
  for (let at = 0; nodes.nextNode(); ) {
    for (let k = 0; k < nodes.currentNode.length; k++, at++) {
      if (at < first || at >= end) continue;
      const range = new Range();
      range.setStart(nodes.currentNode, k);
      range.setEnd(nodes.currentNode, k + 1);
      const { left, right, top, bottom } = range.getBoundingClientRect();
      boxes.push({ left, right, middle: (top + bottom) / 2 });
    }
  }
  return boxes;
}"""
_BUTTON = """(label) => [...document.querySelectorAll("button")]
  .find((button) => button.textContent.trim().startsWith(label)).getBoundingClientRect().toJSON()"""


class Curator:
    def __init__(self, tab, folder):
        self.tab, self.folder = tab, folder
        self.press, self.reload = tab.press, tab.reload

    def open(self, *documents, name="page.html"):
        rnnner.write(documents, self.folder / name, "html")
        self.visit(name)

    def visit(self, name="page.html"):
        self.tab.goto((self.folder / name).as_uri())

    def in_another_tab(self):
        other = Curator(self.tab.another(), self.folder)
        other.visit()
        return other

    def boxes(self, phrase=""):
        return self.tab.evaluate(_BOXES, phrase)

    def box(self, selector):
        return self.each(selector, "node.getBoundingClientRect().toJSON()")[0]

    def point(self, phrase):
        first = self.boxes(phrase)[0]
        return first["left"] + 1, first["middle"]

    def select(self, phrase):
        """Drag the mouse over the phrase."""
        last = self.boxes(phrase)[-1]
        self.tab.drag(self.point(phrase), (last["right"] - 1, last["middle"]))

    def click(self, label, count=1):
        """Click the button with this label, or the element of this selector."""
        box = self.box(label) if label[0] == "#" else self.tab.evaluate(_BUTTON, label)
        self.tab.click((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), count)

    def each(self, selector, expression="node.textContent"):
        function = f"(s) => [...document.querySelectorAll(s)].map((node) => {expression})"
        return self.tab.evaluate(function, selector)

    def text(self, selector):
        return self.each(selector)[0]

    def marks(self):
        return self.each("#text mark")

    def chosen(self):
        return "".join(self.each("#text .chosen"))

    def selected(self):
        return self.tab.evaluate("() => getSelection().toString()")

    def message(self):
        return self.text("#message")

    def listed(self):
        return self.each("#documents .row > div > span")

    def is_warned_on_leaving(self):
        return self.tab.evaluate(
            "() => !dispatchEvent(new Event('beforeunload', { cancelable: true }))"
        )

    def download(self, format="JSONL"):
        return self.tab.download(lambda: self.click(f"Download {format}"), self.folder)

    def listed_names(self, kind):
        path = self.tab.download(lambda: self.click(f"#download-{kind}"), self.folder)
        return path.read_text(encoding="utf-8").splitlines()

    def type_concept(self, text, *keys):
        """Into the box of the chosen mention, once the page has unpacked its concepts."""
        wait_until(lambda: self.tab.evaluate("() => window.eval('catalogue.table !== null')"))
        self.press("c", *text, *keys)

    def load(self, path):
        self.press("Escape")
        self.tab.upload("#file", path)
        wait_until(lambda: path.name in self.message())

    def documents(self):
        return list(rnnner.read(self.download()))

    def mentions(self):
        return [[(m.text, m.type) for m in document.mentions] for document in self.documents()]
