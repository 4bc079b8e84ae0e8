import numpy as np
import pytest

from rnnner.nn.tuned.arrays import CACHE_LINE, copy_of, empty


@pytest.mark.parametrize("dtype", [np.dtype(np.float32), np.dtype(np.float64)])
def test_matrices_start_on_a_cache_line(dtype):
    matrices = [empty(rows, 4, dtype) for rows in range(1, 40)]
    matrices += [copy_of(np.ones(matrix.shape), dtype) for matrix in matrices]
    assert [m.shape for m in matrices] == 2 * [(rows, 4) for rows in range(1, 40)]
    assert all(m.dtype == dtype and m.flags.c_contiguous for m in matrices)
    assert {m.ctypes.data % CACHE_LINE for m in matrices} == {0}
