"""Large rolls in tabletop notation, against hand-written Icepool."""

from bench.cases import Case
from bench.comparison import compare
from bench.settings import Settings
from bench.sides.python import icepool
from bench.sides.ways import ways

NOTATIONS = ["20d100", "100d10kh10", "50d10!>=8", "20d6r<2kh10"]


def run(settings: Settings) -> bool:
    cases = [Case(text, text, None, "notation") for text in NOTATIONS]
    return compare(cases, ways(settings), [icepool(settings)], settings)
