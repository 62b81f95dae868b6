import json
import pickle
from collections.abc import Callable
from itertools import product

import numpy as np
import pytest

from gridproof.spiral import Spiral


def test_windows_are_the_command_s(command: Callable[..., bytes]) -> None:
    for heading, turn, outward in product(["north", "east", "south", "west"], ["left", "right"], [False, True]):
        spiral = Spiral(200, heading, turn, outward=outward)
        flags = f"200 --heading {heading} --turn {turn} --x 3..190 --format json" + " --outward" * outward
        window = spiral.window(x=(3, 190))
        assert window.dtype == np.uint64
        assert window.tolist() == json.loads(command("spiral", "window", *flags.split()))["rows"]
        assert spiral.at(3, 200) == window[0, 0] and spiral.find(window[-1, -1]) == (190, 1)
        assert pickle.loads(pickle.dumps(spiral)).at(3, 200) == window[0, 0]


def test_a_long_row_is_whole() -> None:
    side = 2**32 - 1
    assert np.array_equal(Spiral(side).window((1, 2_500_000), (side, side)), [np.arange(1, 2_500_001)])


@pytest.mark.parametrize(
    ("error", "call"),
    [(ValueError, f"Spiral({arguments})") for arguments in ("0", "2**32", "3, 'up'", "3, turn='back'")]
    + [(ValueError, f"Spiral(3).{call}") for call in ("at(0, 1)", "find(10)", "window((3, 2))", "window(y=(1, 4))")]
    + [(TypeError, call) for call in ("Spiral('3')", "Spiral(3, 1)", "Spiral(3).window(range(1, 3))")],
)
def test_bad_input_raises(error: type[Exception], call: str) -> None:
    with pytest.raises(error):
        eval(call)
