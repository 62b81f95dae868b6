"""What the Python package adds to the engine's time. Run it after `pip install .`.

The times are processor time, of all threads, so other work on the machine counts for little. `--wall` uses the clock.
"""

import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridproof.domino import Region

SIDE = 1000
ROUNDS = 9
CLOCK = time.perf_counter if "--wall" in sys.argv else time.process_time


def masks() -> dict[str, NDArray[np.bool_]]:
    rng = np.random.default_rng(1)
    return {
        "a full square": np.ones((SIDE, SIDE), bool),
        "an Aztec diamond": Region.aztec(707).mask,
        "1% holes": rng.random((SIDE, SIDE)) > 0.01,
        "20% holes": rng.random((SIDE, SIDE)) > 0.2,
    }


def layouts(mask: NDArray[np.bool_]) -> dict[str, NDArray[Any]]:
    return {
        "bool": mask,
        "Fortran order": np.asfortranarray(mask),
        "strided": np.repeat(mask, 2, axis=1)[:, ::2],
        "int64": mask.astype(np.int64),
        "float64": mask.astype(np.float64),
    }


def seconds(calls: list[Callable[[], object]]) -> NDArray[np.float64]:
    """Each call's time in each round. They take turns, so that a busy moment hits all alike."""
    timers = [timeit.Timer(call, timer=CLOCK) for call in calls]
    # Another thread's time is booked a few milliseconds late, so a turn must be far longer.
    repeats = [1 + int(0.06 * 3 / timer.timeit(3)) for timer in timers]
    return np.array([[timer.timeit(n) / n for timer, n in zip(timers, repeats, strict=True)] for _ in range(ROUNDS)])


def tile(mask: NDArray[Any]) -> object:
    return Region(mask).tile()


def tiling_row(name: str, mask: NDArray[np.bool_]) -> str:
    times = seconds([Region(mask)._inner.tile_bare, *(partial(tile, array) for array in layouts(mask).values())])
    ratios = np.median(times[:, 1:] / times[:, :1], axis=0)
    return f"| {name} | {np.median(times[:, 0]) * 1e3:.1f} ms | " + " | ".join(f"{r:.2f}" for r in ratios) + " |"


def small_row(name: str, mask: NDArray[np.bool_]) -> str:
    region = Region(mask)
    times = seconds([partial(tile, mask), region.count, partial(region.sample, seed=1), region.probabilities])
    return f"| {name} | " + " | ".join(f"{each * 1e6:.1f} µs" for each in np.median(times, axis=0)) + " |"


def main() -> None:
    print("`Region(array).tile()` on a million cells, as a multiple of the engine's own time:\n")
    print("| region | engine |", " | ".join(layouts(np.ones((1, 1), bool))), "|\n" + "|---" * 7 + "|")
    for name, mask in masks().items():
        print(tiling_row(name, mask))
    print("\n| 8 × 8 | `Region(array).tile()` | `count()` | `sample()` | `probabilities()` |\n" + "|---" * 5 + "|")
    print(small_row("full", np.ones((8, 8), bool)))
    print(small_row("with a hole", Region.board(8, 8).without((3, 3), (3, 4)).mask))


if __name__ == "__main__":
    main()
