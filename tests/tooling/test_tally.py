"""The last line of scripts/test is true however a suite ends."""

import pytest

from scripts.lib.tally import Suite, run

PASS, FAIL, SKIP = "<testcase/>", "<testcase><failure/></testcase>", "<testcase><skipped/></testcase>"


def reporting(*cases):
    return f'echo "<testsuite>{"".join(cases)}</testsuite>" > "$0"'


@pytest.mark.parametrize(
    ("script", "counts"),
    [
        pytest.param(reporting(PASS, PASS, SKIP), {"passed": 2, "skipped": 1}, id="clean"),
        pytest.param(reporting(PASS, FAIL, FAIL) + "; exit 1", {"passed": 1, "failed": 2}, id="failures"),
        pytest.param(reporting(PASS) + "; exit 23", {"passed": 1, "failed": 1}, id="leak"),
        pytest.param("kill -KILL $$", {"failed": 1}, id="crash"),
        pytest.param("exit 0", {"failed": 1}, id="early exit"),
    ],
)
def test_a_suite_is_counted_by_its_report_and_its_status(script, counts):
    assert run(Suite("suite", ["sh", "-c", script], "")) == counts
