import sys

words = sys.stdin.read().split()
n, x1, x2, y1, y2 = map(int, words[:1] + words[3:])
heading, right = words[1], words[2] == "PRAWO"
east = heading in ("ZACHOD", "POLUDNIE" if right else "POLNOC")
north = heading in ("POLUDNIE", "WSCHOD" if right else "ZACHOD")


def value(along, across):
    ring = min(along, across, n - 1 - along, n - 1 - across)
    d = along + across - 2 * ring
    return 4 * ring * (n - ring) + 1 + (d if across <= along else 4 * (n - 1 - 2 * ring) - d)


dxs = [n - x if east else x - 1 for x in range(x1, x2 + 1)]
for y in range(y2, y1 - 1, -1):
    dys = [n - y if north else y - 1] * len(dxs)
    print(" ".join(map(str, map(value, dys, dxs) if heading[0] == "P" else map(value, dxs, dys))))
