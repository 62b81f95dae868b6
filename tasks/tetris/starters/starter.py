"""Mini Tetris. Test it with: gridproof judge tetris FILE.py

The judge imports this file, and calls these four functions.
"""

position = 0  # 0 to 2: the leftmost column of the rotated figure
rotation = 0  # 0 to 3 quarter turns counter-clockwise


def init(n: int) -> None:
    # TODO: start with an empty well. There will be n figures.
    pass


def new_figure(figure_type: int) -> None:
    global position, rotation
    # TODO: choose a move for this figure, of type 1, 2 or 3.
    position = 0
    rotation = 0


def get_position() -> int:
    return position


def get_rotation() -> int:
    return rotation
