"""Regions on which a method's time could grow faster than the job needs. Each has about side² cells."""

import numpy as np

from baselines.regions import Mask, aztec, cut_balanced


def maze(side: int, loops: float, rng: np.random.Generator) -> Mask:
    """Corridors two cells wide along a depth-first tree, with a share of the other walls opened too."""
    rooms = int(side / 8**0.5)
    coarse = np.zeros((2 * rooms - 1, 2 * rooms - 1), bool)
    coarse[0, 0], path = True, [(0, 0)]
    while path:
        row, column = path[-1]
        around = [(row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2)]
        unseen = [(r, c) for r, c in around if 0 <= min(r, c) and max(r, c) < len(coarse) and not coarse[r, c]]
        if unseen:
            r, c = unseen[rng.integers(len(unseen))]
            coarse[r, c] = coarse[(r + row) // 2, (c + column) // 2] = True
            path.append((r, c))
        else:
            path.pop()
    coarse |= (np.indices(coarse.shape).sum(0) % 2 == 1) & (rng.random(coarse.shape) < loops)
    return coarse.repeat(2, 0).repeat(2, 1)


def holed_square(side: int, top: int, left: int) -> Mask:
    mask = np.ones((side, side), bool)
    mask[top : top + 2, left : left + 2] = False
    return mask


def holed_diamond(order: int, rng: np.random.Generator) -> Mask:
    """Four cells are cut from inside the arctic circle."""
    mask = aztec(order)
    middle = mask[order - order // 3 : order + order // 3, order - order // 3 : order + order // 3]
    cut_balanced(middle, 4.5 / middle.size, rng)
    return mask


def block_with_tail(side: int) -> Mask:
    """The tail is two cells wide, and five times as long as the block."""
    mask = np.zeros((side, 6 * side), bool)
    mask[:, :side] = mask[side // 2 : side // 2 + 2] = True
    return mask


def growth_shapes(side: int, seed: int) -> dict[str, Mask]:
    rng = np.random.default_rng(seed)
    half, block, square = side // 4 * 2, round(side * 0.158) * 2, round(side * 0.316) * 2
    return {
        "maze": maze(side, 0, rng),
        "loops": maze(side, 0.1, rng),
        "centred": holed_square(half, half // 2 - 1, half // 2 - 1),
        "off-centre": holed_square(half, half // 3, half // 5),
        "diamond": holed_diamond(round(side * 0.442), rng),
        "tail": block_with_tail(block),
        "holes": cut_balanced(np.ones((square, square), bool), 0.01, rng),
    }
