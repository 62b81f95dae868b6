import random
import sys

rng = random.Random(int(sys.argv[1]))
n = rng.randint(2, 500)
names = list(range(1, n + 1))
rng.shuffle(names)
edges = [(names[rng.randrange(v)], names[v]) for v in range(1, n)]
rng.shuffle(edges)
print(n)
for edge in edges:
    print(*edge)
