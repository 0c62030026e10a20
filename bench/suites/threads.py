"""A call that must go through every combination, on two threads against one."""

from dataclasses import replace

from bench.cases import PROGRAMS, Case
from bench.comparison import compare
from bench.process import output_of
from bench.settings import Settings
from bench.sides.ways import run_command, ways

PROGRAM = PROGRAMS / "unmergeable.dice"


def run(settings: Settings) -> bool:
    one, two = replace(settings, threads=1), replace(settings, threads=2)
    if (
        len({output_of([*run_command(side), PROGRAM, "--format", "json"], "", side) for side in (one, two)})
        > 1
    ):
        print("The output depends on the number of threads.")
        return False
    case = Case(PROGRAM.stem, PROGRAM.read_text(encoding="utf-8"), None)
    return compare(
        [case], replace(ways(two), name="2 threads"), [replace(ways(one), name="1 thread")], settings
    )
