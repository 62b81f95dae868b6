"""Array-likes as the extension takes them."""

import io
import numbers
import sys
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


def nonzero(name: str, array: NDArray[Any], marks: list[Any]) -> NDArray[np.bool_]:
    """The cells of a mask, or of one band of it. `marks` keeps the value that the bands before it have for a cell."""
    if array.dtype == bool:
        return array
    if array.dtype == object:
        for entry in array.flat:
            if not isinstance(entry, numbers.Number | np.bool_):
                raise wrong_type(name, entry, "a number in each entry")
    cells: NDArray[np.bool_] = array != 0
    if not marks and cells.any():
        row = cells.any(axis=1).argmax()
        marks.append(array[row, cells[row].argmax()])
    # Pairs of coordinates are an array of numbers too, and would be read as a mask two columns wide.
    if marks and (others := cells ^ (array == marks[0])).any():
        found = "NaN" if (other := array[others][0]) != other else f"both {marks[0]} and {other}"
        pairs = ", or Region.from_cells(pairs) for (row, column) pairs" if name == "mask" else ""
        raise ValueError(f"{name}: found {found}, expected 0 and one other value; give {name} != 0{pairs}")
    return cells


def region(mask: Any) -> _native.Region:
    pillow = sys.modules.get("PIL.Image")
    if pillow and isinstance(mask, pillow.Image) and mask.mode != "F":
        # PNG has no mode for the others.
        mode = mask.mode if mask.mode in ("1", "L", "P", "I;16") else "I;16" if mask.mode[0] == "I" else "RGBA"
        mask.convert(mode).save(file := io.BytesIO(), "PNG", compress_level=1)
        return _native.Region.read(file.getvalue(), False, (None, 0, 0, False, None, None, False))
    array = grid("mask", mask)
    rows, columns = array.shape
    if array.size <= _BAND:
        return _native.Region(rows, columns, _packed(nonzero("mask", array, [])))
    _native.Region.bytes_of_box(rows, columns)
    # Bands of one row are cut across too.
    down, across = max(1, _BAND // columns), _BAND
    marks: list[Any] = []
    bands = (
        nonzero("mask", array[top : top + down, left : left + across], marks)
        for top in range(0, rows, down)
        for left in range(0, columns, across)
    )
    return _native.Region(rows, columns, b"".join(map(_packed, bands)))


def region_of_cells(pairs: Any) -> _native.Region:
    array = np.asarray(pairs if hasattr(pairs, "__array__") else list(pairs))
    if not array.size:
        return _native.Region(0, 0, b"")
    if array.dtype.kind not in "iu":
        raise TypeError(f"pairs: found entries of type {array.dtype}, expected whole numbers")
    if array.shape[1:] != (2,) or array.min() < 0:
        raise ValueError("pairs: expected a (row, column) for each cell, counting from 0")
    rows, columns = (int(last) + 1 for last in array.max(axis=0))
    bits = np.zeros(_native.Region.bytes_of_box(rows, columns), np.uint8).reshape(rows, -1)
    np.bitwise_or.at(bits, (array[:, 0], array[:, 1] // 8), _BITS[array[:, 1] % 8])
    return _native.Region(rows, columns, bits.tobytes())


def _packed(cells: NDArray[np.bool_]) -> bytes:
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
    return "\n".join("".join(".#"[cell] for cell in row) for row in nonzero(name, array, []).tolist())


def weights(name: str, value: object) -> tuple[str, int, bytes] | None:
    """A table of weights. `weights.rs` describes the result."""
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
    _native.require_memory(64 * array.size)
    kind, size = array.dtype.kind, array.dtype.itemsize
    if kind in "bi" or (kind == "u" and (size < 8 or array.max() < 2**63)):
        code = "q"
    elif kind == "f" and size in (4, 8):
        code = "d" if size == 8 else "f"
    else:
        return "U", array.shape[1], "\n".join([_entry(name, entry) for entry in array.flat]).encode()
    return code, array.shape[1], array.astype(code, copy=False).tobytes()


def _entry(name: str, entry: Any) -> str:
    if isinstance(entry, float):
        return f"d{float(entry)!r}"
    if isinstance(entry, np.float32):
        return f"f{entry!s}"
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
