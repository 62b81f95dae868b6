"""Records the draws from `numpy.random` and its `default_rng`, one for each element of an array.

Each replacement gets the real method, whose inner draws don't count. Other methods are left as they are.
"""

from collections.abc import Callable
from typing import Any

import gridproof_draws as draws
import numpy as np

Method = Callable[..., Any]
is_muted = False


def each(redraw: Method, values: Any, *bounds: Any) -> Any:
    """Redraws a number, or every element of an array, within its own bounds."""
    shape = np.shape(values)
    columns = [np.broadcast_to(part, shape).ravel().tolist() for part in (values, *bounds)]
    redrawn = list(map(redraw, *columns))
    if isinstance(values, np.ndarray):
        values[...] = np.reshape(np.array(redrawn, values.dtype), shape)
        return values
    return type(values)(redrawn[0])


def integers(real: Method, low: Any, high: Any = None, *rest: Any, **options: Any) -> Any:
    spare = 0 if options.get("endpoint") or rest[2:] == (True,) else 1

    def redraw(value: int, low: int, high: int) -> int:
        return int(low) + draws.draw(value - int(low), int(high) - spare - int(low))

    return each(redraw, real(low, high, *rest, **options), *((0, low) if high is None else (low, high)))


def between(value: float, low: float, high: float) -> float:
    step = min(int((value - low) / (high - low or 1) * draws.FRACTION), draws.FRACTION - 1)
    drawn = draws.draw(step, draws.FRACTION - 1)
    return value if drawn == step else low + drawn / draws.FRACTION * (high - low)


def random(real: Method, *rest: Any, **options: Any) -> Any:
    return each(between, real(*rest, **options), 0, 1)


def uniform(real: Method, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
    return each(between, real(low, high, size), low, high)


def choice(real: Method, a: Any, size: Any = None, replace: bool = True, p: Any = None, **options: Any) -> Any:
    if options.get("axis") or p is not None and not replace:
        return real(a, size, replace, p, **options)
    count = int(a) if np.ndim(a) == 0 else len(a)
    places = np.asarray(real(count, size, replace, p, **options))

    def drawn(*_: Any) -> Any:
        return places.ravel().tolist()

    chosen = draws.choices(drawn, range(count), p) if replace else draws.sample(drawn, range(count), places.size)
    picked = np.array(chosen, places.dtype).reshape(places.shape)
    return np.asarray(a)[picked] if np.ndim(a) else picked if size is not None else int(picked)


def permutation(real: Method, x: Any, **options: Any) -> Any:
    if options.get("axis"):
        return real(x, **options)
    items = np.arange(x) if np.ndim(x) == 0 else np.asarray(x)
    return items[np.array(draws.redrawn(real(len(items)).tolist()), int)]


def shuffle(real: Method, x: Any, **options: Any) -> None:
    if options.get("axis"):
        return real(x, **options)
    order = np.arange(len(x))
    real(order)
    places = draws.redrawn(order.tolist())
    x[:] = x[places] if isinstance(x, np.ndarray) else [x[place] for place in places]


def hooked(base: type, **replacements: Method) -> Any:
    def method(real: Method, replacement: Method) -> Method:
        def call(self: Any, *arguments: Any, **options: Any) -> Any:
            def muted(*arguments: Any, **options: Any) -> Any:
                global is_muted
                is_muted = True
                try:
                    return real(self, *arguments, **options)
                finally:
                    is_muted = False

            return real(self, *arguments, **options) if is_muted else replacement(muted, *arguments, **options)

        return call

    replacements.update(random=random, uniform=uniform, choice=choice, permutation=permutation, shuffle=shuffle)
    return type(base.__name__, (base,), {name: method(getattr(base, name), it) for name, it in replacements.items()})


Generator = hooked(np.random.Generator, integers=integers)
RandomState = hooked(np.random.RandomState, randint=integers, random_sample=random, rand=random)
real_default_rng = np.random.default_rng
# It shares the module's own bits, which `numpy.random.seed` sets.
shared = RandomState(vars(np.random.mtrand)["_rand"]._bit_generator)
vars(np.random).update(
    {name: getattr(shared, name) for name in vars(RandomState) if not name.startswith("_")},
    Generator=Generator,
    RandomState=RandomState,
    default_rng=lambda seed=None: Generator(real_default_rng(seed).bit_generator),
)
