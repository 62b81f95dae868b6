"""Checks of the arguments that several functions take."""

import json
import numbers
import operator
from types import EllipsisType
from typing import Any, SupportsIndex, TypeAlias

from gridproof import _native

U32 = 2**32 - 1
U64 = 2**64 - 1
DEFAULTS: dict[str, dict[str, Any]] = json.loads(_native.defaults())

Seconds: TypeAlias = float | EllipsisType | None


def wrong_type(name: str, value: object, expected: str) -> TypeError:
    return TypeError(f"{name}: found {type(value).__name__}, expected {expected}")


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = U64) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(name, value, "a whole number") from None
    if not least <= number <= most:
        found = number if number.bit_length() < 100 else "a huge number"
        raise ValueError(f"{name}: found {found}, expected {least} to {most}")
    return number


def optional_whole(name: str, value: SupportsIndex | None, least: int = 1, most: int = U32) -> int | None:
    return None if value is None else whole(name, value, least, most)


def pair(name: str, value: Any, least: int = 0, most: int = U32) -> tuple[int, int]:
    if isinstance(value, str | bytes | set | dict) or not hasattr(value, "__len__"):
        raise wrong_type(name, value, "two whole numbers")
    if len(value) != 2:
        raise ValueError(f"{name}: found {len(value)} items, expected two whole numbers")
    return whole(name, value[0], least, most), whole(name, value[1], least, most)


def span(name: str, value: Any) -> list[float]:
    ends = list(value) if hasattr(value, "__len__") else []
    if len(ends) != 2 or not all(isinstance(end, numbers.Real) for end in ends):
        raise wrong_type(name, value, "two numbers")
    if not all(abs(end) <= 1e9 for end in ends):
        raise ValueError(f"{name}: expected numbers within ±1e9")
    return [float(end) for end in ends]


def series(numbers: int | range) -> tuple[int, int]:
    """The start and the stop of some samples' numbers."""
    if not isinstance(numbers, range):
        numbers = range(whole("numbers", numbers))
    if numbers.step != 1:
        raise ValueError(f"numbers: found a step of {numbers.step}, expected 1")
    return whole("numbers", numbers.start), whole("numbers", max(numbers.start, numbers.stop))


def flag(name: str, value: Any) -> bool:
    if value is not True and value is not False and (not hasattr(value, "dtype") or value.dtype != bool):
        if not isinstance(value, numbers.Integral) or value not in (0, 1):
            raise wrong_type(name, value, "True or False")
    return bool(value)


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, value, "a string")
    return value


def choice(name: str, value: object) -> str:
    """One of an argument's named values, in any letter case. The extension knows the names."""
    return text(name, value).lower().replace("_", "-")


def limits(threads: int | None, max_seconds: Seconds, max_memory: int | None = None) -> "_native._Limits":
    seconds = None if isinstance(max_seconds, EllipsisType) else _seconds(max_seconds)
    return optional_whole("threads", threads), seconds, optional_whole("max_memory", max_memory)


def _seconds(value: float | None) -> float:
    if value is None:
        return float("inf")
    if not isinstance(value, int | float) and not isinstance(value, numbers.Real):
        raise wrong_type("max_seconds", value, "a number or None")
    if not value >= 0:
        raise ValueError(f"max_seconds: found {value}, expected at least 0")
    return float(min(value, 1e9))
