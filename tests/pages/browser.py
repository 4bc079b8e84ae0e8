"""Real browsers, with their background networking off."""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Marionette itself turns off updates, telemetry and the like; with no DNS nothing else gets out.
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "marionette.port": 0,  # any free one, which it then writes in the profile
    "security.fileuri.strict_origin_policy": True,  # storage by file, as users have it
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "general.smoothScroll": False,
}


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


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
    assert not faults, faults


@contextmanager
def firefox(folder):
    """The system's Firefox, which Playwright cannot drive: its Marionette session and downloads."""
    executable = shutil.which("firefox-esr") or shutil.which("firefox")
    if not executable:
        pytest.skip("needs firefox-esr or firefox on PATH")
    marionette = pytest.importorskip("marionette_driver.marionette")
    downloads = folder / "downloads"
    downloads.mkdir()
    preferences = {**_FIREFOX_PREFERENCES, "browser.download.dir": str(downloads)}
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
    (folder / "user.js").write_text("".join(lines))
    command = [executable, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port_file = folder / "MarionetteActivePort"
            port = wait_until(lambda: port_file.exists() and port_file.read_text())
            session = marionette.Marionette("127.0.0.1", port=int(port))
            session.start_session({"strictFileInteractability": False})
            yield SimpleNamespace(session=session, downloads=downloads)
            session.delete_session()
        finally:
            process.terminate()
