"""ways run --batch."""

import json
from typing import Any

from driving import ENDLESS, read_until, running, ways


def request(id_: object, program: str) -> str:
    return json.dumps({"id": id_, "program": program}) + "\n"


def replies(lines: str, *options: str) -> list[Any]:
    done = ways("run", "--batch", *options, stdin=lines)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def kinds(answers: list[Any]) -> list[tuple[object, str]]:
    return [(answer["id"], answer["error"]["kind"] if "error" in answer else "done") for answer in answers]


def test_each_reply_comes_before_the_next_request_is_read() -> None:
    with running("run", "--batch") as process:
        for sides in [4, 6]:
            process.stdin.write(request(sides, f"output d{sides}").encode())
            reply = json.loads(read_until(process.stdout.fileno(), b"\n"))
            assert (reply["id"], reply["outputs"][0]["max"]) == (sides, sides)


def test_a_bad_line_costs_only_itself() -> None:
    lines = (
        "\ufeff"
        + request(1, "output 1")
        + "nonsense\n\r\n"
        + '{"id": 2}\r\n'
        + request(3, "output 1").strip()
    )
    assert kinds(replies(lines)) == [(1, "done"), (None, "request"), (2, "request"), (3, "done")]


def test_an_overlong_line_costs_only_itself() -> None:
    lines = request(1, " " * 500_000) + request(2, " " * 70_000) + request(3, "output 1")
    assert kinds(replies(lines, "--max-source", "100")) == [(1, "limit"), (2, "limit"), (3, "done")]


def test_nothing_carries_over() -> None:
    first = 'set "position order" to "lowest first" X: 1 function: f { result: 1 } output X'
    programs = [first, "output X", "output [f]", "output 1@123"]
    answers = replies("".join(request(*numbered) for numbered in enumerate(programs)))
    assert kinds(answers) == [(0, "done"), (1, "program"), (2, "program"), (3, "done")]
    assert answers[3]["outputs"][0]["max"] == 1


def test_each_program_has_its_own_time() -> None:
    answers = replies(request(1, ENDLESS) + request(2, "output 1"), "--timeout", "0.2")
    assert kinds(answers) == [(1, "limit"), (2, "done")]
