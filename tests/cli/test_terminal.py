"""Terminals, signals, pipes and --watch."""

import os
import pty
import signal
import termios
from collections.abc import Iterator
from pathlib import Path

import pytest
from driving import ENDLESS, ENVIRONMENT, PATIENCE, read_until, running, ways

Terminal = tuple[int, int]


@pytest.fixture
def terminal() -> Iterator[Terminal]:
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (24, 40))
    yield screen, device
    os.close(screen)
    os.close(device)


def shown_on(terminal: Terminal, **environment: str) -> str:
    screen, device = terminal
    ways("run", "-e", "output 2d3", stdout=device, env=ENVIRONMENT | environment)
    os.write(device, b"END")
    return read_until(screen, b"END").decode()


def test_a_terminal_gets_colour_unless_it_is_unwanted(terminal: Terminal) -> None:
    assert "\x1b[" in shown_on(terminal)
    assert "\x1b[" not in shown_on(terminal, NO_COLOR="1")
    assert "\x1b[" not in shown_on(terminal, TERM="dumb")
    assert "\x1b[" not in ways("run", "-e", "output 2d3").stdout


def test_the_table_takes_the_width_of_the_terminal(terminal: Terminal) -> None:
    assert max(map(len, shown_on(terminal, NO_COLOR="1").splitlines())) == 40


def test_a_long_run_shows_progress_until_ctrl_c(terminal: Terminal) -> None:
    screen, device = terminal
    with running("run", "-e", ENDLESS, stderr=device) as process:
        read_until(screen, b"working for")
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 130
        assert process.stdout.read() == b""


def test_a_closed_pipe_ends_the_run_quietly() -> None:
    with running("run", "-e", "output d100000") as process:
        read_until(process.stdout.fileno(), b"output 1")
        process.stdout.close()
        assert process.wait(PATIENCE) == 0
        assert process.stderr.read() == b""


def test_a_full_disk_is_an_error() -> None:
    with open("/dev/full", "w") as full:
        done = ways("run", "-e", "output d6", stdout=full)
    assert done.returncode == 1
    assert "no space left" in done.stderr


def test_watch_survives_renames_mistakes_and_deletion(tmp_path: Path) -> None:
    path, draft = tmp_path / "game.dice", tmp_path / "draft"
    path.write_text('output 1 named "first"')
    with running("run", path, "--watch") as process:
        results, messages = process.stdout.fileno(), process.stderr.fileno()
        read_until(results, b"first")
        draft.write_text('output 1 named "again"')
        draft.rename(path)
        read_until(results, b"again")
        path.write_text("output (")
        read_until(messages, b"error")
        path.unlink()
        read_until(messages, b"cannot read")
        path.write_text('output 1 named "last"')
        read_until(results, b"last")
        process.stdout.close()
        assert process.wait(PATIENCE) == 0
