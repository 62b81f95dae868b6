import sys

[cases], *rows = [list(map(int, line.split())) for line in sys.stdin]
assert len(rows) == 2 * cases > 0
assert all([len(rows[i + 1])] == rows[i] and 1 <= min(rows[i + 1]) for i in range(0, len(rows), 2))
