"""Small calls from Python, against the same calls from C++ (calls.cpp)."""

import json
import subprocess
import sys

from bench.comparison import print_row
from bench.process import output_of
from bench.settings import ROOT, Settings

BUILD = ROOT / "build/release"
INTERPRETER = ROOT / "build/venv/bin/python"
MOST_EXTRA_MICROSECONDS = 20
CALLS = {
    "run": "run('output 3d6')[0]",
    "variables": "run('output Nd6', variables={'N': 3})[0]",
    "odds": "odds('4d6kh3')",
    "roll": "roll('2d6', seed=1).odds",
    "d": "d(6)",
    "add": "d6 + d6",
    "pool": "3 @ d6",
    "highest": "d6.highest(4, 3)",
    "explode": "d6.explode()",
    "compare": "d6 > d6",
}
# As in calls.cpp: the best of 20 batches of 500.
PYTHON_SIDE = """
import json, sys, timeit
sys.path.insert(0, sys.argv[1])
from ways import *
d6 = d(6)
for name, call in json.loads(sys.argv[2]).items():
    best = min(timeit.repeat(call, "import gc; gc.enable()", globals=globals(), repeat=20, number=500))
    print(name, best / 500, eval(call).total())
"""


def best_of(command: list[str], settings: Settings) -> dict[str, tuple[float, str]]:
    """Microseconds, and the total of ways."""
    results: dict[str, tuple[float, str]] = {}
    for _ in range(settings.repeats):
        for line in output_of([*command], "", settings).decode().splitlines():
            name, seconds, total = line.split()
            result = float(seconds) * 1e6, total
            results[name] = min(result, results.get(name, result))
    return results


def run(settings: Settings) -> bool:
    calls = {name: call for name, call in CALLS.items() if settings.selects(name)}
    if not calls:
        print("No programs to run.")
        return True
    build = ["cmake", "--build", "--preset", "release", "-t", "ways_python", "bench_calls"]
    if subprocess.run(build, cwd=ROOT, stdout=subprocess.DEVNULL).returncode != 0:
        print("The extension cannot be built; scripts/test sets it up.", file=sys.stderr)
        return False
    native = best_of([str(BUILD / "bench_calls")], settings)
    python = best_of(
        [str(INTERPRETER), "-c", PYTHON_SIDE, str(BUILD / "python"), json.dumps(calls)], settings
    )

    print_row("call", ["C++ µs", "Python µs", "extra µs"])
    extras = {name: python[name][0] - native[name][0] for name in calls}
    wrong = [name for name in calls if python[name][1] != native[name][1]]
    for name, call in calls.items():
        cells = [f"{time:.2f}" for time in (native[name][0], python[name][0], extras[name])]
        print_row(name, cells, "the answers differ" if name in wrong else call)
    print(f"At most {max(extras.values()):.1f} µs extra; the target is under {MOST_EXTRA_MICROSECONDS}.")
    return not wrong
