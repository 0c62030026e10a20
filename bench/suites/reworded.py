"""Naive mechanics in other words, against the same Icepool programs."""

from bench.cases import PROGRAMS, Case, own_programs
from bench.comparison import compare
from bench.settings import Settings
from bench.sides.python import icepool
from bench.sides.ways import ways


def run(settings: Settings) -> bool:
    cases = []
    for case in own_programs("naive"):
        path = PROGRAMS / f"{case.name.replace('naive', 'reworded')}.dice"
        if path.exists():
            cases.append(Case(case.name, path.read_text(encoding="utf-8"), case.digest))
    return compare(cases, ways(settings), [icepool(settings)], settings)
