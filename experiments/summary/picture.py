"""Redraw docs/images/summary.png from the NCBI corpus: python -m experiments.summary.picture"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from experiments.fingerprint import ROOT

# The corpus's sentences are not the project's to show.
_WITHOUT_EXAMPLES = ".part:has(blockquote), #papers, #diseases, #pairs, footer"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "report.html")
        command = [sys.executable, "-m", "rnnner", "summary", "ncbi", "-o", str(report)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 800}, offline=True)
        page.goto(report.as_uri())
        for family in "Nervous System Diseases", "Neuromuscular Diseases":
            page.locator("#tree button", has_text=family).first.click()
        page.add_style_tag(content=_WITHOUT_EXAMPLES + "{ display: none }")
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=ROOT / "docs/images/summary.png")


if __name__ == "__main__":
    main()
