"""Eurydice, timed through its prompt. README.md says why this is a lower bound on its time."""

import os
import pty
import re
import shutil
import termios
import time
import tty
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from bench.answers import Answer, Percentages
from bench.measurement import Side, Timing
from bench.process import NoAnswerError, bounded
from bench.settings import Settings

MARKER = b'output 0 named "marker" '
ROW = re.compile(rb" *(-?\d+) +(\d+\.\d+)% \|")
WARM_UPS = 5
SHORTEST_TIME = 1e-6
# The narrowest terminal that it can draw in, so the bars are short.
ROWS_AND_COLUMNS = (24, 21)


def on_one_line(program: str) -> bytes:
    """The prompt runs each line as it comes, and has its own rules for comments."""
    without_comments = re.sub(r'("[^"]*")|\\[^\\]*\\', lambda match: match[1] or " ", program)
    return " ".join(without_comments.split()).encode()


def lines_of(screen: IO[bytes]) -> Iterator[bytes]:
    with suppress(OSError):  # how a terminal tells that its other end is closed
        yield from screen


def read_tables(lines: Iterator[bytes]) -> Percentages:
    tables: Percentages = []
    for line in lines:
        if line.endswith(b":\n"):
            tables.append({})
        elif tables and (row := ROW.match(line)):
            tables[-1][int(row[1])] = float(row[2])
    return tables


def time_to_marker(keyboard: IO[bytes], lines: Iterator[bytes], program: bytes, last: bool) -> float:
    """A whole line is evaluated before any output is printed, so the marker shows when that has ended."""
    start = time.perf_counter()
    keyboard.write(MARKER + program + b"\n")
    keyboard.flush()
    if last:
        keyboard.close()  # or the prompt would wait for ever after a syntax error
    next(lines, None)
    seconds = time.perf_counter() - start
    next(lines, None)  # the marker's one row
    return seconds


def time_program(path: Path, program: str, settings: Settings) -> Timing:
    # Without a terminal to ask for its width, it starts `tput` for each output.
    ours, theirs = pty.openpty()
    tty.setraw(theirs)
    termios.tcsetwinsize(theirs, ROWS_AND_COLUMNS)
    with open(ours, "rb") as screen, bounded([path], settings, theirs, {"TERM": "xterm"}) as process:
        os.close(theirs)
        assert process.stdin
        lines = lines_of(screen)
        round_trip = min(time_to_marker(process.stdin, lines, b"", last=False) for _ in range(WARM_UPS))
        seconds = time_to_marker(process.stdin, lines, on_one_line(program), last=True)
        tables = read_tables(lines)
    if not tables:
        raise NoAnswerError("refused")
    return Timing(max(seconds - round_trip, SHORTEST_TIME), Answer(percentages=tables))


def eurydice(settings: Settings) -> Side | None:
    found = shutil.which(settings.eurydice or "eurydice_cli")
    if not found:
        print("Not found: Eurydice (put eurydice_cli on PATH, or give --eurydice PATH)")
        return None
    path = Path(found).absolute()
    return Side("Eurydice", lambda case: time_program(path, case.program, settings), may_differ=True)
