import sys
from random import choices, randrange, seed

seed(sys.argv[1])
n = randrange(1, 600)
print(n)
print("".join(choices("abcd", k=n)))
