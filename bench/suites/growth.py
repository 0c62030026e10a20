"""How the time of the naive programs grows when their pools are doubled, and doubled again."""

import re

from bench.cases import Case, own_programs
from bench.comparison import milliseconds, print_row
from bench.measurement import measure
from bench.process import NoAnswerError
from bench.settings import Settings
from bench.sides.ways import ways

SIZE = re.compile(r"^N: (\d+)", re.MULTILINE)
FACTORS = 1, 2, 4


def run(settings: Settings) -> bool:
    print_row("program", ["N", *(f"ms at {factor}N" for factor in FACTORS)])
    for case in own_programs("naive"):
        if not settings.selects(case.name):
            continue
        size = int(SIZE.findall(case.program)[0])
        cells = [str(size)]
        for factor in FACTORS:
            larger = Case(case.name, SIZE.sub(f"N: {size * factor}", case.program), None)
            try:
                cells.append(milliseconds(measure(ways(settings), larger, None, settings.repeats).seconds))
            except NoAnswerError as problem:
                print_row(case.name, [*cells, str(problem)], problem.detail)
                return False
        print_row(case.name, cells)
    return True
