"""Runs the GoogleTest programs of a build, and pytest and Playwright if asked, and adds up their reports."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

SECONDS_FOR_A_SUITE = 600


@dataclass(frozen=True)
class Suite:
    name: str
    command: list[str]
    report_option: str  # followed by a path, asks for a JUnit report


def unit_suites(build: Path) -> list[Suite]:
    listing = subprocess.check_output(["ctest", "--show-only=json-v1"], cwd=build)
    return [
        Suite(test["name"], [*test["command"], "--gtest_brief=1"], "--gtest_output=xml:")
        for test in json.loads(listing)["tests"]
    ]


def verdict(case: ElementTree.Element) -> str:
    if case.find("failure") is not None or case.find("error") is not None:
        return "failed"
    if case.find("skipped") is not None or case.get("status") == "notrun":
        return "skipped"
    return "passed"


def read_report(path: Path) -> Counter[str]:
    try:
        return Counter(map(verdict, ElementTree.parse(path).iter("testcase")))
    except (OSError, ElementTree.ParseError):
        return Counter()


def run(suite: Suite) -> Counter[str]:
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        report, log = Path(folder, "report.xml"), Path(folder, "log")
        with log.open("wb") as output:
            try:
                status = subprocess.call(
                    [*suite.command, f"{suite.report_option}{report}"],
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    timeout=SECONDS_FOR_A_SUITE,
                )
                trouble = f"ended with status {status}" if status else ""
            except subprocess.TimeoutExpired:
                trouble = f"did not end in {SECONDS_FOR_A_SUITE} s"
        counts = read_report(report)
        if not counts:
            trouble = trouble or "reported no tests"
        # A crash leaves no report, and a leak is found only after a clean one is written.
        if trouble and not counts["failed"]:
            counts["failed"] = 1
        details = f"{log.read_text(errors='replace')}\n{suite.name} {trouble}\n" if counts["failed"] else ""

    tally = ", ".join(f"{count} {word}" for word, count in counts.items())
    print(f"{details}{suite.name}: {tally} ({time.monotonic() - start:.1f} s)", flush=True)
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--pytest", action="store_true")
    parser.add_argument("--browser", action="store_true")
    arguments = parser.parse_args()

    suites = unit_suites(arguments.build)
    if arguments.pytest:
        suites.insert(0, Suite("pytest", [sys.executable, "-m", "pytest", "-q"], "--junit-xml="))
    if arguments.browser:
        script = "PLAYWRIGHT_JUNIT_OUTPUT_FILE=$0 exec npm --prefix web test -- --reporter=dot,junit"
        suites.insert(0, Suite("browser", ["sh", "-c", script], ""))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        counts = sum(pool.map(run, suites), Counter[str]())
    print(f"{counts['passed']} passed, {counts['failed']} failed")
    return 1 if counts["failed"] or not counts["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
