import pytest

from tests.pages.browser import chromium, offline_page


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with offline_page(browser) as page:
        yield page
