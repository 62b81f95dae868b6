"""Records a Python generator's draws from `random`, and replays others in their place.

The two files that it reads and writes are described in ../draws/tape.rs.
"""

from __future__ import annotations

import atexit
import os
import random
import sys

# Importing these would double the time that a run takes.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, FrameType
    from typing import Any

FRAMES = 5
WORD = 1 << 64
FRACTION = 1 << 53
MOST_KEY = 0xFFFFFFF
UNSEEN_FILES = (os.path.join(os.path.dirname(__file__), "gridproof_"), random.__file__)

with open(os.environ["GRIDPROOF_TAPE"]) as tape:
    is_replay, most_draws = map(int, tape.readline().split())
    queues = {int(words[0]): words[2:] for words in map(str.split, tape)}
used: dict[int, int] = {}
trace: list[str] = []
positions: dict[CodeType, list[Any]] = {}
noise = 0
is_muted = False


def position(frame: FrameType) -> int:
    code = frame.f_code
    if not hasattr(code, "co_positions"):
        return hash((code.co_firstlineno, frame.f_lasti))
    # The instruction that makes a call changes as the interpreter warms up. Its place in the source doesn't.
    if code not in positions:
        positions[code] = [hash(tuple(part or 0 for part in place)) for place in code.co_positions()]
    return positions[code][frame.f_lasti // 2]


def call_site() -> int:
    frame: FrameType | None = sys._getframe(2)
    places: list[int] = []
    while frame and len(places) < FRAMES:
        if not frame.f_code.co_filename.startswith(UNSEEN_FILES):
            places.append(position(frame))
        frame = frame.f_back
    return hash(tuple(places)) % (1 << 48) | 1


def next_of(site: int, most: int) -> int:
    """Past its end, a queue gives 0 and then ever wider numbers, so that a loop that rejects some comes to an end."""
    global noise
    queue, at = queues.get(site, []), used.get(site, 0)
    used[site] = at + 1
    if at < len(queue):
        return min(int(queue[at]), most)
    noise = (noise * 6364136223846793005 + 1442695040888963407) % WORD
    return (noise ^ noise >> 32) % (1 << min(at - len(queue), 64)) % (most + 1)


def draw(value: int, most: int) -> int:
    """Takes what was really drawn, from 0 to `most`, and returns what the generator is to see."""
    if most >= WORD:
        shifts = reversed(range(0, most.bit_length(), 64))
        return min(most, sum(draw((value >> shift) % WORD, min(most >> shift, WORD - 1)) << shift for shift in shifts))
    if len(trace) >= most_draws:
        os._exit(1)
    site = call_site()
    value = next_of(site, most) if is_replay else value
    trace.append(f"{site} {most} 0 {value}\n")
    return value


def hook(replacement: Callable[..., Any]) -> None:
    """Replaces the method of the same name. The replacement gets the real one, whose inner draws don't count."""
    name = replacement.__name__
    real = getattr(random.Random, name)

    def method(self: random.Random, *arguments: Any, **options: Any) -> Any:
        def muted(*arguments: Any, **options: Any) -> Any:
            global is_muted
            is_muted = True
            try:
                return real(self, *arguments, **options)
            finally:
                is_muted = False

        return real(self, *arguments, **options) if is_muted else replacement(muted, *arguments, **options)

    setattr(random.Random, name, method)
    if hasattr(random, name):
        setattr(random, name, getattr(random._inst, name))


def _randbelow(real: Callable[..., int], n: int) -> int:
    return draw(real(n), max(n - 1, 0))


def getrandbits(real: Callable[..., int], k: int) -> int:
    return draw(real(k), (1 << k) - 1)


def fraction(real: Callable[..., float]) -> float:
    return draw(int(real() * FRACTION), FRACTION - 1) / FRACTION


def redrawn(order: list[int]) -> list[int]:
    """A shuffle is drawn as a sorting key for each element, so that one can go and leave the rest in order."""
    keys = [draw(key, MOST_KEY) for key in sorted(range(len(order)), key=order.__getitem__)]
    return sorted(range(len(order)), key=keys.__getitem__)


def shuffle(real: Callable[..., None], x: Any, *rest: Any) -> None:
    order, before = list(range(len(x))), list(x)
    real(order, *rest)
    for place, source in enumerate(redrawn(order)):
        x[place] = before[source]


def sample(real: Callable[..., list[Any]], population: Any, k: int, **options: Any) -> list[Any]:
    if options.get("counts") is not None:
        population = [item for item, count in zip(population, options["counts"]) for _ in range(count)]  # noqa: B905
    elif not hasattr(population, "__getitem__"):
        population = tuple(population)
    size = len(population)
    places = real(range(size), k)
    if k == size:
        return [population[place] for place in redrawn(places)]
    chosen: dict[int, Any] = {}
    for place in places:
        place = draw(place, size - 1)
        while place in chosen:
            place = (place + 1) % size
        chosen[place] = population[place]
    return list(chosen.values())


def choices(real: Callable[..., list[Any]], population: Any, weights: Any = None, **options: Any) -> list[Any]:
    size, sums = len(population), options.get("cum_weights")
    weights = weights if weights is None else list(weights)
    places = real(range(size), weights, **options)
    if sums is not None:
        weights = [sums[place] - (sums[place - 1] if place else 0) for place in range(size)]
    if weights is None:
        return [population[draw(place, size - 1)] for place in places]
    possible = [place for place in range(size) if weights[place] > 0]
    ranks = {place: rank for rank, place in enumerate(possible)}
    return [population[possible[draw(ranks[place], len(possible) - 1)]] for place in places]


@atexit.register
def write_trace() -> None:
    with open(os.environ["GRIDPROOF_TRACE"], "w") as file:
        file.writelines(trace)


fraction.__name__ = "random"
for replacement in (_randbelow, getrandbits, fraction, shuffle, sample, choices):
    hook(replacement)
