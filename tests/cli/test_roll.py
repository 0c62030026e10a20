import json
from fractions import Fraction
from typing import Any

import pytest
from driving import ENVIRONMENT, ways


def table(*arguments: str) -> str:
    done = ways("roll", *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def rolls(*arguments: str) -> list[Any]:
    return [json.loads(line) for line in table(*arguments, "--format", "json").splitlines()]


# These are a promise: no release may change them.
@pytest.mark.parametrize(
    ("seed", "dice", "faces", "hands", "shown", "totals"),
    [
        (1, "2d6", [4, 1], (4, 36), "11.11%", 11),
        (5, "3d6", [5, 5, 2], (25, 216), "11.57%", 16),
        (7, "d20", [1], (1, 20), "5%", 20),
        (4294967295, "2d6", [6, 2], (5, 36), "13.89%", 11),
    ],
)
def test_a_seed_replays_for_ever(
    seed: int, dice: str, faces: list[int], hands: tuple[int, int], shown: str, totals: int
) -> None:
    (roll,) = rolls(dice, f"--seed={seed}")
    assert (roll["notation"], roll["seed"], roll["faces"], roll["total"]) == (dice, seed, faces, sum(faces))
    assert (int(roll["ways"]), int(roll["out_of"])) == hands
    assert (roll["probability"], roll["possible_totals"]) == (hands[0] / hands[1], totals)
    text = table(dice, f"--seed={seed}")
    assert f": {shown}, {hands[0]} of {hands[1]} ways" in text
    assert "not for secrets or stakes" in text


@pytest.mark.parametrize("seed", ["4,294,967,295", "4,29,49,67,295", "४२९४९६७२९५", "৪,২৯,৪৯,৬৭,২৯৫"])
def test_a_seed_is_read_as_people_type_it(seed: str) -> None:
    assert rolls("2d6", "--seed", seed)[0]["seed"] == 2**32 - 1


@pytest.mark.parametrize("seed", ["4294967296", "-1", "1.5", "1,5", "0,500", "1,2,345", "123,45,678", "x"])
def test_a_doubtful_seed_is_refused(seed: str) -> None:
    done = ways("roll", "2d6", "--seed", seed)
    assert done.returncode == 2
    assert "from 0 to 4,294,967,295" in done.stderr


def test_a_drawn_seed_replays() -> None:
    drawn = [rolls("20d100")[0] for _ in range(3)]
    assert len({roll["seed"] for roll in drawn}) > 1
    assert rolls("20d100", f"--seed={drawn[0]['seed']}") == drawn[:1]


def test_a_secure_roll_has_no_seed() -> None:
    thrown = rolls("d6", "--secure", "--times=600")
    assert {roll["seed"] for roll in thrown} == {None}
    assert {roll["total"] for roll in thrown} == {1, 2, 3, 4, 5, 6}
    assert ways("roll", "d6", "--secure", "--seed=1").returncode == 2


def test_times_goes_on_with_one_stream() -> None:
    faces = [face for roll in rolls("2d6", "--seed=1", "--times=3") for face in roll["faces"]]
    assert faces == rolls("6d6", "--seed=1")[0]["faces"]
    text = table("2d6", "--seed=1", "--times=3")
    assert (text.count("Total"), text.count("--seed 1")) == (3, 1)


def test_at_least_counts_this_total_and_those_above() -> None:
    for roll in rolls("d100", "--seed=3", "--times=500"):
        assert roll["at_least"] == (101 - roll["total"]) / 100


def test_the_odds_go_as_deep_as_the_longest_chain() -> None:
    thrown = rolls("d6!>1", "--seed=1", "--times=100")
    assert any(len(roll["faces"]) > 11 for roll in thrown)
    for roll in thrown:
        assert Fraction(roll["truncated"]) == Fraction(5, 6) ** max(11, len(roll["faces"]))
        assert roll["ways"] != "0"
    assert max(len(roll["faces"]) for roll in rolls("d6!>1", "--seed=1", "--times=100", "--depth=2")) == 3


def test_words_are_one_notation() -> None:
    assert rolls("2d6", "+", "3", "--seed=1")[0]["total"] == 8
    assert rolls("-d6", "--seed=1", "-", "1")[0]["total"] == -5
    assert rolls("/r", "2d6", "--seed=1")[0]["total"] == 5


@pytest.mark.parametrize(
    ("dice", "seed", "shown"),
    [
        ("4d6kh3 [strength]", 9, "[strength]: 2, 6, 1 (dropped), 5 = 13"),
        ("8d4!", 2, "4 (exploded), 3"),
        ("8d4r1", 7, "1 (rerolled), 1 (rerolled), 4"),
        ("4d6>=5f1", 9, "2, 6 (success), 1 (failure), 5 (success) = 1"),
        ("2d6min3", 1, "4, 1→3 = 7"),
    ],
)
def test_the_table_says_what_happened_without_colour(dice: str, seed: int, shown: str) -> None:
    assert shown in table(dice, f"--seed={seed}")


@pytest.mark.parametrize("columns", [40, 80])
def test_the_chart_of_many_totals_fits_and_marks_the_roll(columns: int) -> None:
    text = ways("roll", "20d100", "--seed=0", env=ENVIRONMENT | {"COLUMNS": str(columns)}).stdout
    chart = text.split("\n\n")[1]
    assert "1,981 possible totals" in text
    assert "^ 920" in chart
    assert max(map(len, chart.splitlines())) <= columns


def test_what_could_go_wrong_fails_whatever_the_seed() -> None:
    for seed in range(4):
        done = ways("roll", "d6/(d100-1)", f"--seed={seed}")
        assert (done.returncode, done.stdout) == (1, "")


def test_a_label_cannot_steer_the_terminal() -> None:
    text = table("d6 [a\x1bcb]", "--seed=1")
    assert "a\ufffdcb" in text
    assert "\x1b" not in text


def test_a_tiny_chance_is_not_shown_as_none() -> None:
    assert ": 1.0e-4%, 1 of 1000000 ways" in table("d1000000", "--seed=1")
