import os
from pathlib import Path

import pytest

# Tests start processes in other folders, and those must run this checkout too.
os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests run in parallel already
if os.environ.get("RNNNER_MIRROR"):  # some tests change folder
    os.environ["RNNNER_MIRROR"] = os.path.abspath(os.environ["RNNNER_MIRROR"])


@pytest.fixture(scope="session")
def mirror():
    """The folder of real corpora. Without one the test skips, which CI counts as a failure."""
    folder = os.environ.get("RNNNER_MIRROR")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the real corpora: set RNNNER_MIRROR")
    return Path(folder)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("RNNNER_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
