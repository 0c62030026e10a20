"""Real programs that take anydyce 0.5 to 5 seconds, against anydyce and Eurydice."""

from bench.cases import real_programs
from bench.comparison import compare
from bench.settings import Settings
from bench.sides.eurydice import eurydice
from bench.sides.python import anydyce
from bench.sides.ways import ways


def run(settings: Settings) -> bool:
    peers = [anydyce(settings), eurydice(settings)]
    return compare(real_programs("heavy.jsonl", settings), ways(settings), peers, settings)
