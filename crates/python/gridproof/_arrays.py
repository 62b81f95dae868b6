"""Array-likes as the extension takes them."""

import numbers
import warnings
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridproof import _native
from gridproof._arguments import wrong_type

# A mask is read in bands of about so many squares, so that Ctrl-C is heard between them.
_BAND = 1 << 22
_BITS = np.array([128, 64, 32, 16, 8, 4, 2, 1], np.uint8)


def grid(name: str, value: object) -> NDArray[Any]:
    """A 2-D array of numbers. Masked entries are 0."""
    if isinstance(value, np.ma.MaskedArray):
        value = value.filled(0)
    array = np.asarray(value)
    if array.dtype.kind not in "biufcO" or (array.ndim == 0 and array.dtype == object):
        found = f"entries of type {array.dtype}" if array.ndim else type(value).__name__
        raise TypeError(f"{name}: found {found}, expected a 2-D array of numbers")
    if array.ndim != 2:
        raise ValueError(f"{name}: found {array.ndim} dimensions, expected 2")
    return array


def nonzero(name: str, array: NDArray[Any]) -> NDArray[np.bool_]:
    kind = array.dtype.kind
    if kind == "O":
        for entry in array.flat:
            if not isinstance(entry, numbers.Number | np.bool_):
                raise wrong_type(name, entry, "a number in each entry")
    # A minimum is NaN if any entry is, and takes no memory.
    if array.size and kind in "fcO" and (np.isnan(array.min()) if kind == "f" else (array != array).any()):
        raise ValueError(f"{name}: found NaN, expected 0 for a gap and any other number for a cell")
    return array.astype(bool, copy=False)


def region(mask: object) -> _native.Region:
    array = grid("mask", mask)
    rows, columns = array.shape
    if array.size <= _BAND:
        return _native.Region(rows, columns, _packed(array))
    _native.Region.admit(rows, columns)
    # Bands of one row are cut across too.
    down, across = max(1, _BAND // columns), _BAND
    bands = (
        array[top : top + down, left : left + across]
        for top in range(0, rows, down)
        for left in range(0, columns, across)
    )
    return _native.Region(rows, columns, b"".join(map(_packed, bands)))


def _packed(array: NDArray[Any]) -> bytes:
    cells = nonzero("mask", array)
    rows, columns = cells.shape
    if cells.size < 4096 or abs(cells.strides[1]) <= abs(cells.strides[0]):
        return np.packbits(np.ascontiguousarray(cells), axis=1).tobytes()
    # With the columns whole in memory, adding them up in eights is many times as fast as reordering them.
    padded = np.zeros((-(-columns // 8) * 8, rows), np.uint8)
    np.not_equal(cells.T.view(np.uint8), 0, out=padded[:columns].view(bool))
    return bytes(np.einsum("jkr,k->jr", padded.reshape(-1, 8, rows), _BITS).T.tobytes())


def drawing(name: str, value: object) -> str:
    """A small array as rows of `#` and `.`."""
    array = grid(name, value)
    if array.size > 1 << 12:
        raise ValueError(f"{name}: found {array.shape[0]} rows of {array.shape[1]}, which is far too large")
    return "\n".join("".join(".#"[cell] for cell in row) for row in nonzero(name, array).tolist())


def weights(name: str, value: object, region: _native.Region) -> tuple[str, int, bytes] | None:
    """A table of weights, less what lies outside the region's box. `weights.rs` describes the result."""
    if value is None:
        return None
    if isinstance(value, str):
        return "S", 0, value.encode()
    if type(value) is int or type(value) is float:
        return "U", 1, _entry(name, value).encode()
    if np.ma.is_masked(value):
        raise ValueError(f"{name}: found masked entries, expected a weight in each")
    # NumPy would round a list's long integers if it also has a float.
    array = np.asarray(value, dtype=object if isinstance(value, list | tuple) else None)
    if array.ndim > 2 or array.size == 0:
        raise ValueError(f"{name}: found the shape {array.shape}, expected a number, a row or a table")
    array = np.atleast_2d(array)
    rows, columns = (max(1, side) for side in region.shape())
    if array.shape[0] > rows or array.shape[1] > columns:
        warnings.warn(f"{name} has the shape {array.shape}, and reaches outside the region's box", stacklevel=4)
        array = array[:rows, :columns]
    _native.require_memory(64 * array.size)
    kind, size = array.dtype.kind, array.dtype.itemsize
    if kind in "bi" or (kind == "u" and (size < 8 or array.max() < 2**63)):
        code = "q"
    elif kind == "f" and size <= 8:
        code = "d" if size == 8 else "f"
    else:
        return "U", array.shape[1], "\n".join([_entry(name, entry) for entry in array.flat]).encode()
    return code, array.shape[1], array.astype(code, copy=False).tobytes()


def _entry(name: str, entry: Any) -> str:
    if isinstance(entry, float):
        return f"d{float(entry)!r}"
    if isinstance(entry, int | np.integer | np.bool_):
        return str(int(entry))
    if isinstance(entry, numbers.Rational):
        return f"{entry.numerator}/{entry.denominator}"
    if isinstance(entry, np.longdouble) and np.isfinite(entry):
        return "{}/{}".format(*entry.as_integer_ratio())
    if isinstance(entry, str | Decimal | np.floating):
        return " " + str(entry).replace("\n", " ")
    if isinstance(entry, list | tuple | np.ndarray):
        raise ValueError(f"{name}: found rows of different lengths, expected a table")
    raise wrong_type(name, entry, "a real number in each entry")
