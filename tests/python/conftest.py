import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

import ways

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 120  # Seconds. It ends a hung test; it is no claim about speed.


@pytest.fixture
def python() -> Callable[..., str]:
    """Runs an interpreter that has the package, which must end cleanly, and gives what it printed."""

    def run(*arguments: str | Path) -> str:
        path = os.pathsep.join(map(str, [Path(ways.__file__).parent.parent, ROOT / "examples/python"]))
        done = subprocess.run(
            [sys.executable, *arguments],
            env=os.environ | {"PYTHONPATH": path},
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


@pytest.fixture
def command() -> Callable[..., str]:
    """Runs the command that the environment variable WAYS names."""
    program = os.environ.get("WAYS", ROOT / "build/ways")
    return lambda *arguments: subprocess.check_output([program, *arguments], text=True, timeout=PATIENCE)
