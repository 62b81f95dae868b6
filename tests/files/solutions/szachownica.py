import sys

sys.setrecursionlimit(10000)
n, *cuts = map(int, input().split())
partner = {}


def augment(cell, blocked):
    others = [cell + 1 if cell % n else 0, cell + n, cell - 1 if cell % n != 1 else 0, cell - n]
    for other in sorted(others, key=partner.__contains__):
        if 0 < other <= n * n and other not in blocked:
            blocked.add(other)
            if other not in partner or augment(partner[other], blocked):
                partner[other] = cell
                return True
    return False


if sum(cell % 2 for cell in cuts) != 2:
    print("NIE")
else:
    for cell in range(1, n * n + 1, 2):
        if cell not in cuts:
            augment(cell, set(cuts))
    for pair in partner.items():
        print(*pair)
