"""How many components a graph has. The fault joins a vertex, and not its root."""

FAULT = 1
n, m = map(int, input().split())
above = list(range(n + 1))


def root(v: int) -> int:
    return v if above[v] == v else root(above[v])


for _ in range(m):
    u, v = map(int, input().split())
    if root(u) != root(v):
        above[u if FAULT else root(u)] = root(v)
print(sum(above[v] == v for v in range(1, n + 1)))
