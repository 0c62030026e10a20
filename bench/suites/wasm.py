"""The static site's engine against one native thread, and the size of its download."""

import gzip
import shutil
import statistics
from collections.abc import Sequence
from dataclasses import replace

from bench.cases import Case, real_programs
from bench.comparison import milliseconds, print_row, ratio
from bench.measurement import WrongAnswerError
from bench.process import Command, NoAnswerError, output_of
from bench.settings import ROOT, Settings
from bench.sides.ways import request_for, run_command, timing_in

SITE = ROOT / "build/site"
BATCH = ROOT / "build/wasm/batch.mjs"
TARGET_RATIO = 5
TARGET_BYTES = 1_500_000
# Node reserves far more address space than it uses, and the module has a limit of its own.
NODE_MEBIBYTES = 1 << 20


def seconds_in_turn(command: Command, cases: Sequence[Case], settings: Settings) -> list[float]:
    """The time of each case, when one process answers them all."""
    patient = replace(settings, timeout=settings.timeout * len(cases))
    lines = output_of(command, "".join(map(request_for, cases)), patient).splitlines()
    seconds = []
    for case, line in zip(cases, lines, strict=True):
        try:
            timing = timing_in(line)
            if timing.answer.digest != case.digest:
                raise WrongAnswerError
        except NoAnswerError as problem:
            raise NoAnswerError(f"{case.name} {problem}", problem.detail) from None
        seconds.append(timing.seconds)
    return seconds


def median_seconds(batches: Sequence[Sequence[Case]], settings: Settings) -> list[list[float]]:
    """The native times and WebAssembly's, with a process to a batch. The sides take turns."""
    sides: list[tuple[Command, Settings]] = [
        ([*run_command(replace(settings, threads=1)), "--batch"], settings),
        (["node", BATCH], replace(settings, memory=NODE_MEBIBYTES)),
    ]
    rounds: list[list[list[float]]] = [[], []]
    for _ in range(settings.repeats):
        for (command, bounds), times in zip(sides, rounds, strict=True):
            times.append([time for batch in batches for time in seconds_in_turn(command, batch, bounds)])
    return [[statistics.median(column) for column in zip(*times, strict=True)] for times in rounds]


def print_summary(title: str, cases: Sequence[Case], native: list[float], wasm: list[float]) -> None:
    ratios = {case.name: slow / fast for case, fast, slow in zip(cases, native, wasm, strict=True)}
    worst = max(ratios, key=ratios.__getitem__)
    print(
        f"{title}: geometric mean {ratio(statistics.geometric_mean(ratios.values()))} of the native time, "
        f"maximum {ratio(ratios[worst])} ({worst}); median times {milliseconds(statistics.median(wasm))} "
        f"and {milliseconds(statistics.median(native))} ms"
    )


def print_download() -> None:
    sizes = {path.name: len(gzip.compress(path.read_bytes())) for path in sorted(SITE.iterdir())}
    for name, size in sizes.items():
        print(f"{name:<32}{size:>12,}")
    print(f"The whole site, gzipped: {sum(sizes.values()):,} bytes (target: under {TARGET_BYTES:,}).")


def run(settings: Settings) -> bool:
    if not (SITE.is_dir() and BATCH.is_file() and shutil.which("node")):
        print("Not found: the static site (scripts/site builds it)")
        return True
    print_download()
    cases = [case for case in real_programs("heavy.jsonl", settings) if settings.selects(case.name)]
    cases = cases[: settings.first]
    if not cases:
        return True
    try:
        native, wasm = median_seconds([cases], settings)
        native_alone, wasm_alone = median_seconds([[case] for case in cases], settings)
    except NoAnswerError as problem:
        print(f"No answer: {problem} {problem.detail}")
        return False

    print_row("program", ["native ms", "wasm ms", "ratio", "fresh native", "fresh wasm", "ratio"])
    for case, *times in zip(cases, native, wasm, native_alone, wasm_alone, strict=True):
        cells = []
        for fast, slow in times[:2], times[2:]:
            cells += [milliseconds(fast), milliseconds(slow), ratio(slow / fast)]
        print_row(case.name, cells)
    print(f"Both gave the recorded answers to all {len(cases)}. The target is {TARGET_RATIO}x.")
    print_summary("One process for all, as a page keeps its worker", cases, native, wasm)
    print_summary(
        "A fresh process for each, with the compiling that it needs", cases, native_alone, wasm_alone
    )
    return True
