"""What regions and packings are on both lattices."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import prod
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridproof import _arrays, _native, _numbers
from gridproof._arguments import (
    U32,
    U64,
    Seconds,
    choice,
    flag,
    limits,
    optional_whole,
    pair,
    series,
    whole,
    wrong_type,
)
from gridproof._pictures import GRID, Drawable, Picture, Style

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Weights: TypeAlias = ArrayLike | Fraction | Decimal | Sequence[Any] | None
Given: TypeAlias = Iterable[tuple[int, int, str]]
P = TypeVar("P", bound="BasePacking")


def _corners(shape: tuple[int, int], is_triangular: bool) -> tuple[int, int]:
    return shape[0] + 1, shape[1] + 1 + is_triangular


class BasePacking(Drawable):
    __slots__ = ("_inner",)
    _inner: _native.Packing
    _IS_TRIANGULAR: ClassVar[bool]

    def __init__(self) -> None:
        raise TypeError("a Packing comes from a Region's tile() or sample(), or from Packing.read()")

    @classmethod
    def _of(cls, inner: _native.Packing) -> Self:
        packing = object.__new__(cls)
        packing._inner = inner
        return packing

    @classmethod
    def read(cls, path: str | os.PathLike[str], index: int = 0) -> Self:
        """Reads and checks one of a file's proofs, as `proof()` and the command write them. They count from 0."""
        index = whole("index", index, 0, U64 - 1)
        return cls._of(_native.Packing.read(Path(path).read_bytes(), index, cls._IS_TRIANGULAR))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of the box."""
        return self._inner.shape()

    @property
    def uncovered(self) -> int:
        """The number of cells left uncovered, which is 0 in a tiling."""
        return self._inner.counts()[1]

    @property
    def obstruction(self) -> NDArray[np.bool_]:
        """Why no packing does better: these cells don't touch, and outnumber their neighbours by `uncovered`."""
        return self._marked("obstruction")

    @property
    def seed(self) -> int | None:
        """A sample's seed, which gives it again together with its `number`."""
        return None if (origin := self._inner.origin()) is None else origin[0]

    @property
    def number(self) -> int | None:
        """A sample's place in its seed's series, from 0."""
        return None if (origin := self._inner.origin()) is None else origin[1]

    def proof(self) -> str:
        """The packing and its obstruction as JSON, which `gridproof.verify` checks."""
        return self._inner.proof().decode()

    def heights(self) -> np.ma.MaskedArray[Any, np.dtype[np.int32]]:
        """The height function on the corners, masked where there is no cell's corner.

        The box's top left square is dark. A step along a cell's side with a dark square on its left adds 1, or -3
        if it crosses a domino. With a ^ on its left it adds 1, or -2 if it crosses a lozenge. Squares have
        (rows + 1, columns + 1) corners. Triangles have (rows + 1, columns + 2), of which every other is masked.
        Raises `ValueError` for an uncovered cell, or a hole with more of one colour.

        >>> from gridproof.domino import Region
        >>> Region.board(2, 1).tile().heights().tolist()
        [[0, -1, 0], [1, 2, 1]]
        """
        values = self._inner.heights().reshape(_corners(self.shape, self._IS_TRIANGULAR))
        is_outside = values == -(2**31)
        values[is_outside] = 0
        return np.ma.MaskedArray(values, is_outside)

    def picture(self, **style: Unpack[Style]) -> Picture:
        """The pieces, and any obstruction beside them. `gridproof.Picture` lists the keywords."""
        return Picture(self._draw, prod(self.shape), GRID if self._IS_TRIANGULAR else (*GRID, "eight_colours"), style)

    def height_map(self, **style: Unpack[Style]) -> Picture:
        """A picture of `heights()`, with contours. `gridproof.Picture` lists the keywords."""
        return Picture(self._draw_heights, prod(self.shape), (*GRID, "range"), style)

    def _marked(self, kind: str) -> NDArray[np.bool_]:
        return self._inner.squares(kind).reshape(self.shape)

    def _draw(self, style: _native.Style) -> bytes:
        return self._inner.draw(style)

    def _draw_heights(self, style: _native.Style) -> bytes:
        return self._inner.draw_heights(style)

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, BasePacking) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner.text())

    def __getstate__(self) -> tuple[int, int, bytes]:
        return *self.shape, self._inner.proof()

    def __setstate__(self, state: tuple[int, int, bytes]) -> None:
        rows, columns, proof = state
        if rows:
            self._inner = _native.Packing.read(proof, 0, self._IS_TRIANGULAR)
        else:  # A proof with no rows doesn't say how wide they are.
            region = _native.Region(0, columns, b"", self._IS_TRIANGULAR or None)
            self._inner = _native.tile(region, limits(None, None))

    def __str__(self) -> str:
        return self._inner.text().decode().removesuffix("\n")


class BaseRegion(Drawable, Generic[P]):
    __slots__ = ("_inner",)
    _inner: _native.Region
    _WAYS: ClassVar[tuple[str, ...]]
    _packing: type[P]

    @classmethod
    def _of(cls, inner: _native.Region) -> Self:
        region = object.__new__(cls)
        region._inner = inner
        return region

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

    def without(self, *cells: tuple[int, int]) -> Self:
        """The region less these cells, each a (row, column)."""
        return self._of(self._inner.without([pair("cell", cell) for cell in cells]))

    def tile(self, *, max_seconds: float | None = None) -> P:
        """A largest packing, which is a tiling if there is one."""
        return self._packing._of(_native.tile(self._inner, limits(None, max_seconds)))

    def count(
        self,
        *,
        q: Weights = None,
        modulo: int | None = None,
        log: bool = False,
        threads: int | None = None,
        max_seconds: Seconds = ...,
        **weights: Weights,
    ) -> int | Fraction | float:
        """The number of tilings, or the sum of their weights.

        Its residue `modulo` a number is far quicker. So is its natural `log`, which is right to 9 digits, and is
        -inf if there is no tiling.

        >>> from gridproof.domino import Region
        >>> Region.board(2, 2).count(vertical=0.5)
        Fraction(5, 4)
        >>> Region.board(8, 8).count(modulo=1000), round(Region.board(8, 8).count(log=True), 6)
        (816, 16.379599)
        """
        tilings = self._tilings(weights, q, threads, max_seconds)
        total = _native.count(tilings, optional_whole("modulo", modulo, 0, U64), flag("log", log))
        return _numbers.number(total) if isinstance(total, tuple) else total

    def count_proof(self, *, threads: int | None = None, max_seconds: Seconds = ..., **weights: Weights) -> str:
        """The region, the weights and the count as JSON, which `gridproof.verify` checks."""
        return _native.count_proof(self._tilings(weights, None, threads, max_seconds)).decode()

    def probabilities(
        self,
        *,
        q: Weights = None,
        given: Given = (),
        exact: bool = False,
        threads: int | None = None,
        max_seconds: Seconds = ...,
        **weights: Weights,
    ) -> NDArray[Any]:
        """Each piece's chance of being in a random tiling, as an array of shape (ways, rows, columns).

        The ways are horizontal and vertical, or left, right and below, and their tables are indexed like the
        weights. The entries are floats that are right to 1e-9, or with `exact`, Fractions. `given` keeps only the
        tilings that have some pieces, each a (row, column, way). Raises `ValueError` if there is no tiling.

        >>> from gridproof.domino import Region
        >>> Region.board(2, 2).probabilities(vertical=2).round(6).tolist()
        [[[0.2, 0.0], [0.2, 0.0]], [[0.8, 0.8], [0.0, 0.0]]]
        >>> Region.board(3, 2).probabilities(given=[(0, 0, "vertical")], exact=True)[1, 0, 2]
        Fraction(1, 2)
        """
        tilings, shape = self._tilings(weights, q, threads, max_seconds), (len(self._WAYS), *self.shape)
        entries = _native.probabilities(tilings, flag("exact", exact), _pieces(given))[0]
        if not isinstance(entries, list):
            return entries.reshape(shape)
        chances = np.full(prod(shape), Fraction(0), object)
        for place, digits in entries:
            chances[place] = _numbers.fraction(digits)
        return chances.reshape(shape)

    def chance(
        self,
        given: Given,
        *,
        q: Weights = None,
        exact: bool = False,
        threads: int | None = None,
        max_seconds: Seconds = ...,
        **weights: Weights,
    ) -> float | Fraction:
        """The chance that a random tiling has all these pieces, as `probabilities` takes them.

        >>> from gridproof.domino import Region
        >>> Region.board(8, 8).chance([(3, 3, "horizontal")], exact=True)
        Fraction(373, 1802)
        """
        tilings = self._tilings(weights, q, threads, max_seconds)
        chance = _native.probabilities(tilings, flag("exact", exact), _pieces(given))[1]
        if chance is None:
            raise ValueError("given: found no piece")
        return _numbers.fraction(chance) if isinstance(chance, tuple) else chance

    def mean_heights(
        self, *, q: Weights = None, threads: int | None = None, max_seconds: Seconds = ..., **weights: Weights
    ) -> np.ma.MaskedArray[Any, np.dtype[np.float64]]:
        """The expected value of a random tiling's `heights()`."""
        values = _native.mean_heights(self._tilings(weights, q, threads, max_seconds))
        values = values.reshape(_corners(self.shape, self._packing._IS_TRIANGULAR))
        return np.ma.MaskedArray(values, np.isnan(values))

    def sample(
        self,
        *,
        seed: int | None = None,
        number: int = 0,
        q: Weights = None,
        float: bool = False,
        threads: int | None = None,
        max_seconds: Seconds = ...,
        **weights: Weights,
    ) -> P:
        """A random tiling: exactly uniform, or in proportion to its weight. Raises `ValueError` if there is none.

        A seed gives an endless series of tilings, the same as the command's, and this is the one with that `number`.
        With weights, or with `float`, which is far quicker round holes, each choice is right to 1e-9.

        >>> from gridproof.domino import Region
        >>> board = Region.board(6, 6)
        >>> board.sample(seed=7, number=3) == board.samples(5, seed=7)[3]
        True
        """
        number = whole("number", number, 0, U64 - 1)
        tilings = self._tilings(weights, q, threads, max_seconds)
        return self._packing._of(_native.samples(tilings, _seed(seed), number, number + 1, flag("float", float))[0])

    def samples(
        self,
        numbers: int | range,
        *,
        seed: int | None = None,
        q: Weights = None,
        float: bool = False,
        threads: int | None = None,
        max_seconds: Seconds = ...,
        **weights: Weights,
    ) -> list[P]:
        """The first so many of a seed's tilings, or those with a range of numbers. They share their set-up.

        No work goes into the other numbers, so many machines can each draw a part of one series.

        >>> from gridproof.domino import Region
        >>> board = Region.board(6, 6)
        >>> board.samples(range(0, 2), seed=7) + board.samples(range(2, 5), seed=7) == board.samples(5, seed=7)
        True
        """
        ends, tilings = series(numbers), self._tilings(weights, q, threads, max_seconds)
        drawn = _native.samples(tilings, _seed(seed), *ends, flag("float", float))
        return [self._packing._of(tiling) for tiling in drawn]

    def picture(self, **style: Unpack[Style]) -> Picture:
        """The cells. `gridproof.Picture` lists the keywords."""
        return Picture(self._draw, prod(self.shape), GRID, style)

    def heat_map(self, probabilities: ArrayLike, **style: Unpack[Style]) -> Picture:
        """A picture of `probabilities()`, or of any such array. `gridproof.Picture` lists the keywords."""
        chances = _reals("probabilities", np.asarray(probabilities), (len(self._WAYS), *self.shape))
        if chances.size and not -1e-9 <= chances.min() <= chances.max() <= 1 + 1e-9:
            raise ValueError("probabilities: expected numbers from 0 to 1")
        tables = chances[:-1].sum(0).tobytes() + chances[-1].tobytes()
        return Picture(partial(self._draw_heat_map, tables), prod(self.shape), (*GRID, "show", "range"), style)

    def height_map(self, heights: ArrayLike, **style: Unpack[Style]) -> Picture:
        """A picture of `mean_heights()`, or of any such array. `gridproof.Picture` lists the keywords."""
        values = _reals("heights", np.asarray(heights), _corners(self.shape, self._packing._IS_TRIANGULAR))
        values = np.where(np.ma.getmaskarray(np.ma.asarray(heights)), np.nan, values)
        if (abs(values) > 1e9).any():
            raise ValueError("heights: expected numbers within ±1e9")
        return Picture(partial(self._draw_heights, values.tobytes()), prod(self.shape), (*GRID, "range"), style)

    def _tilings(
        self, weights: dict[str, Weights], q: Weights, threads: int | None, seconds: Seconds
    ) -> _native._Tilings:
        for name in weights:
            if name not in self._WAYS:
                raise TypeError(f"found the keyword {name!r}, but the weights are {', '.join(self._WAYS)}")
        tables = [_arrays.weights(way, weights.get(way)) for way in self._WAYS] if weights else []
        return self._inner, tables, _arrays.weights("q", q), limits(threads, seconds)

    def _draw(self, style: _native.Style) -> bytes:
        return self._inner.draw(style)

    def _draw_heat_map(self, chances: bytes, style: _native.Style) -> bytes:
        return self._inner.draw_heat_map(chances, style)

    def _draw_heights(self, heights: bytes, style: _native.Style) -> bytes:
        return self._inner.draw_heights(heights, style)

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, BaseRegion) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner)

    def __getstate__(self) -> tuple[int, int, bytes, bool | None]:
        return *self.shape, self._inner.bits(), self._inner.first_points_up() if self._packing._IS_TRIANGULAR else None

    def __setstate__(self, state: tuple[int, int, bytes, bool | None]) -> None:
        self._inner = _native.Region(*state)

    def __repr__(self) -> str:
        return f"<Region: shape={self.shape}, cells={self.cells}>"


def _seed(seed: int | None) -> int | None:
    return optional_whole("seed", seed, 0, U64)


def _pieces(given: Given) -> str:
    if not isinstance(given, Iterable):
        raise wrong_type("given", given, "a list of (row, column, way)")
    pieces = []
    for piece in given:
        if not isinstance(piece, tuple | list) or len(piece) != 3:
            raise wrong_type("given", piece, "a (row, column, way) for each piece")
        pieces.append([*pair("given", piece[:2], 0, U32), choice("given", piece[2])])
    return json.dumps(pieces) if pieces else ""


def _reals(name: str, array: NDArray[Any], shape: tuple[int, ...]) -> NDArray[np.float64]:
    if array.shape != shape:
        raise ValueError(f"{name}: found the shape {array.shape}, expected {shape}")
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{name}: found {array.dtype}, expected real numbers")
    _native.require_memory(24 * array.size)
    return array.astype(np.float64, copy=False)
