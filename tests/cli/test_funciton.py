"""ways funciton: the examples, the drawings that pack emits, and repair."""

import re
from pathlib import Path

import pytest
from driving import ROOT, ways
from tables import generated_tables, text_of

EXAMPLES = ROOT / "examples/funciton"
TRIANGLE = EXAMPLES / "triangle.fnc"


def printed(*arguments: str | Path, stdin: str = "") -> str:
    done = ways("funciton", "run", *arguments, stdin=stdin)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(
    ("name", "stdin", "stdout"),
    [
        ("greeting", "Zoë 😀\n", "Hi, Zoë 😀\n"),
        ("lambda", "12", "145"),
        ("triangle", "0", "0"),
        ("triangle", "200000", "20000100000"),
    ],
)
def test_an_example_prints_its_answer_and_nothing_else(name: str, stdin: str, stdout: str) -> None:
    assert printed(EXAMPLES / f"{name}.fnc", stdin=stdin) == stdout


def test_an_emitted_drawing_gives_every_value_back(tmp_path: Path) -> None:
    drawing = tmp_path / "table.fnc"
    for table in generated_tables():
        emitted = ways("pack", "-", "--emit", "funciton", stdin=text_of(table))
        drawing.write_text(emitted.stdout, encoding="utf-8")
        assert {key: int(printed(drawing, stdin=key)) for key in table} == table


def test_a_function_may_be_in_another_file(tmp_path: Path) -> None:
    _, function, program = TRIANGLE.read_text(encoding="utf-8").split("\n\n")
    (tmp_path / "function.fnc").write_text(function, encoding="utf-16", newline="\r\n")
    (tmp_path / "program.fnc").write_text(program, encoding="utf-8-sig")
    assert printed(tmp_path / "function.fnc", tmp_path / "program.fnc", stdin="4") == "10"
    alone = ways("funciton", "run", "program.fnc", stdin="4", cwd=tmp_path)
    assert (alone.returncode, alone.stdout) == (1, "")
    assert re.match(r"program.fnc:\d+:\d+: error: .*Σ", alone.stderr)


def test_the_trace_goes_to_stderr() -> None:
    done = ways("funciton", "run", TRIANGLE, "--trace", stdin="3")
    assert done.stdout == "6"
    assert re.findall(r"triangle.fnc:\d+:\d+: in Σ: \+ = (\d+)", done.stderr) == ["1", "3", "6"]


def test_the_trace_shortens_a_long_value() -> None:
    done = ways("funciton", "run", EXAMPLES / "greeting.fnc", "--trace", stdin="a" * 1000)
    assert "(20986 bits)" in done.stderr
    assert len(done.stderr) < 1000


def test_a_collapsed_drawing_is_refused_until_it_is_repaired(tmp_path: Path) -> None:
    drawing = tmp_path / "pasted.fnc"
    drawing.write_text(re.sub(" +", " ", TRIANGLE.read_text(encoding="utf-8")), encoding="utf-8")
    refused = ways("funciton", "run", drawing, stdin="4")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "ways funciton repair" in refused.stderr
    repaired = ways("funciton", "repair", drawing)
    assert repaired.returncode == 0, repaired.stderr
    drawing.write_text(repaired.stdout, encoding="utf-8")
    assert printed(drawing, stdin="4") == "10"


@pytest.mark.parametrize("option", ["--max-memory=10M", "--timeout=0.02", "--max-source=9"])
def test_an_endless_recursion_stops_at_a_limit(option: str) -> None:
    done = ways("funciton", "run", TRIANGLE, option, stdin="-1")
    assert (done.returncode, done.stdout) == (3, "")
    assert option.partition("=")[0] in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Usage: ways funciton COMMAND"),
        ("a.fnc", "ways funciton run a.fnc"),
        ("run", "name the drawing"),
        ("run - -", "only once"),
        ("repair a.fnc b.fnc", "one drawing"),
    ],
)
def test_a_wrong_command_line_is_status_2(arguments: str, cause: str) -> None:
    done = ways("funciton", *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
