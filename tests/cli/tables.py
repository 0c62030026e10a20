"""Seeded tables for `ways pack`, with keys that mean something in C, JSON, CSV or Funciton."""

import random
from collections.abc import Iterator, Mapping

PIECES = [*"abcXYZ019 #,;\"'\\%@é╔─€😀\t", "*/", "??/"]
WIDTHS = [1, 2, 7, 8, 13, 32, 40, 63, 64, 65, 200, 300]


def generated_tables() -> Iterator[dict[str, int]]:
    generator = random.Random(1998)
    yield {"": 0}
    for width in WIDTHS:
        size = generator.randint(2, 12)
        keys = ["".join(generator.choices(PIECES, k=generator.randint(1, 6))) for _ in range(size)]
        yield {key: generator.getrandbits(width) for key in keys} | {"full": 2**width - 1}


def text_of(table: Mapping[str, int]) -> str:
    rows = []
    for index, (key, value) in enumerate(table.items()):
        quoted = key.replace('"', '""')
        rows.append(f'"{quoted}"\t{(str(value), hex(value), bin(value))[index % 3]}\n')
    return "".join(rows)


def number_of(key: str) -> int:
    return sum(ord(letter) << 21 * index for index, letter in enumerate(key))
