"""Ways, timed by the `seconds` of its own batch reply."""

import json

from bench.answers import Answer, digest, percentages
from bench.cases import Case
from bench.measurement import Side, Timing, WrongAnswerError
from bench.process import Command, NoAnswerError, output_of
from bench.settings import Settings


def run_command(settings: Settings) -> Command:
    threads = ["--threads", str(settings.threads)] if settings.threads else []
    return [settings.ways, "run", "--timeout", str(settings.timeout), *threads]


def request_for(case: Case) -> str:
    return json.dumps({"id": case.name, case.language: case.program}) + "\n"


def timing_in(line: bytes) -> Timing:
    reply = json.loads(line)
    if "error" in reply:
        raise NoAnswerError("refused", reply["error"]["message"])
    outputs = reply["outputs"]
    tables = [{int(row["value"]): int(row["ways"]) for row in output["outcomes"]} for output in outputs]
    if [sum(table.values()) for table in tables] != [int(output["total"]) for output in outputs]:
        raise WrongAnswerError
    return Timing(reply["seconds"], Answer(digest(tables), [percentages(table) for table in tables]))


def ways(settings: Settings) -> Side:
    def run(case: Case) -> Timing:
        return timing_in(output_of([*run_command(settings), "--batch"], request_for(case), settings))

    return Side("Ways", run)
