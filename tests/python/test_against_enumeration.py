"""Every operation, on seeded random dice, against its definition written out."""

import math
import operator
import random
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import product

import pytest

import ways
from ways import Distribution, d

Odds = dict[int, Fraction]
SEEDS = range(40)
ARITHMETIC = "add sub mul floordiv mod pow and_ or_ xor lt le eq ne ge gt".split()  # noqa: SIM905


def random_die(chance: random.Random, faces: Iterable[int] = range(-7, 8)) -> Distribution:
    most = chance.choice([1, 5, 2**70])
    return Distribution(
        {face: chance.randint(1, most) for face in chance.sample(list(faces), chance.randint(1, 4))}
    )


def odds_of(die: Distribution) -> Odds:
    return {outcome: Fraction(count, die.total()) for outcome, count in die.items()}


def enumerated(score: Callable[..., int], *dice: Distribution) -> Odds:
    counts: Counter[int] = Counter()
    for roll in product(*(die.items() for die in dice)):
        counts[int(score(*(face for face, _ in roll)))] += math.prod(count for _, count in roll)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


@pytest.mark.parametrize("name", ARITHMETIC)
def test_operators_do_to_each_pair_what_they_do_to_ints(name: str) -> None:
    apply = getattr(operator, name)
    rights = {"pow": range(6), "floordiv": [-3, -2, -1, 1, 2, 5], "mod": [-3, -2, -1, 1, 2, 5]}
    for chance in map(random.Random, SEEDS):
        a, b = random_die(chance), random_die(chance, rights.get(name, range(-7, 8)))
        assert odds_of(apply(a, b)) == enumerated(apply, a, b)
        assert odds_of(apply(a, b.max())) == enumerated(apply, a, Distribution([b.max()]))
        assert odds_of(apply(a.min(), b)) == enumerated(apply, Distribution([a.min()]), b)


@pytest.mark.parametrize("seed", SEEDS)
def test_signs_sums_and_maps(seed: int) -> None:
    chance = random.Random(seed)
    die, other, count = random_die(chance), random_die(chance), random_die(chance, range(-3, 4))
    for apply in (operator.neg, operator.pos, abs):
        assert odds_of(apply(die)) == enumerated(apply, die)

    def first(n: int, *faces: int) -> int:
        return sum(faces[: abs(n)]) * (-1 if n < 0 else 1)

    assert odds_of(count @ die) == enumerated(first, count, die, die, die)
    assert odds_of(count.min() @ die) == enumerated(first, Distribution([count.min()]), die, die, die)
    assert odds_of(die.map(lambda x: x * x % 5)) == enumerated(lambda x: x * x % 5, die)
    mapped = die.map(lambda x: other + x if x % 2 else 1)
    assert odds_of(mapped) == enumerated(lambda x, y: y + x if x % 2 else 1, die, other)
    assert odds_of(die.map({die.min(): other})) == enumerated(
        lambda x, y: y if x == die.min() else x, die, other
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_keeping(seed: int) -> None:
    chance = random.Random(seed)
    die = random_die(chance)
    rolls, keep, drop = chance.randint(0, 4), chance.randint(0, 5), chance.randint(0, 3)

    def kept(start: int, stop: int | None, dice: list[Distribution], *, down: bool = False) -> Odds:
        return enumerated(lambda *faces: sum(sorted(faces, reverse=down)[start:stop]), *dice)

    pool = [die] * rolls
    assert odds_of(die.highest(rolls)) == kept(0, 1, pool, down=True)
    assert odds_of(die.highest(rolls, keep, drop)) == kept(drop, drop + keep, pool, down=True)
    assert odds_of(die.lowest(rolls, keep, drop)) == kept(drop, drop + keep, pool)
    assert odds_of(die.lowest(rolls, drop=drop)) == kept(drop, None, pool)
    assert odds_of(die.middle(4, 2)) == kept(1, 3, [die] * 4)
    assert odds_of(die.middle(4, tie="low")) == kept(1, 2, [die] * 4)
    assert odds_of(die.middle(4, tie="high")) == kept(2, 3, [die] * 4)
    unlike = [die, random_die(chance), die, random_die(chance)]
    assert odds_of(ways.highest(*unlike, keep=keep)) == kept(0, keep, unlike, down=True)
    assert odds_of(ways.lowest(*unlike, keep=keep)) == kept(0, keep, unlike)


@pytest.mark.parametrize("seed", SEEDS)
def test_exploding_and_rerolling(seed: int) -> None:
    chance = random.Random(seed)
    die, depth = random_die(chance), chance.randint(0, 3)
    chosen = set(chance.sample(range(-7, 8), 8))
    pool = [die] * (depth + 1)

    def chain(faces: tuple[int, ...], again: set[int]) -> tuple[int, ...]:
        return faces[: next((at + 1 for at, face in enumerate(faces) if face not in again), None)]

    exploded = die.explode(chosen, depth=depth)
    assert odds_of(exploded) == enumerated(lambda *faces: sum(chain(faces, chosen)), *pool)
    assert exploded.truncated == enumerated(lambda *faces: set(faces) <= chosen, *pool).get(1, 0)
    assert exploded.equals(die.explode(lambda face: face in chosen, depth=depth))
    assert odds_of(die.explode(depth=depth)) == enumerated(
        lambda *faces: sum(chain(faces, {die.max()})), *pool
    )
    assert odds_of(die.reroll(chosen, depth=depth)) == enumerated(
        lambda *faces: chain(faces, chosen)[-1], *pool
    )
    assert odds_of(die.reroll(depth=depth)) == enumerated(lambda *faces: chain(faces, {die.min()})[-1], *pool)
    if rest := {face: count for face, count in die.items() if face not in chosen}:
        assert odds_of(die.reroll(chosen, depth="inf")) == odds_of(Distribution(rest))
        assert die.map(dict.fromkeys(chosen, Distribution([]))).equals(Distribution(rest))


@pytest.mark.parametrize("seed", SEEDS)
def test_figures(seed: int) -> None:
    chance = random.Random(seed)
    die, value = random_die(chance), chance.randint(-8, 8)
    odds = odds_of(die)
    mean = sum(face * share for face, share in odds.items())
    variance = sum((face - mean) ** 2 * share for face, share in odds.items())
    assert (die.mean(), die.variance(), die.sd()) == (mean, variance, pytest.approx(math.sqrt(variance)))
    assert (die.min(), die.max(), die.probability(value)) == (min(odds), max(odds), odds.get(value, 0))
    for sign, name in {"<": "lt", "<=": "le", "==": "eq", "!=": "ne", ">=": "ge", ">": "gt"}.items():
        for bound in (value, 10**30, -(10**30)):
            passes = getattr(operator, name)
            assert die.probability(sign, bound) == sum(odds[face] for face in odds if passes(face, bound))
    for n in range(13):
        assert die.quantile(n, 12) == min(
            face for face in odds if die.probability("<=", face) >= Fraction(n, 12)
        )


def distance(a: Distribution, b: Distribution) -> Fraction:
    return sum(abs(a.probability(x) - b.probability(x)) for x in {*a.outcomes(), *b.outcomes()}) / Fraction(2)


@pytest.mark.parametrize(
    "operation",
    [
        lambda x: x + x,
        lambda x: 1 - x,
        lambda x: abs(-x),
        lambda x: x > 9,
        lambda x: 3 @ x,
        lambda x: d(3) @ x,
        lambda x: x @ d(2),
        lambda x: x.highest(3, 2),
        lambda x: ways.highest(x, x, 4),
        lambda x: x.explode([1], depth=2),
        lambda x: x.reroll(range(8), depth=3),
        lambda x: x.reroll(range(8), depth="inf"),
        lambda x: x.map(lambda face: face // 2),
        lambda x: x.map(lambda face: face if face > 7 else Distribution([])),
        lambda x: d(4).map({1: x, 2: Distribution([])}),
        lambda x: x.named("x"),
    ],
)
def test_truncation_bounds_the_error_after_every_operation(operation: Callable[..., Distribution]) -> None:
    shallow, deep = operation(d(4).explode(depth=2)), operation(d(4).explode(depth=12))
    assert 0 < deep.truncated < shallow.truncated < 1
    assert distance(shallow, deep) <= shallow.truncated
    (rough,) = ways.run("output d12", approximate=True)
    assert operation(rough).error_bound is not None
    assert operation(d(12)).error_bound is None
