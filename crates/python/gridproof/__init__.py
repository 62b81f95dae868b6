"""Exact, fast answers for three games on a grid: number spirals, domino tilings and small Tetris.

>>> from gridproof import domino, verify
>>> board = domino.Region.board(8, 8)
>>> board.count()
12988816
>>> packing = board.without((0, 0), (7, 7)).tile()
>>> packing.dominoes, packing.uncovered
(30, 2)
>>> len(verify(packing.proof()))
1

Bad input raises `ValueError` or `TypeError`, and too large a job raises `MemoryError` or `Timeout`.
Long work lets other threads run, and Ctrl-C stops it.
"""

from gridproof import _native, domino, lozenge, polyomino, spiral, tetris
from gridproof._native import InvalidProof, Timeout
from gridproof._pictures import Picture
from gridproof._proofs import verify

__all__ = ["InvalidProof", "Picture", "Timeout", "domino", "lozenge", "polyomino", "spiral", "tetris", "verify"]
__version__ = _native.VERSION
