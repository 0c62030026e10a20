"""The programs and notations, as someone who knows Icepool 2.2 would write them. Stdin names one."""

import functools
import json
import re
import time
from collections.abc import Callable
from typing import Any

import icepool
from icepool import d, d6, d10, d12, d20, d100

from bench.answers import digest
from bench.cases import PROGRAMS


def botch(n: int) -> Any:
    die = d10.map(lambda face: icepool.Vector([(face >= 7) + (face == 10), int(face == 1)]))
    return (n @ die).map(lambda hits, ones: -1 if hits == 0 and ones else max(0, hits - ones), star=True)


def rounds(n: int) -> Any:
    damage = 2 @ d6

    @functools.cache
    def needed(health: int) -> Any:
        return icepool.Die([0]) if health <= 0 else damage.map(lambda hit: needed(health - hit)) + 1

    return [needed(health) for health in range(n + 1)][-1]


PEERS: dict[str, Callable[[int], Any]] = {
    "kernel-sum": lambda n: n @ d100,
    "kernel-keep-half": lambda n: d20.highest(n, n // 2),
    "kernel-middle": lambda n: d10.middle(n, 5),
    "kernel-roll-and-keep": lambda n: d10.explode(depth=n).highest(n, 5),
    "kernel-successes": lambda n: n @ (d10 >= 8),
    "kernel-opposed": lambda n: n @ d6 > (n // 2) @ d12,
    "kernel-rolled-count": lambda n: (n @ d6) @ d6,
    "kernel-product": lambda n: d(n) * d(n) * d(n),
    "naive-straight": lambda n: d10.pool(n).largest_straight(),
    "naive-matching": lambda n: d10.pool(n).largest_count(),
    "naive-battle": lambda n: d6.pool(n).sort_pair(">", d6.pool(n)).size(),
    "naive-botch": botch,
    "naive-distinct": lambda n: d12.pool(n).unique().sum(),
    "naive-top-two": lambda n: (
        d20.pool(n).highest(2).expand().map(lambda a, b: (a + b) * (1 + (a == b)), star=True)
    ),
    "naive-point-cost": lambda n: n @ d6.highest(4, 3).map(lambda score: score - 8 + max(0, score - 13)),
    "naive-cancel": lambda n: (d6.pool(n) - d6.pool(n)).highest(1).sum(),
    "naive-rounds": rounds,
}

NOTATIONS: dict[str, Callable[[], Any]] = {
    "20d100": lambda: 20 @ d100,
    "100d10kh10": lambda: d10.highest(100, 10),
    "50d10!>=8": lambda: 50 @ d10.explode([8, 9, 10], depth=10),
    "20d6r<2kh10": lambda: d6.reroll([1], depth="inf").highest(20, 10),
}


def at_its_size(name: str) -> Callable[[], Any]:
    size = int(re.findall(r"^N: (\d+)", (PROGRAMS / f"{name}.dice").read_text(), re.MULTILINE)[0])
    return functools.partial(PEERS[name], size)


if __name__ == "__main__":
    name = input()
    work = NOTATIONS.get(name) or at_its_size(name)
    start = time.perf_counter()
    die = work()
    seconds = time.perf_counter() - start
    table = {int(value): ways for value, ways in die.items()}
    print(json.dumps({"seconds": seconds, "digest": digest([table])}))
