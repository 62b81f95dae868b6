"""Dominoes on any region: a largest packing with its proof, counts, random tilings, probabilities and heights.

Rows and columns count from 0 at the top left.

`horizontal` and `vertical` are the dominoes' weights, 1 by default: a number, or a table that repeats to fill the
region's box. Entry (r, c) is for the domino whose left or upper cell is (r, c). An entry is an int, a float, a
`Fraction`, a `Decimal` or a string such as "1/3". It is taken exactly, with 0.1 as a tenth and 1/3 as a third. A
weight of 0 forbids the domino.

`max_seconds` is a deadline: a job raises `Timeout` then, or at once if it is estimated to take longer. Without it,
work that is estimated at over an hour is refused, and with None, none is. `threads` changes no answer.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import prod
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from gridproof import _arrays, _native, _numbers
from gridproof._arguments import U32, U64, Seconds, flag, limits, optional_whole, pair, series, text, whole
from gridproof._pictures import GRID, Drawable, Picture, Style

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Packing", "Region"]

_Weights: TypeAlias = ArrayLike | Fraction | Decimal | Sequence[Any] | None


class _Image(Protocol):
    """A PIL image, named without importing PIL."""

    def getbands(self) -> tuple[str, ...]: ...


class Region(Drawable):
    """Any set of cells: the entries of a mask that are neither 0 nor masked. It never changes.

    A mask is a 2-D array-like that holds 0 and one other value. A PIL image is read as its file would be.

    >>> ring = Region([[1, 1, 1], [1, 0, 1], [1, 1, 1]])
    >>> ring.shape, ring.cells, ring.count()
    ((3, 3), 8, 2)
    """

    __slots__ = ("_inner",)
    _inner: _native.Region

    def __init__(self, mask: ArrayLike | _Image) -> None:
        self._inner = _arrays.region(mask)

    @classmethod
    def _of(cls, inner: _native.Region) -> Region:
        region = object.__new__(cls)
        region._inner = inner
        return region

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
        return cls._of(_native.Region.read(Path(path).read_bytes(), (cell, *skipped, flag("as_is", as_is), *shades)))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of the box."""
        return self._inner.shape()

    @property
    def cells(self) -> int:
        """The number of cells."""
        return self._inner.cells()

    @property
    def mask(self) -> NDArray[np.bool_]:
        """The cells, as a new array."""
        rows, columns = self.shape
        _native.require_memory(rows * columns)
        bits = np.frombuffer(self._inner.bits(), np.uint8).reshape(rows, -(-columns // 8))
        return np.unpackbits(bits, axis=1, count=columns).view(np.bool_)

    def without(self, *cells: tuple[int, int]) -> Region:
        """The region less these cells, each a (row, column).

        >>> Region.board(8, 8).without((0, 0), (7, 7)).count()
        0
        """
        return self._of(self._inner.without([pair("cell", cell) for cell in cells]))

    def tile(self, *, max_seconds: float | None = None) -> Packing:
        """A largest packing of dominoes, which is a tiling if there is one.

        >>> print(Region.board(3, 1).tile())
        <>#
        """
        return Packing._of(self._inner.tile(limits(None, max_seconds)))

    def count(
        self,
        *,
        horizontal: _Weights = None,
        vertical: _Weights = None,
        modulo: int | None = None,
        threads: int | None = None,
        max_seconds: Seconds = ...,
    ) -> int | Fraction:
        """The number of tilings, or the sum of their weights. Its residue `modulo` a number is far quicker.

        >>> Region.board(2, 2).count(vertical=0.5)
        Fraction(5, 4)
        >>> Region.board(8, 8).count(modulo=1000)
        816
        """
        tilings = self._tilings(horizontal, vertical, threads, max_seconds)
        total = _native.count(tilings, optional_whole("modulo", modulo, 0, U64))
        return total if isinstance(total, int) else _numbers.number(total)

    def count_proof(
        self,
        *,
        horizontal: _Weights = None,
        vertical: _Weights = None,
        threads: int | None = None,
        max_seconds: Seconds = ...,
    ) -> str:
        """The region, the weights and the count as JSON, which `gridproof.verify` checks.

        >>> import json
        >>> json.loads(Region.board(4, 4).count_proof())["count"]
        '36'
        """
        return _native.count_proof(self._tilings(horizontal, vertical, threads, max_seconds)).decode()

    def probabilities(
        self,
        *,
        horizontal: _Weights = None,
        vertical: _Weights = None,
        exact: bool = False,
        threads: int | None = None,
        max_seconds: Seconds = ...,
    ) -> NDArray[Any]:
        """Each domino's chance of being in a random tiling, as an array of shape (2, rows, columns).

        The horizontal dominoes come first, and both tables are indexed like the weights. The entries are floats
        that are right to 1e-9, or with `exact`, Fractions. Raises `ValueError` if there is no tiling.

        >>> Region.board(2, 2).probabilities(vertical=2).round(6).tolist()
        [[[0.2, 0.0], [0.2, 0.0]], [[0.8, 0.8], [0.0, 0.0]]]
        >>> Region.board(3, 2).probabilities(exact=True)[1, 0, 0]
        Fraction(2, 3)
        """
        tilings, (rows, columns) = self._tilings(horizontal, vertical, threads, max_seconds), self.shape
        entries = _native.probabilities(tilings, flag("exact", exact))
        if not isinstance(entries, list):
            return entries.reshape(2, rows, columns)
        chances = np.full(2 * rows * columns, Fraction(0), object)
        for place, digits in entries:
            chances[place] = _numbers.fraction(digits)
        return chances.reshape(2, rows, columns)

    def sample(
        self,
        *,
        seed: int | None = None,
        number: int = 0,
        horizontal: _Weights = None,
        vertical: _Weights = None,
        float: bool = False,
        threads: int | None = None,
        max_seconds: Seconds = ...,
    ) -> Packing:
        """A random tiling: exactly uniform, or in proportion to its weight. Raises `ValueError` if there is none.

        A seed gives an endless series of tilings, the same as the command's, and this is the one with that `number`.
        With weights, or with `float`, which is far quicker round holes, each choice is right to 1e-9.

        >>> board = Region.board(6, 6)
        >>> board.sample(seed=7, number=3) == board.samples(5, seed=7)[3]
        True
        """
        number = whole("number", number, 0, U64 - 1)
        tilings = self._tilings(horizontal, vertical, threads, max_seconds)
        return Packing._of(_native.samples(tilings, _seed(seed), number, number + 1, flag("float", float))[0])

    def samples(
        self,
        numbers: int | range,
        *,
        seed: int | None = None,
        horizontal: _Weights = None,
        vertical: _Weights = None,
        float: bool = False,
        threads: int | None = None,
        max_seconds: Seconds = ...,
    ) -> list[Packing]:
        """The first so many of a seed's tilings, or those with a range of numbers. They share their set-up.

        No work goes into the other numbers, so many machines can each draw a part of one series.

        >>> board = Region.board(6, 6)
        >>> board.samples(range(0, 2), seed=7) + board.samples(range(2, 5), seed=7) == board.samples(5, seed=7)
        True
        """
        ends = series(numbers)
        tilings = self._tilings(horizontal, vertical, threads, max_seconds)
        return [Packing._of(drawn) for drawn in _native.samples(tilings, _seed(seed), *ends, flag("float", float))]

    def picture(self, **style: Unpack[Style]) -> Picture:
        """The cells. `gridproof.Picture` lists the keywords."""
        return Picture(self._draw, prod(self.shape), GRID, style)

    def heat_map(self, probabilities: ArrayLike, **style: Unpack[Style]) -> Picture:
        """A picture of `probabilities()`, or of any such array. `gridproof.Picture` lists the keywords.

        >>> diamond = Region.aztec(10)
        >>> diamond.heat_map(diamond.probabilities(), show="north").render("png")[1:4]
        b'PNG'
        """
        given = np.asarray(probabilities)
        if given.shape != (2, *self.shape):
            raise ValueError(f"probabilities: found the shape {given.shape}, expected {(2, *self.shape)}")
        if given.dtype.kind not in "biufO":
            raise TypeError(f"probabilities: found {given.dtype}, expected real numbers")
        _native.require_memory(16 * given.size)
        chances = given.astype(np.float64, copy=False)
        if chances.size and not -1e-9 <= chances.min() <= chances.max() <= 1 + 1e-9:
            raise ValueError("probabilities: expected numbers from 0 to 1")
        return Picture(partial(self._draw_heat_map, chances.tobytes()), prod(self.shape), (*GRID, "show"), style)

    def _tilings(self, horizontal: object, vertical: object, threads: int | None, seconds: Seconds) -> _native._Tilings:
        flat, upright = _arrays.weights("horizontal", horizontal), _arrays.weights("vertical", vertical)
        return self._inner, flat, upright, limits(threads, seconds)

    def _draw(self, style: _native.Style) -> bytes:
        return self._inner.draw(style)

    def _draw_heat_map(self, chances: bytes, style: _native.Style) -> bytes:
        return self._inner.draw_heat_map(chances, style)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a region holds bits, so its array is a copy")
        return np.asarray(self.mask, dtype)

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Region) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner)

    def __getstate__(self) -> tuple[int, int, bytes]:
        return *self.shape, self._inner.bits()

    def __setstate__(self, state: tuple[int, int, bytes]) -> None:
        self._inner = _native.Region(*state)

    def __repr__(self) -> str:
        return f"<Region: shape={self.shape}, cells={self.cells}>"


class Packing(Drawable):
    """Dominoes on a region, as many as it can hold. Its arrays have the shape of the region's box.

    It prints as rows in which `<>` and `^` over `v` are dominoes, `#` is uncovered and `.` is a gap.

    >>> packing = Region([[1, 1, 1], [0, 1, 0]]).tile()
    >>> packing.dominoes, packing.uncovered
    (1, 2)
    >>> packing.obstruction.astype(int).tolist()
    [[1, 0, 1], [0, 1, 0]]
    """

    __slots__ = ("_inner",)
    _inner: _native.Packing

    def __init__(self) -> None:
        raise TypeError("a Packing comes from a Region's tile() or sample(), or from Packing.read()")

    @classmethod
    def _of(cls, inner: _native.Packing) -> Packing:
        packing = object.__new__(cls)
        packing._inner = inner
        return packing

    @classmethod
    def read(cls, path: str | os.PathLike[str], index: int = 0) -> Packing:
        """Reads and checks one of a file's proofs, as `proof()` and the command write them. They count from 0."""
        return cls._of(_native.Packing.read(Path(path).read_bytes(), whole("index", index, 0, U64 - 1)))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of the box."""
        return self._inner.shape()

    @property
    def region(self) -> Region:
        """The cells, covered or not."""
        return Region(self._inner.squares("cell").reshape(self.shape))

    @property
    def dominoes(self) -> int:
        """The number of dominoes."""
        return self._inner.counts()[0]

    @property
    def uncovered(self) -> int:
        """The number of cells left uncovered, which is 0 in a tiling."""
        return self._inner.counts()[1]

    @property
    def horizontal(self) -> NDArray[np.bool_]:
        """True at the left cell of each horizontal domino."""
        return self._inner.squares("left").reshape(self.shape)

    @property
    def vertical(self) -> NDArray[np.bool_]:
        """True at the upper cell of each vertical domino."""
        return self._inner.squares("top").reshape(self.shape)

    @property
    def obstruction(self) -> NDArray[np.bool_]:
        """Why no packing does better: these cells don't touch, and outnumber their neighbours by `uncovered`."""
        return self._inner.squares("obstruction").reshape(self.shape)

    def proof(self) -> str:
        """The packing and its obstruction as JSON, which `gridproof.verify` checks."""
        return self._inner.proof().decode()

    def heights(self) -> np.ma.MaskedArray[Any, np.dtype[np.int32]]:
        """The height function on the (rows + 1, columns + 1) corners, masked where a corner touches no cell.

        The box's top left square is dark. A step along a cell's side with a dark square on its left adds 1, or -3
        if it crosses a domino. Raises `ValueError` for an uncovered cell, or a hole with more of one colour.

        >>> Region.board(2, 1).tile().heights().tolist()
        [[0, -1, 0], [1, 2, 1]]
        """
        rows, columns = self.shape
        values = self._inner.heights().reshape(rows + 1, columns + 1)
        is_outside = values == -(2**31)
        values[is_outside] = 0
        return np.ma.MaskedArray(values, is_outside)

    def picture(self, **style: Unpack[Style]) -> Picture:
        """The dominoes, and any obstruction beside them. `gridproof.Picture` lists the keywords."""
        return Picture(self._draw, prod(self.shape), (*GRID, "eight_colours"), style)

    def height_map(self, **style: Unpack[Style]) -> Picture:
        """A picture of `heights()`, with contours. `gridproof.Picture` lists the keywords."""
        return Picture(self._draw_heights, prod(self.shape), GRID, style)

    def _draw(self, style: _native.Style) -> bytes:
        return self._inner.draw(style)

    def _draw_heights(self, style: _native.Style) -> bytes:
        return self._inner.draw_heights(style)

    def __eq__(self, other: object) -> bool:
        return self.__getstate__() == other.__getstate__() if isinstance(other, Packing) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __getstate__(self) -> tuple[int, int, bytes]:
        return *self.shape, self._inner.proof()

    def __setstate__(self, state: tuple[int, int, bytes]) -> None:
        rows, columns, proof = state
        # A proof with no rows doesn't say how wide they are.
        self._inner = (
            _native.Packing.read(proof, 0) if rows else _native.Region.board(columns, 0).tile(limits(None, None))
        )

    def __str__(self) -> str:
        return self._inner.text().decode().removesuffix("\n")

    def __repr__(self) -> str:
        return f"<Packing: shape={self.shape}, dominoes={self.dominoes}, uncovered={self.uncovered}>"


def _seed(seed: int | None) -> int | None:
    return optional_whole("seed", seed, 0, U64)
