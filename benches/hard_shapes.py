"""Regions of about side² cells, chosen to make a matching algorithm collapse."""

import numpy as np

from baselines.regions import Mask, aztec, colours, cut_balanced


def corridor(side: int, width: int) -> Mask:
    """One corridor that winds to and fro."""
    side = int(side * (1 + 1 / width) ** 0.5)
    mask = np.ones((side, side), bool)
    mask[width :: width + 1] = False
    mask[width :: 2 * width + 2, -width:] = True
    mask[2 * width + 1 :: 2 * width + 2, :width] = True
    return mask


def comb(side: int, width: int) -> Mask:
    side = int(side * (1 + 1 / width) ** 0.5)
    mask = np.ones((side, side), bool)
    mask[side // 50 :, width :: width + 1] = False
    return mask


def spiral(side: int, width: int) -> Mask:
    side = int(side * (1 + 1 / width) ** 0.5)
    mask = np.ones((side, side), bool)
    for near in range(width, side // 2 - width, width + 1):
        far = side - 1 - near
        mask[near, max(near - width - 1, 0) : far + 1] = False
        mask[near : far + 1, far] = False
        mask[far, near : far + 1] = False
        mask[near + width + 1 : far + 1, near] = False
    return mask


def percolation(side: int, share: float, rng: np.random.Generator) -> Mask:
    side = int(side / share**0.5)
    return rng.random((side, side)) < share


def far_apart(mask: Mask, count: int, rng: np.random.Generator) -> Mask:
    """Cuts dark cells from the first tenth of the region, and light ones from the last."""
    for colour, step in ((0, 1), (1, -1)):
        cells = np.flatnonzero(mask & (colours(mask) == colour))[::step]
        mask.flat[rng.choice(cells[: len(cells) // 10], count, replace=False)] = False
    return mask


def hard_shapes(side: int, seed: int) -> dict[str, Mask]:
    rng = np.random.default_rng(seed)
    return {
        "corridor-1": corridor(side, 1),
        "corridor-2": far_apart(corridor(side, 2), 1, rng),
        "corridor-7": cut_balanced(corridor(side, 7), 0.01, rng),
        "corridor-40": far_apart(corridor(side, 40), 15, rng),
        "comb-1": comb(side, 1),
        "comb-3": cut_balanced(comb(side, 3), 0.001, rng),
        "spiral-1": spiral(side, 1),
        "spiral-3": spiral(side, 3),
        "spiral-20": cut_balanced(spiral(side, 20), 0.01, rng),
        "percolation-0.59": percolation(side, 0.5927, rng),
        "percolation-0.80": percolation(side, 0.8, rng),
        "percolation-0.93": percolation(side, 0.93, rng),
        "far-apart-1": far_apart(np.ones((side, side), bool), 1, rng),
        "far-apart-fits": far_apart(np.ones((side, side), bool), side * 2 // 5, rng),
        "far-apart-jams": far_apart(np.ones((side, side), bool), side * 2, rng),
        "far-apart-aztec": far_apart(aztec(int(side / 2**0.5)), side // 10, rng),
    }
