"""Square spirals: the number in a cell, the cell of a number, and windows.

Columns x run west to east and rows y south to north. Both count from 1, and a range includes both its ends.
"""

from __future__ import annotations

import json
from dataclasses import KW_ONLY, asdict, dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gridproof import _native
from gridproof._arguments import DEFAULTS, U32, choice, flag, pair, whole
from gridproof._pictures import COLOURS, Drawable, Picture, Style

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Spiral"]

# A notebook shows a larger spiral's middle.
_SIDE_SHOWN = 24


@dataclass(frozen=True)
class Spiral(Drawable):
    """A square, numbered by a walker who starts in a corner, steps ahead while it can, and otherwise turns.

    The `side` is below 2**32. `heading` is "north", "east", "south" or "west", and `turn` is "right" or "left".
    `outward` numbers the same path from the centre, as in Ulam's spiral.

    >>> Spiral(5, heading="north", turn="right").window(x=(2, 4), y=(2, 3))
    array([[18, 25, 22],
           [17, 24, 23]], dtype=uint64)
    """

    side: int
    heading: str = DEFAULTS["spiral"]["heading"]
    turn: str = DEFAULTS["spiral"]["turn"]
    _: KW_ONLY
    outward: bool = DEFAULTS["spiral"]["outward"]

    def __post_init__(self) -> None:
        vars(self).update(
            side=whole("side", self.side, 1, U32),
            heading=choice("heading", self.heading),
            turn=choice("turn", self.turn),
            outward=flag("outward", self.outward),
        )
        _ = self._inner  # It checks the names.

    @cached_property
    def _inner(self) -> _native.Spiral:
        return _native.Spiral(json.dumps(asdict(self)))

    def at(self, x: int, y: int) -> int:
        """The number in a cell.

        >>> Spiral(2**32 - 1).at(2**31, 2**31)
        18446744065119617025
        """
        return self._inner.at(whole("x", x, 1, self.side), whole("y", y, 1, self.side))

    def find(self, value: int) -> tuple[int, int]:
        """The cell (x, y) that holds a number.

        >>> Spiral(7, outward=True).find(1)
        (4, 4)
        """
        return self._inner.find(whole("value", value, 1, self.side**2))

    def window(self, x: tuple[int, int] | None = None, y: tuple[int, int] | None = None) -> NDArray[np.uint64]:
        """The numbers in a range of columns and of rows, by default all, with the northernmost row first."""
        x, y = self._ends("x", x), self._ends("y", y)
        return self._inner.window(x, y).reshape(-1, x[1] - x[0] + 1)

    def picture(
        self, x: tuple[int, int] | None = None, y: tuple[int, int] | None = None, **style: Unpack[Style]
    ) -> Picture:
        """A window of up to 20,000 numbers. `gridproof.Picture` lists the keywords."""
        x, y = self._ends("x", x), self._ends("y", y)
        return Picture(partial(self._draw, x, y), (x[1] - x[0] + 1) * (y[1] - y[0] + 1), COLOURS, style)

    def _ends(self, name: str, ends: tuple[int, int] | None) -> tuple[int, int]:
        if isinstance(ends, range):
            raise TypeError(f"{name}: found a range, expected (first, last), which are both included")
        return (1, self.side) if ends is None else pair(name, ends, 1, self.side)

    def _draw(self, x: tuple[int, int], y: tuple[int, int], style: _native.Style) -> bytes:
        return self._inner.draw(x, y, style)

    def _unasked(self) -> Picture:
        margin = max(0, self.side - _SIDE_SHOWN + 1) // 2
        return self.picture(*[(1 + margin, self.side - margin)] * 2)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_inner"}
