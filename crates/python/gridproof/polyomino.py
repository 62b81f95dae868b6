"""Any pieces on any region: a tiling or the reason that there is none, counts, lists and uniform samples.

A region is a `domino.Region`, or a mask for one. Rows and columns count from 0 at the top left.

`pieces` is names such as "L3", "tetromino", "pentomino:1" or "T:15,O:0..1"; or a list of names, 2-D array-likes and
`Supply`s; or the `Path` of a file of drawings. Pieces turn and flip, or with `one_sided` only turn.

The cost is exponential in the region's width. A job raises `Timeout` after `max_seconds`, and `MemoryError` at
`max_memory`. That is in MiB, and is by default half of what is free, up to 4096. `threads` changes no answer.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import cached_property, partial
from math import prod
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridproof import _native
from gridproof._arguments import U64, flag, limits, optional_whole, series, whole
from gridproof._drawings import Pieces, Supply, piece_list
from gridproof._pictures import GRID, Drawable, Picture, Style
from gridproof.domino import Region

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Answer", "Supply", "Tile", "count", "sample", "samples", "tile", "tilings"]

_Pieces: TypeAlias = Pieces | Iterable[str | ArrayLike | Supply]
_Pair: TypeAlias = tuple[int, int]


class _Puzzle:
    def __init__(self, region: Region, pieces: str) -> None:
        self.region, self.pieces, self.inner = region, pieces, _native.Puzzle(region._inner, pieces)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Puzzle, (self.region, self.pieces)


def _puzzle(region: Region | ArrayLike, pieces: _Pieces, one_sided: bool) -> _Puzzle:
    listed = {**piece_list(pieces, has_supplies=True), "one_sided": flag("one_sided", one_sided)}
    return _Puzzle(region if isinstance(region, Region) else Region(region), json.dumps(listed))


class Tile(NamedTuple):
    """A piece's name, and the cells (row, column) that this copy covers."""

    piece: str
    cells: list[_Pair]


class Answer(Drawable):
    """A tiling, or the reason that there is none. It prints as the command's text."""

    _puzzle: _Puzzle
    _inner: _native.Answer
    seed: int | None
    """A sample's seed."""
    number: int | None
    """A sample's number in its seed's series."""

    def __init__(self) -> None:
        raise TypeError("an Answer comes from tile(), tilings() or sample()")

    @classmethod
    def _of(cls, puzzle: _Puzzle, inner: _native.Answer, seed: int | None = None, number: int | None = None) -> Answer:
        answer = object.__new__(cls)
        answer._puzzle, answer._inner, answer.seed, answer.number = puzzle, inner, seed, number
        return answer

    @property
    def region(self) -> Region:
        """The cells that it is about."""
        return self._puzzle.region

    @property
    def kind(self) -> Literal["tiling", "colouring", "cases"]:
        """What it holds: a tiling, a colouring that forbids one, or a search in which every case fails."""
        kind: Literal["tiling", "colouring", "cases"] = self._parsed["kind"]
        return kind

    @property
    def reason(self) -> str | None:
        """Why there is no tiling, in the picture's words. None for a tiling."""
        return self._inner.reason()

    @property
    def tiles(self) -> list[Tile] | None:
        """A tiling's pieces, in the reading order of their first cells."""
        pieces, tiles = self._parsed["pieces"], self._tiles()
        return None if tiles is None else [Tile(pieces[piece]["name"], cells) for piece, cells in tiles]

    @property
    def labels(self) -> NDArray[np.int32] | None:
        """For a tiling, each cell's index in `tiles`, and -1 for a gap."""
        if (tiles := self._tiles()) is None:
            return None
        labels = np.full(self.region.shape, -1, np.int32)
        for label, (_, cells) in enumerate(tiles):
            labels[tuple(zip(*cells, strict=True))] = label
        return labels

    @property
    def colouring(self) -> NDArray[np.int64] | None:
        """For a colouring, each cell's number, and 0 for a gap."""
        rows = self._parsed.get("colouring")
        numbers = [number or 0 for row in rows or () for number in row]
        return None if rows is None else np.array(numbers, np.int64).reshape(self.region.shape)

    @property
    def piece_numbers(self) -> list[tuple[str, int]] | None:
        """For a colouring, each piece's name and number."""
        numbers, names = self._parsed.get("piece_numbers"), [piece["name"] for piece in self._parsed["pieces"]]
        return None if numbers is None else list(zip(names, numbers, strict=True))

    @property
    def modulus(self) -> int | None:
        """A colouring's modulus, if it has one."""
        return self._parsed.get("modulus")

    def proof(self) -> str:
        """The answer as JSON, which `gridproof.verify` checks."""
        return self._inner.proof(
            None if self.seed is None or self.number is None else (self.seed, self.number)
        ).decode()

    def picture(self, **style: Unpack[Style]) -> Picture:
        """`gridproof.Picture` lists the keywords."""
        return Picture(partial(Answer._draw, self), prod(self.region.shape), GRID, style)

    def _draw(self, style: _native.Style) -> bytes:
        return self._inner.draw(style)

    @cached_property
    def _parsed(self) -> dict[str, Any]:
        parsed: dict[str, Any] = json.loads(self._inner.proof(None))
        return parsed

    def _tiles(self) -> list[tuple[int, list[_Pair]]] | None:
        if self.kind != "tiling":
            return None
        return [(tile["piece"], [(r - 1, c - 1) for r, c in tile["cells"]]) for tile in self._parsed["tiling"]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and self._inner.proof(None) == other._inner.proof(None)

    def __hash__(self) -> int:
        return hash(self._inner.proof(None))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._puzzle, self._tiles(), self.seed, self.number)

    def __str__(self) -> str:
        return self._inner.text().decode().removesuffix("\n")

    def __repr__(self) -> str:
        return f"Answer(kind={self.kind!r})"


def _restored(puzzle: _Puzzle, tiles: list[tuple[int, list[_Pair]]] | None, *sample: int | None) -> Answer:
    # A puzzle always gets the same reason, so that is found again.
    inner = puzzle.inner.tile(limits(None, None)) if tiles is None else puzzle.inner.tiling(tiles)
    return Answer._of(puzzle, inner, *sample)


def tile(
    region: Region | ArrayLike,
    pieces: _Pieces,
    *,
    one_sided: bool = False,
    threads: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
) -> Answer:
    """A tiling, or else a colouring that forbids one, or else a search that shows there is none.

    >>> print(tile(Region.board(3, 2), "L3"))
    Tiled with 2 pieces.
    AAB
    ABB
    >>> tile(Region.board(10, 10), "T").kind
    'colouring'
    """
    puzzle = _puzzle(region, pieces, one_sided)
    return Answer._of(puzzle, puzzle.inner.tile(limits(threads, max_seconds, max_memory)))


def count(
    region: Region | ArrayLike,
    pieces: _Pieces,
    *,
    one_sided: bool = False,
    up_to_symmetry: bool = False,
    modulo: int | None = None,
    threads: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
) -> int:
    """The number of tilings. With `up_to_symmetry`, those that a turn or flip of the region maps to each other are one.

    >>> count(Region.board(10, 6), "pentomino:1", up_to_symmetry=True)
    2339
    """
    asked = flag("up_to_symmetry", up_to_symmetry), optional_whole("modulo", modulo, 0, U64)
    digits = _puzzle(region, pieces, one_sided).inner.count(*asked, limits(threads, max_seconds, max_memory))
    return int.from_bytes(digits, "little")


def tilings(
    region: Region | ArrayLike,
    pieces: _Pieces,
    *,
    one_sided: bool = False,
    up_to_symmetry: bool = False,
    limit: int | None = None,
    threads: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
) -> list[Answer]:
    """Every tiling, or the first `limit` of them, in the order of the command's `list`.

    >>> len(tilings(Region.board(20, 3), "pentomino:1", up_to_symmetry=True))
    2
    """
    puzzle = _puzzle(region, pieces, one_sided)
    asked = flag("up_to_symmetry", up_to_symmetry), optional_whole("limit", limit, 1, U64)
    return [Answer._of(puzzle, it) for it in puzzle.inner.tilings(*asked, limits(threads, max_seconds, max_memory))]


def samples(
    region: Region | ArrayLike,
    pieces: _Pieces,
    numbers: int | range,
    *,
    seed: int | None = None,
    one_sided: bool = False,
    threads: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
) -> list[Answer]:
    """The first so many of a seed's exactly uniform tilings, or those with a range of numbers. They share one count.

    Raises `ValueError` if there is no tiling.
    """
    puzzle, (start, stop) = _puzzle(region, pieces, one_sided), series(numbers)
    bounds = limits(threads, max_seconds, max_memory)
    seed, drawn = puzzle.inner.samples(optional_whole("seed", seed, 0, U64), start, stop, bounds)
    if len(drawn) < stop - start:
        raise ValueError("the region has no tiling; tile() shows why")
    return [Answer._of(puzzle, inner, seed, number) for number, inner in enumerate(drawn, start)]


def sample(
    region: Region | ArrayLike,
    pieces: _Pieces,
    *,
    seed: int | None = None,
    number: int = 0,
    one_sided: bool = False,
    threads: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
) -> Answer:
    """The one of the `samples` that has this `number`.

    >>> board = Region.board(6, 6)
    >>> sample(board, "L3", seed=7, number=3) == samples(board, "L3", 5, seed=7)[3]
    True
    """
    number = whole("number", number, 0, U64 - 1)
    bounds: dict[str, Any] = {"threads": threads, "max_seconds": max_seconds, "max_memory": max_memory}
    return samples(region, pieces, range(number, number + 1), seed=seed, one_sided=one_sided, **bounds)[0]
