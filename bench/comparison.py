"""A table of times and ratios: Ways and some peers on the same programs."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from bench.answers import Answer
from bench.cases import Case
from bench.measurement import Side, WrongAnswerError, measure
from bench.process import NoAnswerError
from bench.settings import Settings


@dataclass
class Record:
    """How one peer has fared."""

    side: Side
    ratios: dict[str, float] = field(default_factory=dict)
    left_out: Counter[str] = field(default_factory=Counter)
    at_fault: bool = False

    def add(self, case: Case, truth: Answer, our_seconds: float, repeats: int) -> list[str]:
        """Times the peer, and returns its two cells of the table."""
        try:
            seconds = measure(self.side, case, truth, repeats).seconds
        except NoAnswerError as problem:
            self.left_out[str(problem)] += 1
            self.at_fault |= isinstance(problem, WrongAnswerError) and not self.side.may_differ
            return [str(problem), "-"]
        self.ratios[case.name] = seconds / our_seconds
        return [milliseconds(seconds), ratio(self.ratios[case.name])]

    def summary(self) -> str:
        text = f"Against {self.side.name}, on {len(self.ratios)} programs"
        if self.ratios:
            mean = statistics.geometric_mean(self.ratios.values())
            worst = min(self.ratios, key=self.ratios.__getitem__)
            text += f": geometric mean {ratio(mean)}, minimum {ratio(self.ratios[worst])} ({worst})"
        if self.left_out:
            text += "; left out: " + ", ".join(f"{why} {count}" for why, count in self.left_out.items())
        return text


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.3f}"


def ratio(value: float) -> str:
    return f"{value:,.2f}x" if value < 10 else f"{value:,.1f}x"


def print_row(name: str, cells: Sequence[str], remark: str = "") -> None:
    print(f"{name:<22}{''.join(f'{cell:>14}' for cell in cells)}  {remark}".rstrip(), flush=True)


def compare(cases: Sequence[Case], ours: Side, peers: Sequence[Side | None], settings: Settings) -> bool:
    """Prints the table. True if Ways answered every program rightly and no faithful peer disagreed."""
    cases = [case for case in cases if settings.selects(case.name)][: settings.first]
    if not cases:
        print("No programs to run.")
        return True

    records = [Record(peer) for peer in peers if peer]
    headings = [heading for record in records for heading in (f"{record.side.name} ms", "ratio")]
    print_row("program", [f"{ours.name} ms", *headings])
    answered = 0
    for case in cases:
        try:
            timing = measure(ours, case, Answer(case.digest) if case.digest else None, settings.repeats)
        except NoAnswerError as problem:
            print_row(case.name, [str(problem)], problem.detail)
            continue
        answered += 1
        cells = [milliseconds(timing.seconds)]
        for record in records:
            cells += record.add(case, timing.answer, timing.seconds, settings.repeats)
        print_row(case.name, cells)

    print(f"{ours.name} answered {answered} of {len(cases)}.")
    for record in records:
        print(record.summary())
    return answered == len(cases) and not any(record.at_fault for record in records)
