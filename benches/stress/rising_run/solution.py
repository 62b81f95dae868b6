"""How many rising runs an array splits into. The fault takes equal neighbours for a rise."""

FAULT = 1
n, a = int(input()), list(map(int, input().split()))
print(1 + sum(a[i] + FAULT <= a[i - 1] for i in range(1, n)))
