import pytest

from tests.pages.annotation.curator import Curator


@pytest.fixture
def curator(chromium_tab, tmp_path):
    """In Chromium: for rules that no browser can change."""
    return Curator(chromium_tab, tmp_path)


@pytest.fixture
def anyone(any_tab, tmp_path):
    """In each browser: for the pointer, the keys, layout, storage and files."""
    return Curator(any_tab, tmp_path)
