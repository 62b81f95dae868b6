import random
import sys

random.seed(sys.argv[-1])
n = random.randint(2, int(sys.argv[1]))
m = random.randint(1, n)
print(n, m)
for _ in range(m):
    print(*random.sample(range(1, n + 1), 2))
