"""How many ten-sided dice does it take to reach a target with the best three? Each case is a task."""

from concurrent.futures import Executor, ThreadPoolExecutor
from fractions import Fraction
from itertools import product

import ways

PROGRAM = "output [highest 3 of DICE d 10] >= TARGET"
DICE = range(3, 9)
TARGETS = (15, 20, 25)


def chance(case: tuple[int, int]) -> Fraction:
    dice, target = case
    # The sweep has the processors busy already.
    (success,) = ways.run(PROGRAM, variables={"DICE": dice, "TARGET": target}, threads=1)
    return success.probability(1)


def sweep(executor: Executor) -> dict[tuple[int, int], Fraction]:
    cases = list(product(DICE, TARGETS))
    return dict(zip(cases, executor.map(chance, cases), strict=True))


if __name__ == "__main__":
    # Threads are enough, since Ways works without the GIL.
    with ThreadPoolExecutor() as threads:
        chances = sweep(threads)
    print("dice", *(f"{target:>6}+" for target in TARGETS))
    for dice in DICE:
        print(f"{dice:>4}", *(f"{float(chances[dice, target]):7.2%}" for target in TARGETS))
