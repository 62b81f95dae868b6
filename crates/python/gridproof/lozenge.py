"""Lozenges on any region of triangles, with all that `gridproof.domino` has for dominoes.

Rows and columns are those of the region's drawing, and count from 0 at the top left. A lozenge is named by where its
v lies from its ^: `left`, `right` or `below`. Those keywords are the weights, as in `gridproof.domino`. Entry (r, c) of
a table is for the lozenge whose first cell in reading order is (r, c).

>>> Region.hexagon(2, 3, 4).count(), Region.hexagon(1, 1, 2).count(q=10)
(490, 111)
"""

from __future__ import annotations

import os
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridproof import _arrays, _native
from gridproof._arguments import U32, flag, whole
from gridproof._tilings import BasePacking, BaseRegion

__all__ = ["Packing", "Region"]


class Packing(BasePacking):
    """Lozenges on a region, as many as it can hold. Its arrays have the shape of the region's box.

    It prints as rows in which a lozenge's ^ is `L`, `R` or `B`, and its v is `l`, `r` or `b`.

    >>> print(Region("^v^\\nv..").tile())
    BlL
    b..
    """

    __slots__ = ()
    _IS_TRIANGULAR = True

    @property
    def region(self) -> Region:
        """The cells, covered or not."""
        return Region._of(self._inner.region())

    @property
    def lozenges(self) -> int:
        """The number of lozenges."""
        return self._inner.counts()[0]

    @property
    def left(self) -> NDArray[np.bool_]:
        """True at the v of each lozenge v^."""
        return self._marked("left")

    @property
    def right(self) -> NDArray[np.bool_]:
        """True at the ^ of each lozenge ^v."""
        return self._marked("right")

    @property
    def below(self) -> NDArray[np.bool_]:
        """True at the ^ of each lozenge that stands upright."""
        return self._marked("below")

    def __repr__(self) -> str:
        return f"<Packing: shape={self.shape}, lozenges={self.lozenges}, uncovered={self.uncovered}>"


class Region(BaseRegion[Packing]):
    """Any set of triangles. It never changes.

    `cells` is a drawing in which ^ and v are triangles and . is none. Or it is a mask, and `first_points_up` says which
    way the triangle (0, 0) would point.

    >>> Region("^v^\\nv^v") == Region([[1, 1, 1], [1, 1, 1]], first_points_up=True) == Region.hexagon(1, 1, 1)
    True
    """

    __slots__ = ()
    _WAYS = ("left", "right", "below")
    _packing = Packing

    def __init__(self, cells: str | ArrayLike, *, first_points_up: bool | None = None) -> None:
        if isinstance(cells, str) != (first_points_up is None):
            raise TypeError("expected a drawing alone, or a mask and first_points_up")
        if isinstance(cells, str):
            self._inner = _read(cells.encode(errors="replace"), 0, 0, False)
        else:
            squares = _arrays.region(cells)
            self._inner = _native.Region(*squares.shape(), squares.bits(), flag("first_points_up", first_points_up))

    @classmethod
    def hexagon(cls, a: int, b: int, c: int) -> Region:
        """The hexagon whose top side is `a` long, and the next two clockwise `b` and `c`."""
        return cls._of(_native.Region.hexagon(whole("a", a, 0, U32), whole("b", b, 0, U32), whole("c", c, 0, U32)))

    @classmethod
    def read(
        cls, path: str | os.PathLike[str], *, skip_rows: int = 0, skip_columns: int = 0, as_is: bool = False
    ) -> Region:
        """Reads a drawing or a tiling, as the command does. Its notices are warnings."""
        return cls._of(_read(Path(path).read_bytes(), skip_rows, skip_columns, as_is))

    @property
    def first_points_up(self) -> bool:
        """Whether the triangles at an even sum of row and column point up."""
        return self._inner.first_points_up()


def _read(file: bytes, skip_rows: int, skip_columns: int, as_is: bool) -> _native.Region:
    skipped = whole("skip_rows", skip_rows, 0, U32), whole("skip_columns", skip_columns, 0, U32)
    return _native.Region.read(file, True, (None, *skipped, flag("as_is", as_is), None, None, False))
