"""A suite whose parts each measure and print something of their own."""

from collections.abc import Callable

from bench.process import NoAnswerError
from bench.settings import Settings


def run_each(settings: Settings, *parts: Callable[[Settings], bool]) -> bool:
    """Runs those that `--only` selects by name. True if every answer was right."""
    right = True
    for part in parts:
        try:
            if settings.selects(part.__name__):
                right &= part(settings)
        except NoAnswerError as problem:
            print(f"{part.__name__}: {problem} {problem.detail}")
            right = False
    return right
