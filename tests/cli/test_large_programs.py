"""What `ways run` offers and says when a program is large."""

import re

import pytest
from driving import outputs, ways

SQUARING = "X: d3 > 1 loop I over {1..40} { X: X + X > 0 & d7 > 1 } output X"
CARRYING = "T: 0 function: tally ROLL:s { T: T + ROLL result: T } output [tally 60d20]"


@pytest.mark.parametrize("program", [SQUARING, "output 200000d6"])
def test_counts_too_wide_to_hold_are_refused_with_an_offer(program):
    done = ways("run", "-e", program)
    assert (done.returncode, done.stdout) == (3, "")
    assert "hint: --approximate" in done.stderr


def test_every_approximate_output_is_marked():
    rough, small = outputs("-e", SQUARING + " output d6", "--approximate")
    assert rough["approximate"] and small["approximate"]
    assert 0 < rough["error_bound"] < 1e-100
    assert small["error_bound"] == 0
    # The chance p of a 1 settles where p = 6/7 of 1 - (1 - p)^2.
    assert rough["mean"] == pytest.approx(5 / 6, abs=1e-12)
    assert "approximate" not in outputs("-e", "output d6")[0]


@pytest.mark.parametrize("form", ["table", "csv", "svg"])
def test_each_format_says_that_it_is_approximate(form):
    done = ways("run", "-e", SQUARING, "--approximate", "--format", form)
    assert "Approximate: no chance is off by more than" in (done.stderr if form == "csv" else done.stdout)


@pytest.mark.parametrize("view", ["normal", "at-most", "transposed"])
def test_a_chance_within_the_error_shows_no_digits(view):
    lines = ways("run", "-e", "output 30000d2", "--approximate", "--view", view).stdout
    exponent = int(re.search(r"off by more than 1e(-\d+)", lines)[1])
    assert f" <1e{exponent + 4}%" in lines
    assert min(map(int, re.findall(r"\d\.\de(-\d+)%", lines))) >= exponent + 3


def test_approximate_counts_are_never_shown_as_exact():
    assert ways("run", "-e", "output d6", "--approximate", "--exact").returncode == 2


def test_explain_names_the_method_of_each_output():
    program = 'function: top of R:s { result: 1@R } output [top of 40d20] named "top" output 9d6'
    done = ways("run", "-e", program, "--explain")
    top, total = done.stderr.split("output 2:")
    assert top.startswith("top: ")
    assert "1:11 top of R:s" in top
    assert "merged 1.4e+15 combinations" in top
    assert "kernel" in total
    assert done.stdout == ways("run", "-e", program).stdout


def test_a_limit_names_the_call_its_combinations_and_why_it_was_not_merged():
    done = ways("run", "-e", CARRYING)
    assert done.returncode == 3
    assert "[tally ?] with 8.8e+17 combinations" in done.stderr
    assert "a variable may be read before the body sets it" in done.stderr
