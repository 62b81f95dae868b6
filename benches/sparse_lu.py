"""SciPy's sparse LU on a region's Kasteleyn matrix."""

import time

import numpy as np

from baselines.regions import Mask, colours


def splu_factors(mask: Mask) -> tuple[int, float]:
    """The entries of the factors, and the median seconds of three calls of `splu` alone."""
    from scipy.sparse import csc_matrix
    from scipy.sparse.linalg import splu

    dark = mask & (colours(mask) == 0)
    ids = np.where(dark, np.cumsum(dark).reshape(mask.shape), np.cumsum(mask & ~dark).reshape(mask.shape)) - 1
    upright_signs = np.where((np.cumsum(mask, axis=1) - mask) % 2 == 1, -1.0, 1.0)
    rows, columns, entries = [], [], []
    for first, second, signs in (
        (np.s_[:, :-1], np.s_[:, 1:], np.ones(mask.shape)),
        (np.s_[:-1, :], np.s_[1:, :], upright_signs),
    ):
        joined = mask[first] & mask[second]
        a, b, is_dark = ids[first][joined], ids[second][joined], dark[first][joined]
        rows.append(np.where(is_dark, a, b))
        columns.append(np.where(is_dark, b, a))
        entries.append(signs[first][joined])
    matrix = csc_matrix((np.concatenate(entries), (np.concatenate(rows), np.concatenate(columns))))
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        size = splu(matrix).nnz
        seconds.append(time.perf_counter() - start)
    return size, sorted(seconds)[1]
