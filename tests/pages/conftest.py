import pytest

from tests.pages.browser import chromium, firefox, offline_page
from tests.pages.tabs import ChromiumTab, FirefoxTab


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with offline_page(browser) as page:
        yield page


@pytest.fixture(scope="session")
def firefox_browser(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


@pytest.fixture
def chromium_tab(browser):
    with ChromiumTab.fresh(browser) as tab:
        yield tab


@pytest.fixture
def firefox_tab(firefox_browser):
    with FirefoxTab.fresh(firefox_browser) as tab:
        yield tab


@pytest.fixture(params=["chromium", "firefox"])
def any_tab(request):
    return request.getfixturevalue(f"{request.param}_tab")
