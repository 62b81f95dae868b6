"""Exact numbers from the extension's digits."""

import numbers
from fractions import Fraction
from typing import Any, NamedTuple


@numbers.Rational.register
class _LowestTerms(NamedTuple):
    """`Fraction` takes these as they are. Its own reduction is quadratic, and Ctrl-C can't stop it."""

    numerator: int
    denominator: int


def fraction(digits: tuple[bytes, bytes]) -> Fraction:
    terms: Any = _LowestTerms(int.from_bytes(digits[0], "little"), int.from_bytes(digits[1], "little"))
    return Fraction(terms)


def number(digits: tuple[bytes, bytes]) -> int | Fraction:
    return int.from_bytes(digits[0], "little") if digits[1] == b"\1" else fraction(digits)
