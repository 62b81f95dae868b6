"""Klasy. Test it with: gridproof judge klasy FILE.py"""

import sys


def solve(n: int, heading: str, turn: str, x1: int, x2: int, y1: int, y2: int) -> None:
    """The heading is POLNOC, WSCHOD, POLUDNIE or ZACHOD. The turn is PRAWO or LEWO."""
    # TODO: print a line for each row from y2 down to y1, with the numbers in columns x1 to x2.


def main() -> None:
    n, heading, turn, x1, x2, y1, y2 = sys.stdin.read().split()
    solve(int(n), heading, turn, int(x1), int(x2), int(y1), int(y2))


if __name__ == "__main__":
    main()
