"""ways reels play, as a player meets it."""

import re
from fractions import Fraction
from pathlib import Path

from driving import ways

# One stop to a reel, so that every spin is the same.
LOSING = """format = 1
name = "Slow \\u001b[2J drain"
kind = "formula"
target_rtp = "1/300"
stakes = [50, 100]
default_stake = 100
default_curve = "flat"
steps = ["score = a + 1"]
[[reel]]
name = "a"
symbols = "X"
[curves]
flat = "score"
broken = "score / a"
"""

LINES = """format = 1
name = "Sure thing"
kind = "strips"
reels = ["BELL", "BELL", "BELL"]
rows = 1
stake = 2
lines = [[0, 0, 0]]
[pays]
BELL = { 3 = 5 }
"""


def saved(folder: Path, text: str) -> Path:
    path = folder / "game.toml"
    path.write_text(text, encoding="utf-8")
    return path


def test_a_spin_shows_its_working_and_what_a_return_is_not() -> None:
    done = ways("reels", "play", "totient", "--seed", "0", "--spins", "1")
    assert done.returncode == 0, done.stderr
    assert "returns 96% of stakes" in done.stdout
    assert "neither the chance of winning nor a promise for one sitting" in done.stdout
    assert "| E | 6 |\n  a = 14, b = 6\n  n = 16*a + b + 1 = 231\n" in done.stdout
    assert "score = statistic - 1 = 119\n" in done.stdout


def test_no_fraction_of_a_coin_is_lost() -> None:
    text = ways("reels", "play", "totient", "--spins", "20", "--curve", "cube", "--stake", "50").stdout
    paid = [Fraction(amount) for amount in re.findall(r"^Paid ([\d/]+)", text, flags=re.MULTILINE)]
    balance, carry = re.findall(r"Balance (\d+), carry ([\d/]+)", text)[-1]
    assert len(paid) == 20
    assert int(balance) + Fraction(carry) == sum(paid)


def test_only_a_seed_repeats_a_sitting() -> None:
    def sitting(*options: str) -> str:
        return ways("reels", "play", "totient", "--spins", "20", *options).stdout

    assert sitting("--seed", "5") == sitting("--seed", "5")
    assert sitting() != sitting()


def test_commands_change_the_stake_and_the_curve_and_mistakes_change_nothing() -> None:
    typed = "stake 50\r\nstake 7\nstake lots\ncurve cube\ncurve sqare\nwhat\n\nquit\n\n"
    done = ways("reels", "play", "totient", stdin=typed)
    assert done.returncode == 0
    assert done.stderr.count("one of 10, 20, 50, 100") == 2
    assert "did you mean square?" in done.stderr
    assert "weight = score^3" in done.stdout
    assert re.search(r"Staked 50 and credited \d+ in 1 spin\.", done.stdout)


def test_coins_are_restored_only_once_they_have_run_out(tmp_path: Path) -> None:
    typed = "curve broken\nrestore\n" + "\n" * 11 + "restore\n"
    done = ways("reels", "play", saved(tmp_path, LOSING), stdin=typed)
    assert done.returncode == 0, done.stderr
    assert "division by zero when a is 0 (X)" in done.stderr
    assert "nothing to restore" in done.stdout
    assert "above your balance of 3.\nType restore for new coins.\nBalance 1000, carry 1/3." in done.stdout
    assert "\x1b" not in done.stdout


def test_spins_without_prompts_end_with_the_coins(tmp_path: Path) -> None:
    done = ways("reels", "play", saved(tmp_path, LOSING), "--spins", "1000")
    assert done.stdout.endswith("Staked 1000 and credited 3 in 10 spins. Balance 3, carry 1/3.\n")


def test_a_strip_game_shows_its_window_and_its_lines(tmp_path: Path) -> None:
    done = ways("reels", "play", saved(tmp_path, LINES), "--spins", "1")
    assert "returns 250.00% of stakes" in done.stdout, done.stderr
    assert "| BELL | BELL | BELL |\n  line 1: 3 BELL pays 5 credits\n" in done.stdout


def test_a_wrong_command_line_is_refused() -> None:
    assert ways("reels", "play").returncode == 2
    assert ways("reels", "play", "totient", "--stake", "7").returncode == 2
