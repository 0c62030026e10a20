"""The peak resident memory of writing 1000d100 as JSON."""

import json
import statistics
import tempfile
from typing import IO

from bench.process import NoAnswerError, peak_bytes
from bench.settings import Settings
from bench.sides.ways import run_command

DICE, SIDES = 1000, 100
NAME = f"{DICE}d{SIDES}"


def is_right(output: IO[bytes]) -> bool:
    """Checks the outcomes, and the exact total, mean and variance against their closed forms."""
    output.seek(0)
    table = {row["value"]: int(row["ways"]) for row in json.load(output)["outputs"][0]["outcomes"]}
    total: int = SIDES**DICE
    twice_mean = DICE * (SIDES + 1)
    moments = [sum((2 * value - twice_mean) ** k * ways for value, ways in table.items()) for k in range(3)]
    wanted = [total, 0, total * DICE * (SIDES**2 - 1) // 3]
    return list(table) == list(range(DICE, DICE * SIDES + 1)) and moments == wanted


def run(settings: Settings) -> bool:
    if not settings.selects(NAME):
        print("No programs to run.")
        return True
    command = [*run_command(settings), "--format", "json", "-e", f"output {NAME}"]
    with tempfile.TemporaryFile() as output:
        try:
            peak = statistics.median(peak_bytes(command, output, settings) for _ in range(settings.repeats))
        except NoAnswerError as problem:
            print(f"{NAME}: {problem} {problem.detail}")
            return False
        # Only now: a child's peak counts what this process held when it forked.
        if not is_right(output):
            print(f"{NAME}: the answer is wrong")
            return False
        print(f"{NAME}: {peak / 1e6:.1f} MB at its peak, for {output.tell() / 1e6:.1f} MB of JSON")
    return True
