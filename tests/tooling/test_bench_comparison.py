"""A ratio is printed only for answers that agree."""

import pytest

from bench.answers import Answer, agrees, digest, percentages
from bench.cases import Case
from bench.command import make_parser
from bench.comparison import compare
from bench.measurement import Side, Timing
from bench.process import NoAnswerError, output_of
from bench.settings import Settings
from bench.sides.eurydice import on_one_line

THIRDS = {0: 1, 1: 2}
RIGHT = Answer(digest([THIRDS]), [percentages(THIRDS)])
WRONG = Answer(digest([{0: 2, 1: 1}]))
CASES = [Case(name, "output d3 > 1", RIGHT.digest) for name in "ab"]


@pytest.fixture
def settings():
    options = vars(make_parser({}).parse_args(["--timeout", "1"]))
    del options["suites"]
    return Settings(**options)


def side(name, answer, may_differ=False, **seconds):
    return Side(name, lambda case: Timing(seconds.get(case.name, 1), answer), may_differ)


def test_a_digest_depends_on_the_fractions_alone():
    assert digest([{1: 4, 5: 0, 0: 2}]) == RIGHT.digest != WRONG.digest


def test_percentages_agree_only_within_their_rounding():
    assert agrees(Answer(percentages=[{0: 33.333, 1: 66.667}]), RIGHT)
    assert not agrees(Answer(percentages=[{0: 33.334, 1: 66.666}]), RIGHT)
    assert not agrees(Answer(percentages=[{0: 33.333}]), RIGHT)
    assert not agrees(Answer(percentages=[]), RIGHT)


def test_the_summary_has_the_geometric_mean_and_the_minimum(settings, capsys):
    assert compare(CASES, side("Ways", RIGHT), [side("Peer", RIGHT, a=200, b=2)], settings)
    assert "geometric mean 20.0x, minimum 2.00x (b)" in capsys.readouterr().out


def test_a_wrong_answer_fails_the_suite(settings):
    assert not compare(CASES, side("Ways", WRONG), [], settings)
    assert not compare(CASES, side("Ways", RIGHT), [side("Peer", WRONG)], settings)


def test_a_peer_that_may_differ_is_only_left_out(settings, capsys):
    assert compare(CASES, side("Ways", RIGHT), [side("Peer", WRONG, may_differ=True)], settings)
    assert "on 0 programs; left out: differs 2" in capsys.readouterr().out


def test_a_slow_process_is_stopped(settings):
    with pytest.raises(NoAnswerError, match="timed out"):
        output_of(["sleep", "60"], "", settings)


def test_eurydice_gets_one_line_without_comments():
    assert on_one_line('\\ a "note" \\\noutput d6\n named "a\\b"') == b'output d6 named "a\\b"'
