"""Answers in a form that different engines can be compared in."""

import hashlib
import math
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

sys.set_int_max_str_digits(0)  # counts run to many thousands of digits

Table = Mapping[int, int]  # the ways of each outcome
Percentages = list[dict[int, float]]  # of each outcome of each output

# Half of the last of three decimals, and a little for the floats themselves.
ROUNDING = 0.0005 + 1e-9


@dataclass(frozen=True)
class Answer:
    digest: str | None = None
    percentages: Percentages | None = None


def digest(tables: Iterable[Table]) -> str:
    """SHA-256 of `value:num/den` lines, ascending and in lowest terms, outputs parted by a blank line."""
    blocks = []
    for table in tables:
        total, lines = sum(table.values()), []
        for value, ways in sorted(table.items()):
            if ways:
                divisor = math.gcd(ways, total)
                lines.append(f"{value}:{ways // divisor}/{total // divisor}")
        blocks.append("\n".join(lines))
    return hashlib.sha256("\n\n".join(blocks).encode("ascii")).hexdigest()


def percentages(table: Table) -> dict[int, float]:
    total = sum(table.values())
    return {value: 100 * ways / total for value, ways in table.items()}


def agrees(answer: Answer, truth: Answer) -> bool:
    """Exactly where the answer is exact, and otherwise within its rounding."""
    if answer.digest is not None:
        return answer.digest == truth.digest
    got, wanted = answer.percentages, truth.percentages
    if got is None or wanted is None or len(got) != len(wanted):
        return False
    return all(
        abs(ours.get(value, 0) - theirs.get(value, 0)) <= ROUNDING
        for ours, theirs in zip(wanted, got, strict=True)
        for value in ours.keys() | theirs.keys()
    )
