import sys

[n], a = [list(map(int, line.split())) for line in sys.stdin]
assert n == len(a) >= 1 and all(abs(x) <= 1000 for x in a)
