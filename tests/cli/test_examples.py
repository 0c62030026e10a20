"""Every program in examples/ runs, and gives the answers that are known from elsewhere."""

from fractions import Fraction
from pathlib import Path
from typing import Any

import pytest
from driving import ROOT, outputs, ways

EXAMPLES = ROOT / "examples"


def odds(output: Any) -> dict[int, Fraction]:
    return {row["value"]: Fraction(int(row["ways"]), int(output["total"])) for row in output["outcomes"]}


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.dice")), ids=lambda path: path.stem)
def test_an_example_runs_alike_on_both_engines(path: Path) -> None:
    done = ways("run", path)
    assert (done.returncode, done.stderr) == (0, "")
    assert list(map(odds, outputs(path))) == list(map(odds, outputs(path, "--engine", "plain")))


@pytest.mark.parametrize(
    ("name", "index", "outcome", "chance"),
    [
        ("ability-scores", 1, 18, Fraction(21, 1296)),
        ("advantage", 2, 20, Fraction(39, 400)),
        ("death-saves", 0, 1, Fraction(4761, 8000)),
        ("matching-dice", 0, 5, Fraction(1, 1296)),
        ("siege", 0, 2, Fraction(2890, 7776)),
    ],
)
def test_an_example_gives_a_known_chance(name: str, index: int, outcome: int, chance: Fraction) -> None:
    assert odds(outputs(EXAMPLES / f"{name}.dice")[index])[outcome] == chance
