"""Ctrl-C, and jobs that are too large."""

import os
import signal
import subprocess
import sys
import textwrap
import threading
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pytest

import gridproof
from gridproof import tetris
from gridproof.domino import Region
from gridproof.spiral import Spiral


def holed(side: int) -> Region:
    mask = np.ones((side, side), bool)
    mask[3:-3:7, 3:-3:8] = mask[3:-3:7, 4:-2:8] = False
    return Region(mask)


# Each is made first, and then would take seconds at the least.
LONG_WORK: dict[str, Callable[[], Callable[[], object]]] = {
    "tile": lambda: Region(np.random.default_rng(1).integers(0, 50, (5000, 5000), np.uint8) != 0).tile,
    "count": lambda: holed(600).count,
    "residue": lambda: partial(holed(1500).count, modulo=10**9 + 7),
    "fraction": lambda: partial(Region.aztec(300).count, vertical="123456789/987654321001"),
    "count_proof": lambda: holed(600).count_proof,
    "weights": lambda: partial(holed(3000).count, vertical=np.broadcast_to(1 / 3, (3000, 3000)), max_seconds=None),
    "probabilities": lambda: holed(1200).probabilities,
    "exact_probabilities": lambda: partial(holed(120).probabilities, exact=True),
    "sample": lambda: Region.aztec(1500).sample,
    "float_sample": lambda: partial(holed(1200).sample, float=True),
    "samples": lambda: partial(Region.aztec(20).samples, 300_000),
    "picture": lambda: partial(Region.aztec(1000).tile().picture(scale=10).render, "png"),
    "verify": lambda: partial(gridproof.verify, 200 * holed(100).count_proof()),
    "decide": lambda: partial(tetris.decide, (10, 20), "tetromino"),
    "clear": lambda: partial(tetris.clear, "v115@vhAAgH", "*p7,*p4", solutions=True),
}


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal to a thread")
@pytest.mark.parametrize("kind", LONG_WORK)
def test_another_thread_runs_and_can_interrupt(kind: str) -> None:
    work = LONG_WORK[kind]()
    timer = threading.Timer(0.15, signal.pthread_kill, (threading.main_thread().ident, signal.SIGINT))
    # A process that a script starts in the background ignores the signal.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            work()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)
    # The work itself ends, and not only the wait for it.
    for _ in range(1000):
        before = time.process_time()
        time.sleep(0.05)
        if time.process_time() - before < 0.002:
            return
    pytest.fail("the work goes on")


@pytest.mark.parametrize("kind", [kind for kind in LONG_WORK if kind != "picture"])
def test_a_deadline_ends_the_work(kind: str) -> None:
    with pytest.raises(gridproof.Timeout, match="raise max_seconds"):
        LONG_WORK[kind]()(max_seconds=0.1)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (MemoryError, "Region.board(10**6, 10**6)"),
        (MemoryError, "Region.aztec(2**63)"),
        (MemoryError, "Region(np.broadcast_to(True, (10**6, 10**6)))"),
        (MemoryError, "Region.board(5000, 5000).count()"),
        (MemoryError, "Region.board(2, 2).samples(10**15)"),
        (MemoryError, "Spiral(2**32 - 1).window()"),
        (MemoryError, "tetris.clear('v115@vhAAgH', '*p7,*p4', max_memory=1)"),
        (gridproof.Timeout, "holed(300).probabilities(exact=True, max_seconds=10)"),
        (gridproof.Timeout, "holed(40).count(max_seconds=0)"),
        (gridproof.Timeout, "tetris.decide((10, 20), 'tetromino', max_seconds=0.05)"),
        (gridproof.Timeout, "tetris.clear('v115@vhAAgH', '*p7,*p4', solutions=True, max_seconds=0.05)"),
    ],
)
def test_too_large_a_job_raises(error: type[Exception], call: str) -> None:
    with pytest.raises(error) as raised:
        eval(call, globals() | {"Spiral": Spiral})
    assert "--" not in str(raised.value)


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the address space")
def test_the_interpreter_outlives_a_lack_of_memory() -> None:
    script = """
        import resource, pytest
        from gridproof import domino, spiral, tetris

        huge, large = domino.Region.board(20_000, 20_000), domino.Region.board(1400, 1400).without((9, 9), (9, 10))
        # Nothing admits this picture: it is the allocator that refuses.
        picture = domino.Region.board(1000, 1000).picture(outlines="dark")
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (40 << 20), resource.RLIM_INFINITY))
        for work in [huge.tile, lambda: huge.mask, large.probabilities, spiral.Spiral(9000).window]:
            pytest.raises(MemoryError, work)
        pytest.raises(MemoryError, picture.render, "svg")
        print(domino.Region.board(8, 8).count())
    """
    # A thread's own arena would hold spare addresses that the limit doesn't count.
    one_arena = {**os.environ, "MALLOC_ARENA_MAX": "1"}
    command = [sys.executable, "-c", textwrap.dedent(script)]
    assert subprocess.check_output(command, text=True, env=one_arena) == "12988816\n"
