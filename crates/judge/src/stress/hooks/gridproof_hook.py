"""Runs a Python generator, whose clock, process number and entropy then follow the seed in GRIDPROOF_SEED.

With GRIDPROOF_TAPE, its draws are recorded too.
"""

from __future__ import annotations

import os
import random
import sys
import time

FOLDER = os.path.dirname(__file__)
SEED = int(os.environ["GRIDPROOF_SEED"])
entropy = random.Random(SEED)
# Bound before the draws are hooked, so that these are none.
entropy_bits, set_seed = entropy.getrandbits, random.Random.seed
# Each seed has a second of its own, and each look at the clock takes a millisecond.
clock = (10**9 + SEED % 10**9) * 10**9 + entropy_bits(28)
process = 2 + entropy_bits(21)


def nanoseconds() -> int:
    global clock
    clock += 10**6
    return clock


def seed(self: random.Random, a: int | None = None, version: int = 2) -> None:
    set_seed(self, entropy_bits(64) if a is None else a, version)


def read(name: str) -> bytes:
    with open(os.path.join(FOLDER, name), "rb") as file:
        return file.read()


def follow_datetime() -> None:
    import datetime

    methods = {
        "now": classmethod(lambda cls, tz=None: cls.fromtimestamp(time.time(), tz)),
        "utcnow": classmethod(lambda cls: cls.utcfromtimestamp(time.time())),
    }
    vars(datetime)["datetime"] = type("datetime", (datetime.datetime,), methods)


for name in ("time", "perf_counter", "monotonic"):
    vars(time).update({name: lambda: nanoseconds() / 10**9, f"{name}_ns": nanoseconds})
vars(os).update(
    getpid=lambda: process, urandom=lambda size: entropy_bits(8 * size + 1).to_bytes(size + 1, "little")[:size]
)
# NumPy and `secrets` get their entropy from here.
vars(random)["_urandom"] = os.urandom
random.Random.seed = seed  # type: ignore[method-assign,assignment]
vars(random)["seed"] = vars(random)["_inst"].seed
random.seed()

# Each of these takes longer to import than a small generator runs, so they are looked for first.
own_code = b"".join(read(name) for name in os.listdir(FOLDER) if name.endswith(".py") and "gridproof_" not in name)
if b"datetime" in own_code:
    follow_datetime()
if "GRIDPROOF_TAPE" in os.environ:
    __import__("gridproof_numpy" if b"numpy" in own_code else "gridproof_draws")

main = type(sys)("__main__")
main.__file__ = sys.argv[0] = os.path.join(FOLDER, "solution.py")
# This module must stay alive, since the replacements use its globals.
sys.modules["gridproof_hook"], sys.modules["__main__"] = sys.modules["__main__"], main
exec(compile(read("solution.py"), sys.argv[0], "exec", dont_inherit=True), vars(main))
