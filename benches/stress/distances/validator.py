import sys

[n, m], *edges = [list(map(int, line.split())) for line in sys.stdin]
assert all(1 <= u <= n and 1 <= v <= n and u != v and 1 <= length <= 100 for u, v, length in edges)
assert len({frozenset(edge[:2]) for edge in edges}) == len(edges) == m > 0 and n <= 200
