import sys

height, width, *rows = sys.stdin.read().split()
assert len(rows) == int(height) > 0 and all(len(row) == int(width) and set(row) <= set(".#") for row in rows)
