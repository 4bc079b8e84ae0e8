import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def mirror():
    """The folder of real corpora. Without one the test skips, which CI counts as a failure."""
    folder = os.environ.get("RNNNER_MIRROR")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the real corpora: set RNNNER_MIRROR")
    return Path(folder)
