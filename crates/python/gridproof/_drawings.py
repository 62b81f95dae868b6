"""Pieces, wells and fields, as the text that the extension reads."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from numpy.typing import ArrayLike

from gridproof import _arrays, _native
from gridproof._arguments import U32, whole, wrong_type

Drawing: TypeAlias = str | os.PathLike[str] | ArrayLike
Pieces: TypeAlias = str | os.PathLike[str] | Iterable[str | ArrayLike]


@dataclass(frozen=True)
class Supply:
    """A piece that is given as a 2-D array-like, with exactly so many `copies`, or a `range` of them."""

    shape: ArrayLike
    copies: int | range

    def _text(self) -> str:
        if not isinstance(self.copies, range):
            return str(whole("copies", self.copies, 0, U32))
        if self.copies.step != 1 or not self.copies:
            raise ValueError(f"copies: found {self.copies}, expected a range that is not empty, with a step of 1")
        return f"{whole('copies', self.copies[0], 0, U32)}..{whole('copies', self.copies[-1], 0, U32)}"


def drawing(name: str, value: Drawing) -> str:
    if isinstance(value, os.PathLike):
        return _native.read_text(Path(value).read_bytes())
    return value if isinstance(value, str) else _arrays.drawing(name, value)


def piece_list(
    pieces: Pieces | Iterable[str | ArrayLike | Supply], has_supplies: bool = False
) -> dict[str, str | None]:
    """The parameters `pieces` and `pieces_file`."""
    if isinstance(pieces, os.PathLike):
        return {"pieces_file": drawing("pieces", pieces)}
    # A dict would give its names alone, and lose its numbers.
    if not isinstance(pieces, Iterable) or isinstance(pieces, dict):
        raise wrong_type("pieces", pieces, "names, or a list of names and arrays")
    names, drawings = [], []
    for number, piece in enumerate([pieces] if isinstance(pieces, str) else pieces, 1):
        if isinstance(piece, str):
            names.append(piece)
            continue
        shape, supply = (piece.shape, piece._text()) if has_supplies and isinstance(piece, Supply) else (piece, "")
        if "#" not in (drawn := _arrays.drawing("piece", shape)):
            raise ValueError(f"pieces: found no cell in piece {number}")
        drawings.append(f"P{number}:{supply}\n{drawn}")
    return {"pieces": ",".join(names), "pieces_file": "\n\n".join(drawings) or None}
