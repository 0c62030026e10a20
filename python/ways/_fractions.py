"""Fractions of any size. Python's own gcd takes quadratic time, so GMP reduces the long ones."""

from fractions import Fraction
from numbers import Rational
from typing import NamedTuple, cast

from ways import _engine
from ways._limits import present

_SHORT_BITS = 4096


@Rational.register
class _LowestTerms(NamedTuple):
    numerator: int
    denominator: int


def fraction(numerator: int, denominator: int) -> Fraction:
    if denominator.bit_length() < _SHORT_BITS:
        return Fraction(numerator, denominator)
    # Fraction trusts another Rational to be in lowest terms.
    return Fraction(cast(Rational, _LowestTerms(*_engine.reduced((numerator, denominator), present()))))
