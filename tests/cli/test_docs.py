"""Runs the `console` blocks of README.md and docs/*.md.

Each `$ ` line that calls `ways` or `scripts/ways` is given to the shell, and what it writes to stdout and
stderr must be the lines below it. A line of `...` stands for any lines, and "seconds" may have any value.
"""

import re
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from driving import ENVIRONMENT, PATIENCE, ROOT, WAYS


def is_whole(command: str) -> bool:
    try:
        shlex.split(command, comments=True)
    except ValueError:
        return False
    return True


def commands_in(block: str) -> Iterator[tuple[str, list[str]]]:
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, *lines = step.splitlines()
        while not is_whole(command):
            command += "\n" + lines.pop(0)
        if re.search(r"\bways ", command):
            yield command, lines


def blocks() -> Iterator[object]:
    for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text(encoding="utf-8")
        for block in re.finditer(r"^```console\n(.*?)^```", text, flags=re.MULTILINE | re.DOTALL):
            line = text.count("\n", 0, block.start()) + 1
            if commands := list(commands_in(block[1])):
                yield pytest.param(commands, id=f"{page.name}:{line}")


def steady(lines: list[str]) -> str:
    text = "".join(line.rstrip() + "\n" for line in lines).rstrip("\n") + "\n"
    return re.sub(r'"seconds":[-+.e\d]+', '"seconds":0', text)


@pytest.mark.parametrize("commands", list(blocks()))
def test_the_docs_show_real_output(commands: list[tuple[str, list[str]]], tmp_path: Path) -> None:
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/ways").symlink_to(WAYS)
    environment = ENVIRONMENT | {"PATH": f"{tmp_path}/scripts:{ENVIRONMENT['PATH']}"}
    for command, lines in commands:
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=tmp_path,
            env=environment,
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        shown, promised = steady(done.stdout.splitlines()), steady(lines)
        pattern = "(?:.*\n)*".join(map(re.escape, re.split(r"^ *\.\.\.\n", promised, flags=re.MULTILINE)))
        assert re.fullmatch(pattern, shown), f"$ {command}\n{shown}"
