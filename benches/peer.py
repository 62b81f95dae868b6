"""Makes benchmark regions, and times the peers on them. The Rust benchmarks call this.

usage: peer.py families|hard|cut|thin|growth FOLDER SIDE SEED   writes PBM files; prints each one's name and cells
       peer.py igraph|flint|splu FILE                           prints a size or a count, and the seconds
       peer.py xcover FILE                                      the same, for the options of an exact cover in JSON
"""

import json
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np

from baselines.regions import Mask, cut_balanced, cut_dominoes, families, flint_count, igraph_matching, write_pbm
from growth_shapes import growth_shapes
from hard_shapes import hard_shapes
from sparse_lu import splu_factors


def read_pbm(path: Path) -> Mask:
    _, size, bits = path.read_bytes().split(b"\n", 2)
    width, height = map(int, size.split())
    return np.unpackbits(np.frombuffer(bits, np.uint8).reshape(height, -1), axis=1)[:, :width].astype(bool)


def cut_square(side: int, seed: int) -> dict[str, Mask]:
    mask = cut_balanced(np.ones((side, side), bool), 0.01, np.random.default_rng(seed))
    return {"plain": mask, "dominoes": cut_dominoes(side, 0.01, np.random.default_rng(seed))}


def thin_shapes(_side: int, _seed: int) -> dict[str, Mask]:
    border, corners, strip = np.ones((7000, 7000), bool), np.zeros((20000, 20000), bool), np.ones((100000, 4), bool)
    border[1:-1, 1:-1] = False
    corners[:2, :2] = corners[-2:, -2:] = True
    strip[4::8, 1] = strip[5::8, 1] = False
    from_edge = np.minimum(np.arange(3160), np.arange(3160)[::-1])
    return {
        "border": border,
        "corners": corners,
        "strip": strip,
        "rings": np.minimum.outer(from_edge, from_edge) % 2 == 0,
    }


def xcover_count(path: Path) -> tuple[int, float]:
    """The time leaves out its compilation, which takes longer than the search."""
    import xcover

    warnings.simplefilter("ignore")
    list(xcover.covers([[1], [2]]))
    options, start = [[tuple(item) for item in option] for option in json.loads(path.read_text())], time.perf_counter()
    return sum(1 for _ in xcover.covers(options)), time.perf_counter() - start


def main(command: str, path: str, *numbers: str) -> None:
    peers = {"igraph": igraph_matching, "flint": flint_count, "splu": splu_factors}
    if command == "xcover":
        print(*xcover_count(Path(path)))
        return
    if command in peers:
        print(*peers[command](read_pbm(Path(path))))
        return
    side, seed = map(int, numbers)
    Path(path).mkdir(parents=True, exist_ok=True)
    makers: dict[str, Callable[[int, int], dict[str, Mask]]] = {
        "families": families,
        "hard": hard_shapes,
        "cut": cut_square,
        "thin": thin_shapes,
        "growth": growth_shapes,
    }
    for name, mask in makers[command](side, seed).items():
        write_pbm(Path(path, name + ".pbm"), mask)
        print(name, mask.sum())


if __name__ == "__main__":
    main(*sys.argv[1:])
