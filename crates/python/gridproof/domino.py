"""Dominoes on any region: a largest packing with its proof, counts, random tilings, probabilities and heights.

Rows and columns count from 0 at the top left.

`horizontal` and `vertical` are the dominoes' weights, 1 by default: a number, or a table that repeats to fill the
region's box. Entry (r, c) is for the domino whose left or upper cell is (r, c). An entry is an int, a float, a
`Fraction`, a `Decimal` or a string such as "1/3". It is taken exactly, with 0.1 as a tenth and 1/3 as a third. A
weight of 0 forbids the domino. `q` multiplies a tiling's weight once for each flip that leads to it from the lowest
tiling, on a region without holes.

`max_seconds` is a deadline: a job raises `Timeout` then, or at once if it is estimated to take longer. Without it,
work that is estimated at over an hour is refused, and with None, none is. `threads` changes no answer.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from gridproof import _arrays, _native
from gridproof._arguments import U32, flag, optional_whole, text, whole
from gridproof._tilings import BasePacking, BaseRegion

__all__ = ["Packing", "Region"]


class Packing(BasePacking):
    """Dominoes on a region, as many as it can hold. Its arrays have the shape of the region's box.

    It prints as rows in which `<>` and `^` over `v` are dominoes, `#` is uncovered and `.` is a gap.

    >>> packing = Region([[1, 1, 1], [0, 1, 0]]).tile()
    >>> packing.dominoes, packing.uncovered
    (1, 2)
    >>> packing.obstruction.astype(int).tolist()
    [[1, 0, 1], [0, 1, 0]]
    """

    __slots__ = ()
    _IS_TRIANGULAR = False

    @property
    def region(self) -> Region:
        """The cells, covered or not."""
        return Region._of(self._inner.region())

    @property
    def dominoes(self) -> int:
        """The number of dominoes."""
        return self._inner.counts()[0]

    @property
    def horizontal(self) -> NDArray[np.bool_]:
        """True at the left cell of each horizontal domino."""
        return self._marked("horizontal")

    @property
    def vertical(self) -> NDArray[np.bool_]:
        """True at the upper cell of each vertical domino."""
        return self._marked("vertical")

    def __repr__(self) -> str:
        return f"<Packing: shape={self.shape}, dominoes={self.dominoes}, uncovered={self.uncovered}>"


class _Image(Protocol):
    """A PIL image, named without importing PIL."""

    def getbands(self) -> tuple[str, ...]: ...


class Region(BaseRegion[Packing]):
    """Any set of cells: the entries of a mask that are neither 0 nor masked. It never changes.

    A mask is a 2-D array-like that holds 0 and one other value. A PIL image is read as its file would be.

    >>> ring = Region([[1, 1, 1], [1, 0, 1], [1, 1, 1]])
    >>> ring.shape, ring.cells, ring.count()
    ((3, 3), 8, 2)
    """

    __slots__ = ()
    _WAYS = ("horizontal", "vertical")
    _packing = Packing

    def __init__(self, mask: ArrayLike | _Image) -> None:
        self._inner = _arrays.region(mask)

    @classmethod
    def from_cells(cls, pairs: Iterable[tuple[int, int]] | ArrayLike) -> Region:
        """The cells (row, column), in the least box that starts at (0, 0).

        >>> Region.from_cells((row, column) for row in range(1, 5) for column in range(1, 5)).count()
        36
        """
        return cls._of(_arrays.region_of_cells(pairs))

    @classmethod
    def board(cls, width: int, height: int) -> Region:
        """A rectangle.

        >>> Region.board(3, 2).shape
        (2, 3)
        """
        return cls._of(_native.Region.board(whole("width", width), whole("height", height)))

    @classmethod
    def aztec(cls, order: int) -> Region:
        """The Aztec diamond.

        >>> Region.aztec(20).count() == 2 ** (20 * 21 // 2)
        True
        """
        return cls._of(_native.Region.aztec(whole("order", order)))

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        cell: str | None = None,
        skip_rows: int = 0,
        skip_columns: int = 0,
        as_is: bool = False,
        block: int | None = None,
        threshold: int | None = None,
        invert: bool = False,
    ) -> Region:
        """Reads a picture, a table, a drawing or a tiling, as the command does. Its notices are warnings.

        In a text, `cell` has the marks that are cells, and `as_is` leaves nothing out. In a picture, `block` is a
        cell's side in pixels, `threshold` is the grey that parts dark from light, and `invert` takes the other pixels.
        """
        if cell is not None and not text("cell", cell):
            raise ValueError("cell: found nothing, expected the marks that are cells")
        skipped = whole("skip_rows", skip_rows, 0, U32), whole("skip_columns", skip_columns, 0, U32)
        shades = optional_whole("block", block), optional_whole("threshold", threshold, 0, 255), flag("invert", invert)
        reading = cell, *skipped, flag("as_is", as_is), *shades
        return cls._of(_native.Region.read(Path(path).read_bytes(), False, reading))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a region holds bits, so its array is a copy")
        return np.asarray(self.mask, dtype)
