import random

n = random.randint(2, 400)
a = [random.randint(1, 300) for _ in range(n)]
print(n, sum(random.sample(a, 2)))
print(*a)
