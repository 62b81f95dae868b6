"""Small games of Tetris against an adversary who deals the pieces, and perfect clears.

A well or a field is a drawing, the `Path` of one, or a 2-D array-like. Its last row is the bottom one.

A search raises `Timeout` after `max_seconds`, and `MemoryError` at `max_memory`. That is in MiB, and is by default half
of what is free, up to 4096. `threads` changes no answer.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from dataclasses import field as _field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from gridproof import _native
from gridproof._arguments import DEFAULTS, U32, choice, flag, limits, optional_whole, pair, text, whole
from gridproof._drawings import Drawing, Pieces, drawing, piece_list
from gridproof._pictures import COLOURS, Drawable, Picture, Style

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Chance", "Coverage", "Decision", "Move", "Solution", "clear", "cover", "decide"]

_Fields: TypeAlias = tuple[str, list[tuple[str, list[str]]]]
_GAME = DEFAULTS["game"]


@dataclass(frozen=True)
class Decision(Drawable):
    """Who wins a game, from `decide`.

    It keeps none of the search's memory, so the proof and the picture each search again, under the same limits.
    """

    winner: Literal["player", "adversary"]
    loses_on: int | None
    """If the player can't survive: the number of the fatal piece under best play, the first being 1."""
    _game: str = _field(repr=False)
    _limits: tuple[int | None, float | None, int | None] = _field(repr=False, compare=False)

    def proof(self) -> str:
        """The winner's strategy as JSON, which `gridproof.verify` checks."""
        return _native.game_proof(self._game, self._limits).decode()

    def picture(self, **style: Unpack[Style]) -> Picture:
        """A line of best play. `gridproof.Picture` lists the keywords."""
        return _picture(self._best_play, style)

    @cached_property
    def _best_play(self) -> _Fields:
        return _native.best_play(self._game, self._limits)


def decide(
    well: tuple[int, int] = tuple(_GAME["well"]),
    pieces: Pieces | None = None,
    *,
    goal: str = _GAME["goal"],
    deal: str = _GAME["deal"],
    preview: int = _GAME["preview"],
    top_out: str = _GAME["top_out"],
    moves: str = _GAME["moves"],
    hold: bool = _GAME["hold"],
    start: Drawing | None = None,
    threads: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
) -> Decision:
    """Finds who wins. The cost is exponential; at a limit it raises `Timeout` or `MemoryError`, with what is known.

    - `well`: columns and rows
    - `pieces`: names such as "S,Z,T", "mini", "tetromino" or "pentomino"; a list of names and 2-D array-likes;
      or the `Path` of a file of drawings. By default, "mini".
    - `goal`: "survive" for ever, or clear a "line" before losing
    - `deal`: "any" piece, or each once a round from a "bag"
    - `preview`: how many pieces the player sees beyond the current one
    - `top_out`: the height is tested "before-clear" or "after-clear"
    - `moves`: "drop" straight down, also "slide" sideways, or also turn by "srs"
    - `hold`: the player may swap the piece for a held one
    - `start`: the well at the start, by default empty

    >>> decide(well=(4, 3), pieces="mini")
    Decision(winner='adversary', loses_on=9)
    >>> decide(well=(2, 4), pieces=[[[1, 1], [1, 1]]]).winner
    'player'
    """
    rules = {
        "well": pair("well", well),
        **({} if pieces is None else piece_list(pieces)),
        "goal": choice("goal", goal),
        "deal": choice("deal", deal),
        "preview": whole("preview", preview, 0, U32),
        "top_out": choice("top_out", top_out),
        "moves": choice("moves", moves),
        "hold": flag("hold", hold),
        "start": None if start is None else drawing("start", start),
    }
    game, bounds = json.dumps(rules), limits(threads, max_seconds, max_memory)
    return Decision(*_native.decide(game, bounds), game, bounds)


class Solution(NamedTuple):
    """A way to fill the field, and how many queues can build it."""

    fumen: str
    queues: int


class Move(NamedTuple):
    """A piece, whether hold is used first, and its cells (x, y), from 0 at the bottom left of the rows that remain."""

    piece: str
    hold: bool
    cells: list[tuple[int, int]]


@dataclass(frozen=True)
class Chance(Drawable):
    """The queues that can clear a field, from `clear`."""

    cleared: int
    queues: int
    solutions: list[Solution] | None = _field(repr=False, hash=False)
    """If they were asked for: the most useful first."""
    saves: dict[str, int] | None = _field(repr=False, hash=False)
    """If they were asked for: for each piece, the queues with some solution that leaves it unused."""
    minimal: list[Solution] | None = _field(repr=False, hash=False)
    """If it was asked for: a smallest set that serves every queue that can clear, each with the queues that it adds."""
    minimal_fumen: str | None = _field(repr=False)
    """That set, a page for each."""
    moves: list[Move] | None = _field(repr=False, hash=False)
    """If there is one queue, and it can clear the field."""
    fumen: str | None = _field(repr=False)
    """Those moves, a page for each."""
    _failing: list[str] = _field(repr=False, hash=False)
    _fields: _Fields = _field(repr=False, hash=False)

    @cached_property
    def failing(self) -> list[str]:
        """The queues that can't clear the field."""
        _native.require_memory(80 * (self.queues - self.cleared))
        return [queue for run in self._failing for queue in run.split()]

    def picture(self, **style: Unpack[Style]) -> Picture:
        """The minimal set, or else the solutions, the moves or the field. `gridproof.Picture` lists the keywords."""
        return _picture(self._fields, style)


def clear(
    field: Drawing,
    queue: str | Path | None = None,
    *,
    page: int | None = None,
    lines: int | None = None,
    moves: str | None = None,
    kicks: str | Path | None = None,
    hold: bool | None = None,
    solutions: bool = False,
    saves: bool = False,
    minimal: bool = False,
    threads: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
) -> Chance:
    """Finds the queues, each known in full, that can clear so many `lines`, by default 4, and leave the field empty.

    `field` is a fumen, a drawing ten wide, or the `Path` of a file with either. `queue` is a pattern as for
    solution-finder, such as "I,[SZ],*p4". `kicks` is "srs", "jstris", "tetrio", "none" or the `Path` of a table.
    What is left out comes from the fumen's comment, or else is SRS with hold. `page` counts from 1, as in a viewer.

    >>> chance = clear("v115@9gE8DeG8CeH8BeG8CeA8JeAgH", queue="*p4")
    >>> chance.cleared, chance.queues, len(chance.failing)
    (514, 840, 326)
    >>> clear("XXXXXX____", queue="I", lines=1).moves
    [Move(piece='I', hold=False, cells=[(6, 0), (7, 0), (8, 0), (9, 0)])]
    """
    question = {
        "field": drawing("field", field),
        "page": optional_whole("page", page),
        "lines": optional_whole("lines", lines),
        "hold": None if hold is None else flag("hold", hold),
        **_queues(queue, moves, kicks),
    }
    lists = {
        "solutions": flag("solutions", solutions),
        "saves": flag("saves", saves),
        "minimal": flag("minimal", minimal),
    }
    answer = _native.clear(json.dumps(question), json.dumps(lists), limits(threads, max_seconds, max_memory))
    for key in ("solutions", "minimal"):
        answer[key] = answer[key] and [Solution(*solution) for solution in answer[key]]
    answer["saves"] = answer["saves"] and dict(answer["saves"])
    answer["moves"] = answer["moves"] and [Move(*move) for move in answer["moves"]]
    return Chance(**answer)


class Coverage(NamedTuple):
    """All queues, those that can build each setup, and those that can build any or all of them."""

    queues: int
    setups: list[Solution]
    any: int
    all: int


def cover(
    setups: str | Path | Iterable[str | Path],
    queue: str | Path,
    *,
    moves: str | None = None,
    kicks: str | Path | None = None,
    hold: bool = True,
    mirror: bool = False,
    threads: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
) -> Coverage:
    """Counts the queues that can build each setup, which is a fumen with a piece on each page.

    >>> both = cover("v115@vhFRQJUGJKJJvMJTNJGBJ", "*p7", mirror=True)
    >>> both.setups[0].queues, both.any, both.all
    (1680, 2380, 980)
    """
    question = {
        "setups": [_text("setups", setup) for setup in ([setups] if isinstance(setups, str | Path) else setups)],
        "hold": flag("hold", hold),
        "mirror": flag("mirror", mirror),
        **_queues(queue, moves, kicks),
    }
    answer = json.loads(_native.cover(json.dumps(question), limits(threads, max_seconds, max_memory)))
    answer["setups"] = [Solution(**setup) for setup in answer["setups"]]
    return Coverage(**answer)


def _text(name: str, value: str | Path) -> str:
    return _native.read_text(value.read_bytes()) if isinstance(value, Path) else text(name, value)


def _queues(queue: str | Path | None, moves: str | None, kicks: str | Path | None) -> dict[str, str | None]:
    return {
        "queue": None if queue is None else _text("queue", queue),
        "moves": None if moves is None else choice("moves", moves),
        "kicks": None if kicks is None else _text("kicks", kicks),
    }


def _picture(fields: _Fields, style: Style) -> Picture:
    squares = sum(len(row) for _, rows in fields[1] for row in rows)
    return Picture(partial(_draw, fields), squares, COLOURS, style)


def _draw(fields: _Fields, style: _native.Style) -> bytes:
    return _native.draw_fields(fields, style)
