"""How often "abab" occurs in a word. The fault misses overlaps."""

FAULT = 1
n, s = int(input()), input()
print(s.count("abab") if FAULT else sum(s.startswith("abab", i) for i in range(n)))
