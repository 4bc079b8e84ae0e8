"""Real browsers, with their background networking off."""

import shutil
from contextlib import contextmanager

import pytest

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if not executable:
        pytest.skip("needs chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=_QUIET)


@contextmanager
def offline_page(browser, **options):
    """A Playwright page with empty storage. A script's error or a request fails the test."""
    faults = []
    with browser.new_context(offline=True, **options) as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "request", lambda r: r.url.startswith(("file:", "blob:")) or faults.append(r.url)
        )
        yield context.new_page()
    assert not faults
