"""Redraw docs/images/summary.png from the NCBI corpus: python -m experiments.summary.picture"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from experiments.fingerprint import ROOT

# The corpus's sentences are not the project's to show.
_WITHOUT_EXAMPLES = ".part:has(blockquote), h3#pair-title, #pair-bars, #more-pairs, footer"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "report.html")
        command = [sys.executable, "-m", "rnnner", "summary", "ncbi", "-o", str(report)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 900}, offline=True)
        page.goto(report.as_uri())
        page.locator("#bars button", has_text="Myotonic").click()
        page.add_style_tag(content=_WITHOUT_EXAMPLES + "{ display: none }")
        page.screenshot(path=ROOT / "docs/images/summary.png", full_page=True)


if __name__ == "__main__":
    main()
