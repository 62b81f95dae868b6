"""Makes benchmark regions, and times the peers on them. The Rust benchmarks call this.

usage: peer.py families|hard|cut FOLDER SIDE SEED   writes PBM files; prints each one's name and cells
       peer.py igraph|flint FILE                    prints the largest packing's size or the count, and the seconds
"""

import sys
from pathlib import Path

import numpy as np

from baselines.regions import Mask, cut_balanced, families, flint_count, igraph_matching, write_pbm
from hard_shapes import hard_shapes


def read_pbm(path: Path) -> Mask:
    _, size, bits = path.read_bytes().split(b"\n", 2)
    width, height = map(int, size.split())
    return np.unpackbits(np.frombuffer(bits, np.uint8).reshape(height, -1), axis=1)[:, :width].astype(bool)


def cut_square(side: int, seed: int) -> dict[str, Mask]:
    mask = cut_balanced(np.ones((side, side), bool), 0.01, np.random.default_rng(seed))
    return {"plain": mask, "turned": np.rot90(mask)}


def main(command: str, path: str, *numbers: str) -> None:
    if command in ("igraph", "flint"):
        print(*(igraph_matching if command == "igraph" else flint_count)(read_pbm(Path(path))))
        return
    side, seed = map(int, numbers)
    Path(path).mkdir(parents=True, exist_ok=True)
    for name, mask in {"families": families, "hard": hard_shapes, "cut": cut_square}[command](side, seed).items():
        write_pbm(Path(path, name + ".pbm"), mask)
        print(name, mask.sum())


if __name__ == "__main__":
    main(*sys.argv[1:])
