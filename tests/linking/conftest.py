import pytest

from rnnner.linking.linker import load_linker


@pytest.fixture(scope="session")
def linker():
    return load_linker()
