"""Timing one engine on one program."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass

from bench.answers import Answer, agrees
from bench.cases import Case
from bench.process import NoAnswerError


@dataclass(frozen=True)
class Timing:
    seconds: float
    answer: Answer


@dataclass(frozen=True)
class Side:
    name: str
    run: Callable[[Case], Timing]  # in a fresh process; raises NoAnswerError
    may_differ: bool = False  # known to read some programs in its own way, so that is no fault of the run


class WrongAnswerError(NoAnswerError):
    def __init__(self) -> None:
        super().__init__("differs")


def measure(side: Side, case: Case, truth: Answer | None, repeats: int) -> Timing:
    """The median time. Every run must agree with `truth`, or with the first run if there is none."""
    times = []
    for _ in range(repeats):
        timing = side.run(case)
        truth = truth or timing.answer
        if not agrees(timing.answer, truth):
            raise WrongAnswerError
        times.append(timing.seconds)
    return Timing(statistics.median(times), timing.answer)
