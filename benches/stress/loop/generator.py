import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 10)
print(n, *[random.randrange(100) for _ in range(n)])
