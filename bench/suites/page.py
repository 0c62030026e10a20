"""The workbench in Chromium: from a request to its chart, and scrolling long tables."""

import itertools
import json
import os
import shutil
import signal
import statistics
import subprocess
from collections import Counter
from contextlib import suppress
from typing import Any

from bench.parts import run_each
from bench.process import NoAnswerError
from bench.settings import ROOT, Settings

WEB = ROOT / "web"
TARGET_MILLISECONDS = 50
LATE = 1.5  # display intervals


def measure(case: str, settings: Settings) -> Any:
    # Not `bounded`: Node and Chromium reserve far more address space than they use.
    with subprocess.Popen(
        ["node", WEB / "bench/page.mjs", case, str(settings.repeats)],
        stdout=subprocess.PIPE,
        env={**os.environ, "WAYS": str(settings.ways)},
        start_new_session=True,
    ) as script:
        try:
            output, _ = script.communicate(timeout=settings.timeout * settings.repeats)
        except subprocess.TimeoutExpired:
            raise NoAnswerError("timed out") from None
        finally:
            # The server is in the script's group, and Chromium ends with its pipe.
            with suppress(ProcessLookupError):
                os.killpg(script.pid, signal.SIGKILL)
    if script.returncode:
        raise NoAnswerError("failed", f"with status {script.returncode}")
    return json.loads(output)


def spread(times: list[float]) -> str:
    high = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"median {statistics.median(times):.1f} ms, 95th percentile {high:.1f} ms"


def shows(row: list[str], outcome: int, chance: float) -> bool:
    percent = float(row[1].removesuffix("%"))
    return row[0] == str(outcome) and percent > 0 and abs(percent - 100 * chance) < 0.00501


def shows_three_dice(rows: list[list[str]], charted: str, sides: int, bonus: int) -> bool:
    ways = Counter(sum(hand) + bonus for hand in itertools.product(range(1, sides + 1), repeat=3))
    return (
        charted == str(min(ways))
        and len(rows) == len(ways)
        and all(
            shows(row, total, ways[total] / sides**3) for row, total in zip(rows, sorted(ways), strict=True)
        )
    )


def redraw(settings: Settings) -> bool:
    samples = measure("redraw", settings)
    if not all(shows_three_dice(one["rows"], one["charted"], one["sides"], one["bonus"]) for one in samples):
        print("redraw: the page shows wrong odds")
        return False
    times = [sample["redraw"] for sample in samples]
    within = sum(time < TARGET_MILLISECONDS for time in times)
    print(f"redraw: {spread(times)}; {within} of {len(times)} under {TARGET_MILLISECONDS} ms")
    print(f"  the bare round trip: {spread([sample['round_trip'] for sample in samples])}")
    return True


def scroll(settings: Settings) -> bool:
    measured = measure("scroll", settings)
    interval = statistics.median(measured["idle"])
    print(f"scroll: a frame is late beyond {LATE} times the display's {interval:.1f} ms")
    for table in measured["tables"]:
        outcomes, times = table["outcomes"], table["times"]
        if table["blank"] or not shows(table["shown"], table["row"] + 1, 1 / outcomes):
            print(f"  {outcomes:,} outcomes: rows are missing or wrong")
            return False
        late = sum(time > LATE * interval for time in times) / len(times)
        print(f"  {outcomes:>7,} outcomes: {spread(times)}; {late:.1%} of {len(times):,} frames late")
    return True


def run(settings: Settings) -> bool:
    if not (shutil.which("node") and (WEB / "node_modules/@playwright/test").is_dir()):
        print("Left out: it needs Node, Chromium, and `npm ci` in web/.")
        return True
    return run_each(settings, redraw, scroll)
