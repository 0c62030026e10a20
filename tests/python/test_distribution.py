"""What a distribution refuses, and how it is shown and converted."""

import itertools
import sys
from fractions import Fraction
from xml.etree import ElementTree

import numpy
import pandas
import pytest

import ways
from ways import Distribution, d

REFUSALS = {
    TypeError: [
        "d(6.0)",
        "d('6')",
        "d(6) + 0.5",
        "2.0 * d(6)",
        "Fraction(1, 2) * d(6)",
        "numpy.float64(2) * d(6)",
        "d(6) == 2.0",
        "d(6) < '3'",
        "d(6) / 2",
        "2 / d(6)",
        "[1] * d(6)",
        "bool(d(6) == d(6))",
        "1 < d(6) < 5",
        "max(d(6), d(8))",
        "hash(d(6))",
        "Distribution(6)",
        "Distribution('123')",
        "Distribution([1.0])",
        "Distribution(pandas.Series([1, 2, 2]).value_counts())",
        "Distribution({1: 0.5})",
        "d(6).map(lambda x: x / 2)",
        "d(6).map(lambda x: None if x > 1 else d(4))",
        "d(6).map([1])",
        "d(6).explode(6)",
        "d(6).reroll([1], depth=None)",
        "d(6).probability(1.0)",
        "d(6).probability('>=')",
        "d(6).quantile(0.5)",
        "d(6).highest(2.0)",
        "ways.highest()",
        "ways.chart([d(6)])",
    ],
    ValueError: [
        "d(0)",
        "Distribution({1: -1})",
        "2 ** (d(3) - 2)",
        "d(6).highest(-1)",
        "d(6).middle(4)",
        "d(6).reroll(range(7), depth='inf')",
        "d(6).probability('=>', 1)",
        "d(6).quantile(101)",
        "d(6).quantile(0, 0)",
        "Distribution([]).mean()",
        "ways.chart(d(6), view='sideways')",
    ],
    ZeroDivisionError: ["d(6) // 0", "6 % (d(2) - 1)"],
    AttributeError: ["setattr(d(6), 'name', 'x')", "setattr(d(6), 'colour', 'red')"],
    ways.ProgramError: [
        "d(6) + 2**63",
        "d(6) * 2**62",
        "d(6) ** 64",
        "Distribution([-2**63]) // -1",
        "abs(Distribution([-2**63]))",
    ],
    ways.LimitError: [
        "10**6 @ d(10**6)",
        "-10**6 @ d(10**6)",
        "d(10**12)",
        "Distribution(range(10**30))",
        "d(6).highest(10**12, 10**11)",
        "d(10**5).explode([1, 2], depth=10**6)",
        "d(10**5).reroll(depth=10**6)",
    ],
}


@pytest.mark.parametrize(("error", "text"), [(error, text) for error in REFUSALS for text in REFUSALS[error]])
def test_refusals(error: type[Exception], text: str) -> None:
    with pytest.raises(error):
        eval(text)


def test_endless_faces_stop_at_the_limit() -> None:
    with (
        ways.limits(max_outcomes=10),
        pytest.raises(ways.LimitError, match=r"ways\.limits\(max_outcomes=\.\.\.\)"),
    ):
        Distribution(itertools.count())
    assert d(11).total() == 11


def test_faces_ways_and_equality() -> None:
    assert Distribution([2, 1, 1]).items() == Distribution({1: 2, 2: 1, 3: 0}).items() == ((1, 2), (2, 1))
    assert Distribution([1, 1, 2, 2]).equals(d(2))
    assert not Distribution([1, 1, 2]).equals(d(2))
    assert d(6) not in (None, "d6")
    assert sum([d(6), d(6)]).ways(7) == 6
    assert (Distribution([-(2**63)]) % -1).equals(0)


def test_the_empty_distribution_stays_empty() -> None:
    empty = Distribution([])
    results = [
        empty + 1,
        2 @ empty,
        empty @ d(6),
        empty < 1,
        empty.highest(3),
        empty.explode(),
        empty.map(abs),
    ]
    for result in [*results, ways.highest(empty, d(6)), empty.reroll(depth="inf"), d(6) // empty]:
        assert (result.items(), result.total(), result.probability(">", 0)) == ((), 0, 0)
    assert repr(empty) == "<Distribution: empty>"
    assert len(empty.to_pandas()) == 0
    assert str(empty) and ElementTree.fromstring(empty._repr_svg_()) is not None


def test_counts_pass_pythons_limit_on_digits() -> None:
    best = d(10).highest(5000)
    assert (best.total(), best.ways(10)) == (10**5000, 10**5000 - 9**5000)
    assert best.probability("<=", 5) == Fraction(1, 2**5000)
    assert Distribution(dict(best.items())).equals(best)
    assert repr(best) == "<Distribution: 10 outcomes from 1 to 10, mean 10>"
    assert best.to_numpy()[1][8] == 9**5000 / 10**5000


def test_numpy_and_pandas() -> None:
    outcomes, chances = (2 @ d(2)).to_numpy()
    assert (outcomes.dtype, outcomes.tolist(), chances.tolist()) == (
        numpy.int64,
        [2, 3, 4],
        [0.25, 0.5, 0.25],
    )
    assert (numpy.int64(2) * Distribution(numpy.arange(1, 3))).outcomes() == (2, 4)
    assert (d(2) == numpy.int64(2)).mean() == Fraction(1, 2)
    frame = ways.odds("d2!", depth=1).to_pandas()
    assert isinstance(frame, pandas.DataFrame)
    assert frame.loc[3].to_dict() == {"probability": 0.25, "at_least": 0.5, "at_most": 0.75}
    assert frame.attrs == {"name": "d2!", "truncated": 0.25, "error_bound": None}


def test_a_missing_package_is_named(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="pip install pandas"):
        d(6).to_pandas()


def test_tables_and_charts_keep_names_as_text_and_state_truncation() -> None:
    die = (d(6).explode(depth=1) + 1).named("<b>&\x1b[31m\ud800")
    for svg in (die._repr_svg_(), ways.chart(die, d(8) + 1, view="at-least")._repr_svg_()):
        text = "".join(ElementTree.fromstring(svg).itertext())
        assert "<b>&" in text and "short in at most" in text and "--depth" not in text
    assert "short in at most" in str(die) and "\x1b" not in str(die)
    assert repr(die).endswith(", truncated>")
