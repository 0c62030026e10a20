"""Each format, read back by a parser that is not ours."""

import csv
import io
import json
import os
import subprocess
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from driving import WAYS, outputs, ways

VIEWS = ["normal", "at-least", "at-most", "summary", "transposed"]
AWKWARD_NAME = "=cmd() <script>&, 'é' 骰"


def test_every_float_is_the_nearest_to_its_fraction() -> None:
    (output,) = outputs("-e", "output 500d6 - 7")
    total = int(output["total"])
    assert total == 6**500 == sum(int(outcome["ways"]) for outcome in output["outcomes"])
    assert output["mean"] == 1743
    for outcome in output["outcomes"]:
        assert outcome["probability"] == float(Fraction(int(outcome["ways"]), total))


def test_a_name_stays_text() -> None:
    program = f'output d2 named "{AWKWARD_NAME}"'
    assert outputs("-e", program)[0]["name"] == AWKWARD_NAME
    rows = csv.DictReader(io.StringIO(ways("run", "-e", program, "--format", "csv").stdout))
    assert [row["output"] for row in rows] == ["'" + AWKWARD_NAME] * 2
    chart = ElementTree.fromstring(ways("run", "-e", program, "--format", "svg").stdout)
    assert AWKWARD_NAME in [element.text for element in chart]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    "program",
    [
        "output 5",
        "output d{}",
        "output d{} output d6",
        "output d{-9223372036854775807, 9223372036854775807}",
        "output d3 + 9223372036854775800",
        "output d{1:99999, 500} output d3000",
        "loop N over {1..30} { output Nd4 }",
    ],
)
def test_every_view_is_well_formed_in_every_format(program: str, view: str) -> None:
    def report(format_: str) -> str:
        done = ways("run", "-e", program, "--view", view, "--format", format_)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    assert json.loads(report("json"))["outputs"]
    assert len({len(row) for row in csv.reader(io.StringIO(report("csv")))}) == 1
    assert 0 < max(map(len, report("table").splitlines())) <= 80
    chart = ElementTree.fromstring(report("svg"))
    for element in chart:
        assert 0 <= float(element.get("x", element.get("cx", "0"))) <= float(chart.attrib["width"])
        assert 0 <= float(element.get("y", element.get("cy", "0"))) <= float(chart.attrib["height"])


def test_large_json_is_streamed() -> None:
    command = [str(WAYS), "run", "-e", "output 1000d100", "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        size = 0
        while block := process.stdout.read(1 << 20):
            size += len(block)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    assert size > 150e6
    assert usage.ru_maxrss * 1024 < 300e6
