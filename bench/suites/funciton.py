"""A run of the ocarina drawing against start-up, and the memory of a deep recursion."""

import statistics
import subprocess
import tempfile
import time

from bench.parts import run_each
from bench.process import Command, output_of, peak_bytes
from bench.settings import ROOT, Settings

TRIANGLE = ROOT / "examples/funciton/triangle.fnc"
DEPTH = 1_000_000
PAIRS_TO_A_REPEAT = 100


def seconds_of(command: Command) -> float:
    # Not `bounded`: its fork and its watchdog would take longer than the command.
    start = time.perf_counter()
    subprocess.run(command, input=b"bof", stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def ocarina(settings: Settings) -> bool:
    drawing = settings.data.parent / "funciton/ocarina.fnc"
    if not drawing.is_file():
        print(f"ocarina: left out, as there is no {drawing}")
        return True
    command: Command = [settings.ways, "funciton", "run", drawing]
    if output_of(command, "bof", settings) != output_of([settings.ways, "ocarina", "bof"], "", settings):
        print("ocarina: the staff is wrong")
        return False
    count = settings.repeats * PAIRS_TO_A_REPEAT
    pairs = [(seconds_of(command), seconds_of([settings.ways, "--version"])) for _ in range(count)]
    ours, start_up = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"ocarina: {ours * 1000:.2f} ms, {ours / start_up:.2f} times --version ({start_up * 1000:.2f} ms)")
    return True


def recursion(settings: Settings) -> bool:
    command: Command = [settings.ways, "funciton", "run", TRIANGLE]
    times, peaks = [], []
    with tempfile.TemporaryFile() as output:
        for _ in range(settings.repeats):
            start = time.perf_counter()
            peaks.append(peak_bytes(command, output, settings, str(DEPTH)))
            times.append(time.perf_counter() - start)
            output.seek(0)
            if output.read() != b"%d" % (DEPTH * (DEPTH + 1) // 2):
                print("recursion: the sum is wrong")
                return False
    seconds, peak = statistics.median(times), max(peaks)
    print(f"recursion: {DEPTH:,} calls deep in {seconds:.2f} s, {peak / 1e6:.0f} MB at its peak")
    return True


def run(settings: Settings) -> bool:
    return run_each(settings, ocarina, recursion)
