import pytest

from tests.pages.annotation.curator import Curator
from tests.pages.annotation.tabs import ChromiumTab, FirefoxTab
from tests.pages.browser import firefox


@pytest.fixture(scope="session")
def firefox_browser(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


@pytest.fixture
def curator(browser, tmp_path):
    """In Chromium: for rules that no browser can change."""
    with ChromiumTab.fresh(browser) as tab:
        yield Curator(tab, tmp_path)


@pytest.fixture(params=["chromium", "firefox"])
def anyone(request, tmp_path):
    """In each browser: for the pointer, the keys, layout, storage and files."""
    if request.param == "chromium":
        yield request.getfixturevalue("curator")
        return
    with FirefoxTab.fresh(request.getfixturevalue("firefox_browser")) as tab:
        yield Curator(tab, tmp_path)
