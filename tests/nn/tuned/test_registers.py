import os
import subprocess
import sys

import llvmlite.binding as llvm
import pytest

SCRIPT = """
import llvmlite.binding as llvm
features = llvm.get_host_cpu_features()
features.update(avx512f=True, avx512vnni=True, avxvnni=True)
llvm.get_host_cpu_features = lambda: features

import numpy as np
from rnnner.nn.tuned.eight_bit import in_eight_bits
from rnnner.nn.tuned.products import product
ones = np.ones((8, 8), np.float32)
print(round(product(ones, in_eight_bits(ones), ones[:1]).max()))
"""


@pytest.mark.skipif("x86" not in llvm.get_process_triple(), reason="AVX is x86's")
def test_with_avx_turned_off_no_vnni_instruction_is_asked_for():
    env = os.environ | {"NUMBA_ENABLE_AVX": "0"}
    done = subprocess.run([sys.executable, "-c", SCRIPT], env=env, capture_output=True, text=True)
    assert done.stdout == "9\n", done.stderr
