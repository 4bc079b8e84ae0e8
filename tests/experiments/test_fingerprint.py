import subprocess
import sys

import numpy as np
import pytest

from experiments.fingerprint import READERS, ROOT, code_digest, data_digest, syntax_trees
from rnnner import Document, Mention
from rnnner.nn import CELLS

FILES = {
    "__init__": "",
    "job": '"""A job."""\nfrom pkg import direct\nCELL = "pkg.by_name"\n',
    "direct": "def f():\n    from .nested import x\n    return x\n",
    "nested": "import pkg.job\nx = 1\n",
    "by_name": "x = 1\n",
    "unrelated": "x = 1\n",
}


@pytest.mark.parametrize(
    "name, text, changes",
    [
        (
            "job",
            '"""Reworded."""\n\nfrom pkg import direct  # why\nCELL = \'pkg.by_name\'\n',
            False,
        ),
        ("direct", 'def f():\n    "New."\n    from .nested import x\n    return (x)\n', False),
        ("unrelated", "x = 2\n", False),
        ("direct", "def f():\n    from .nested import x\n    return -x\n", True),
        ("nested", "import pkg.job\nx = 2\n", True),
        ("by_name", "x = 2\n", True),
    ],
)
def test_only_edits_that_can_matter_change_the_code_digest(tmp_path, name, text, changes):
    (tmp_path / "pkg").mkdir()
    for module, source in FILES.items():
        (tmp_path / "pkg" / f"{module}.py").write_text(source)
    before = code_digest("pkg.job", tmp_path)
    (tmp_path / "pkg" / f"{name}.py").write_text(text)
    assert (code_digest("pkg.job", tmp_path) != before) == changes


def test_code_that_cannot_be_found_is_refused():
    with pytest.raises(ValueError, match="__main__"):
        code_digest("__main__")


def test_the_data_digest_sees_labels_splits_and_every_number():
    plain, tagged = Document("1", "flu"), Document("1", "flu", (Mention(0, 3, "flu", "D"),))
    matrix = np.zeros((100, 100), np.float32)
    edited = matrix.copy()
    edited[50, 50] = 1e-9
    cases = [([plain],), ([tagged],), ([plain], []), ([], [plain]), (matrix,), (edited,)]
    assert len({data_digest(*case) for case in cases}) == len(cases)
    assert data_digest(iter([plain])) == data_digest([plain])


def test_a_neural_digest_covers_every_module_that_training_loads():
    script = """
import sys
from experiments.tables import neural
from rnnner.text.document import Document, Mention
data = [Document("1", "flu", (Mention(0, 3, "flu", "D"),))]
config = neural.Config.paper(encoder="nn", word_init="zero", epochs=1)
neural.train(data, data, config).tag("flu")
print(*(m.__name__ for m in list(sys.modules.values()) if not hasattr(m, "__path__")))
"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    loaded = {m for m in output.split() if m.startswith("rnnner.") and not m.startswith(READERS)}
    covered = set(syntax_trees("experiments.tables.neural"))
    assert "rnnner.training.loop" in loaded
    assert loaded | set(CELLS.values()) <= covered
    assert not any(name.startswith(("rnnner.cli", "rnnner.nn.gradcheck")) for name in covered)
