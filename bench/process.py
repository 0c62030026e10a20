"""A fresh process for each measurement, bounded in time and memory."""

import os
import resource
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from bench.settings import ROOT, Settings

Command = Sequence[str | Path]
BYTES_IN_MAXRSS = 1 if sys.platform == "darwin" else 1024


class NoAnswerError(Exception):
    """The message is a word or two, to stand in a table; `detail` is what the engine said."""

    def __init__(self, message: str, detail: str = "") -> None:
        super().__init__(message)
        self.detail = detail


@contextmanager
def bounded(
    command: Command,
    settings: Settings,
    stdout: int | IO[bytes] = subprocess.PIPE,
    environment: Mapping[str, str] | None = None,
) -> Iterator[subprocess.Popen[bytes]]:
    """Starts a process; on the way out waits for it, and raises `NoAnswerError` unless it ended well."""
    late = threading.Event()

    def cap_memory() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (settings.memory << 20, settings.memory << 20))

    def stop() -> None:
        late.set()
        process.kill()

    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=stdout,
            stderr=errors,
            cwd=ROOT,
            env=environment,
            preexec_fn=cap_memory,
            start_new_session=True,
        )
        watchdog = threading.Timer(settings.timeout, stop)
        watchdog.start()
        try:
            # A process that stops reading has failed, which its status will tell.
            with suppress(BrokenPipeError):
                yield process
            process.wait()
        finally:
            watchdog.cancel()
            watchdog.join()
            process.kill()
            process.wait()
        if late.is_set():
            raise NoAnswerError("timed out")
        if process.returncode:
            errors.seek(0)
            last_line = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise NoAnswerError("failed", f"status {process.returncode}: {last_line}")


def output_of(
    command: Command, text: str, settings: Settings, environment: Mapping[str, str] | None = None
) -> bytes:
    with bounded(command, settings, environment=environment) as process:
        output, _ = process.communicate(text.encode())
    return output


def peak_bytes(command: Command, output: IO[bytes], settings: Settings, text: str = "") -> int:
    """The peak resident memory of a command that reads `text`, and whose stdout replaces `output`."""
    output.seek(0)
    output.truncate()
    with bounded(command, settings, output) as process:
        assert process.stdin
        with process.stdin:
            process.stdin.write(text.encode())
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss * BYTES_IN_MAXRSS
