"""Runs the command that the environment variable WAYS names."""

import json
import os
import resource
import select
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
WAYS = Path(os.environ.get("WAYS", ROOT / "build/ways")).resolve()
ENVIRONMENT = {"PATH": os.environ["PATH"], "TERM": "xterm", "COLUMNS": "80"}
ADDRESS_SPACE = 2 << 30
PATIENCE = 120  # Seconds. It ends a hung test; it is no claim about speed.

ENDLESS = "loop A over {1..99999} { loop B over {1..99999} { loop C over {1..99999} { X: A } } } output X"


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))


def ways(*arguments: str | Path, stdin: str = "", **options: Any) -> subprocess.CompletedProcess[str]:
    defaults: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": ENVIRONMENT}
    return subprocess.run(
        [WAYS, *arguments],
        input=stdin,
        encoding="utf-8",
        timeout=PATIENCE,
        preexec_fn=cap_memory,
        **defaults | options,
    )


def outputs(*arguments: str | Path, stdin: str = "") -> Any:
    done = ways("run", *arguments, "--format", "json", stdin=stdin)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["outputs"]


@contextmanager
def running(*arguments: str | Path, **options: Any) -> Iterator[Any]:
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    options = pipes | options
    with subprocess.Popen([WAYS, *arguments], bufsize=0, env=ENVIRONMENT, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(descriptor: int, wanted: bytes) -> bytes:
    seen = b""
    while wanted not in seen:
        assert select.select([descriptor], [], [], PATIENCE)[0], f"no {wanted!r} in {seen!r}"
        block = os.read(descriptor, 65536)
        assert block, f"no {wanted!r} in {seen!r}"
        seen += block
    return seen
