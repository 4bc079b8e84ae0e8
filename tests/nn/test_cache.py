import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rnnner

PROGRAM = """
import logging, pathlib
logging.basicConfig(level="INFO")
{before}
from rnnner.features.probe import outer
{between}
print(outer(1))
"""
CALLEE = """
from rnnner.nn.tuned.jit import inline
ADDED = {}
@inline
def inner(x):
    return x + ADDED
"""


@pytest.fixture
def run(tmp_path):
    """Runs a kernel, whose callee is in another file, in a copy of the package."""
    skip = shutil.ignore_patterns("bundled", "__pycache__")
    shutil.copytree(Path(rnnner.__file__).parent, tmp_path / "rnnner", ignore=skip)
    (tmp_path / "rnnner/features/probe.py").write_text(
        "from rnnner.nn.tuned.jit import kernel\nfrom rnnner.nn.callee import inner\n"
        "@kernel\ndef outer(x):\n    return inner(x)\n"
    )

    def run(added, cache=tmp_path / "cache", before="", between=""):
        (tmp_path / "rnnner/nn/callee.py").write_text(CALLEE.format(added))
        env = os.environ | {"RNNNER_CACHE": str(cache), "NUMBA_DISABLE_JIT": "0", "PYTHONPATH": ""}
        command = [sys.executable, "-B", "-c", PROGRAM.format(before=before, between=between)]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return int(done.stdout), "compiling" in done.stderr

    return run


def test_a_kernel_is_reused_only_while_it_is_current_whole_and_private(run, tmp_path):
    assert run(1) == (2, True)
    assert run(1) == (2, False)
    (stored,) = (tmp_path / "cache/kernels").iterdir()
    stored.write_bytes(stored.read_bytes()[:-1])
    assert run(1) == (2, True)
    assert run(2) == (3, True)
    stored.parent.chmod(0o777)
    assert run(2) == (3, True)


STARRED = """
from rnnner.nn.tuned.jit import kernel
@kernel
def add(*numbers):
    return numbers[0] + numbers[1]
@kernel
def outer(x):
    return int(add(x, 1.0))
"""


def test_a_kernel_that_python_and_a_kernel_both_call_is_loaded_once(run, tmp_path):
    (tmp_path / "rnnner/features/probe.py").write_text(STARRED)
    calls = (
        "from rnnner.features.probe import add; add(1, 1.0), add(1, 1.0), outer(1)\n"
        "assert sum(add._cache_hits.values()) <= 1"
    )
    assert run(1, between=calls) == (2, True)
    assert run(1, between=calls) == (2, False)


def test_kernels_left_for_months_are_removed_at_the_next_compile(run, tmp_path):
    run(1), run(2)
    old, recent = (tmp_path / "cache/kernels").iterdir()
    os.utime(old, (0, 0))
    run(3)
    assert recent.exists() and not old.exists()


def test_with_no_writable_folder_it_compiles(run):
    assert run(1, cache="/dev/null/none") == (2, True)


def test_an_edit_between_the_import_and_the_call_does_not_store_old_code_as_new(run):
    edit = f"pathlib.Path('rnnner/nn/callee.py').write_text({CALLEE.format(5)!r})"
    assert run(1, between=edit) == (2, True)
    assert run(5) == (6, True)


def test_nothing_is_stored_once_a_primitive_has_been_edited(run, tmp_path):
    assert run(1, between="open('rnnner/nn/tuned/tiles.py', 'a').write('#')") == (2, True)
    assert not list((tmp_path / "cache/kernels").iterdir())


def test_a_numba_without_its_private_names_costs_only_the_cache(run):
    rename = (
        "import numba.core.compiler as compiler\n"
        "del compiler.CompileResult._rebuild, compiler.CompileResult._reduce\n"
        "import numba.core.cpu as cpu; del cpu.CPUTargetOptions"
    )
    run(1)
    assert run(1, before=rename) == (2, True)
    assert run(2, before=rename) == (3, True)
