"""Szachownica. Test it with: gridproof judge szachownica FILE.py"""

import sys


def solve(n: int, cut: list[int]) -> None:
    """The three cut cells count from 1, row by row."""
    # TODO: print NIE, or a line for each domino, with the numbers of its two cells.


def main() -> None:
    n, *cut = map(int, sys.stdin.read().split())
    solve(n, cut)


if __name__ == "__main__":
    main()
