"""Built-in operations at large sizes, against hand-written Icepool."""

from bench.cases import own_programs
from bench.comparison import compare
from bench.settings import Settings
from bench.sides.python import icepool
from bench.sides.ways import ways


def run(settings: Settings) -> bool:
    return compare(own_programs("kernel"), ways(settings), [icepool(settings)], settings)
