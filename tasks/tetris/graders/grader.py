"""The judge's grader for Python: four functions, or a class `tetris` with four methods. See grader.c."""

import importlib
import os
from typing import Any, Iterator

figures, moves = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)

module: Any = importlib.import_module("solution")
player = module.tetris() if isinstance(getattr(module, "tetris", None), type) else module
deal = getattr(player, "newFigure", None) or player.new_figure
ask_position = getattr(player, "get_position", None) or player.getPosition
ask_rotation = getattr(player, "get_rotation", None) or player.getRotation

numbers: Iterator[int] = (int(word) for line in figures for word in line.split())
n = next(numbers)
player.init(n)
for index, figure in zip(range(n), numbers):  # noqa: B905 (older Pythons lack strict=)
    deal(figure)
    if index % 2:
        rotation, position = ask_rotation(), ask_position()
    else:
        position, rotation = ask_position(), ask_rotation()
    if index % 3 == 2 and (position, rotation) != (ask_position(), ask_rotation()):
        moves.write("changed-when-asked-again ")
    print(position, rotation, file=moves, flush=True)
