"""The PAR sheet of a 5x3 game with 20 lines and 10^10 combinations, against walking its cycle."""

import json
import statistics
import subprocess
import tempfile
import time

from bench.process import Command, output_of, peak_bytes
from bench.settings import ROOT, Settings

GAME = ROOT / "bench/games/big-twenty-lines.toml"
RTP = "44614371922078273/61249063000000000"
VARIANCE = "17515573561476711759/4000000000000000000"
WALKED = 100_000_000


def walk_seconds(settings: Settings) -> float:
    subprocess.run(
        ["cmake", "--build", "--preset", "release", "-t", "bench_walk"],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    command: Command = [ROOT / "build/release/bench_walk", GAME, str(WALKED)]
    times = [json.loads(output_of(command, "", settings))["seconds"] for _ in range(settings.repeats)]
    return float(statistics.median(times))


def run(settings: Settings) -> bool:
    threads = ["--threads", str(settings.threads)] if settings.threads else []
    command: Command = [settings.ways, "reels", "par", GAME, "--format", "json", *threads]
    times, peaks = [], []
    with tempfile.TemporaryFile() as output:
        for _ in range(settings.repeats):
            start = time.perf_counter()
            peaks.append(peak_bytes(command, output, settings))
            times.append(time.perf_counter() - start)
        output.seek(0)
        sheet = json.load(output)
    if (sheet["rtp"], sheet["variance"]) != (RTP, VARIANCE):
        print("The sheet is wrong.")
        return False
    ours = statistics.median(times)
    walk = walk_seconds(settings) * int(sheet["cycle"]) / WALKED
    print(f"Ways, the whole command: {ours * 1000:,.1f} ms, {max(peaks) / 1e6:.1f} MB at its peak")
    print(f"The walk, from {WALKED:,} combinations: {walk:,.0f} s")
    print(f"Ratio: {walk / ours:,.0f}x")
    return True
