"""The course's picture of `rnnner explain`, taken by Chromium. It needs the `test` extra.

python -m experiments.figures.explanation
"""

import shutil

from playwright.sync_api import sync_playwright

import rnnner
from experiments.fingerprint import ROOT

TEXT = "Hereditary colon cancer and severe copper toxicity."
# In two columns, and without the right-to-left gates, the page fits one picture.
_COMPACT = """
.report { columns: 2; column-gap: 40px; max-width: none; padding-bottom: 20px; }
section { break-inside: avoid; }
#scores { break-before: column; }
#gates tbody tr:nth-child(n + 7) { display: none; }
"""


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1760, "height": 800}, offline=True)
        page.set_content(rnnner.load().explain(TEXT).to_html())
        page.add_style_tag(content=_COMPACT)
        page.screenshot(path=ROOT / "docs/images/explanation.png", full_page=True)


if __name__ == "__main__":
    main()
