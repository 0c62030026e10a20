"""How far a distribution may be from the true one, and how that spreads.

A result goes wrong only if one of the rolls behind it does. So its bound is the sum of theirs, each taken as
often as it is rolled on average.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

NEVER = Fraction(0)
ALWAYS = Fraction(1)


class Caveat(NamedTuple):
    """An exact distribution has None instead."""

    truncated: Fraction
    error_bound: float | None = None


def spread(rolls: Iterable[tuple[Caveat | None, int | Fraction]]) -> Caveat | None:
    """Of a result that takes so many rolls of distributions with these caveats."""
    doubtful = [(caveat, times) for caveat, times in rolls if caveat]
    if not doubtful:
        return None
    truncated = min(ALWAYS, sum((caveat.truncated * times for caveat, times in doubtful), NEVER))
    errors = [Fraction(bound) * times for (_, bound), times in doubtful if bound is not None]
    if not errors:
        return Caveat(truncated) if truncated else None
    error = min(ALWAYS, sum(errors, NEVER))
    nearest = float(error)
    return Caveat(truncated, nearest if nearest >= error else math.nextafter(nearest, 1))
