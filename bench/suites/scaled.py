"""The share of real programs, too large for the peers, that finish in 5 seconds and 2 GB."""

import json
from collections import Counter
from typing import Any

from bench.answers import digest
from bench.process import NoAnswerError, output_of
from bench.settings import Settings

LIMITS = ["--timeout", "5", "--max-memory", "2G"]


def reply_to(program: str, settings: Settings, engine: str = "auto") -> Any:
    request = json.dumps({"id": 0, "program": program}) + "\n"
    try:
        return json.loads(
            output_of([settings.ways, "run", "--batch", "--engine", engine, *LIMITS], request, settings)
        )
    except NoAnswerError as problem:
        return {"error": {"kind": "crash", "message": str(problem)}}


def tables_of(reply: Any) -> list[dict[int, int]]:
    outputs = reply.get("outputs", [])
    return [{int(row["value"]): int(row["ways"]) for row in output["outcomes"]} for output in outputs]


def verdict_on(case: Any, settings: Settings) -> tuple[str, str]:
    """No peer has the large answers, so a mechanic is checked at its first size, with merging forced."""
    if (
        "small" in case
        and digest(tables_of(reply_to(case["small"], settings, "merged"))) != case["small_digest"]
    ):
        return "wrong", "at its first size"
    reply = reply_to(case["program"], settings)
    if error := reply.get("error"):
        if error["kind"] == "limit" and case.get("too_large"):
            return "passed", "refused, as it must be"
        return "wrong" if error["kind"] == "crash" else "missed", error["message"][:70]
    totals = [int(output["total"]) for output in reply["outputs"]]
    if case.get("too_large") or totals != [sum(table.values()) for table in tables_of(reply)]:
        return "wrong", "its ways do not add up"
    return "passed", f"{reply['seconds'] * 1000:,.3f} ms"


def run(settings: Settings) -> bool:
    is_sound = True
    for name in "scaled.jsonl", "slow.jsonl":
        path = settings.data / name
        if not path.is_file():
            print(f"Not found: {path} (name its folder with --data)")
            continue
        cases = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        verdicts: Counter[str] = Counter()
        for case in [case for case in cases if settings.selects(str(case["id"]))][: settings.first]:
            verdict, detail = verdict_on(case, settings)
            verdicts[verdict] += 1
            print(f"{case['id']:<10}{verdict:<8}{detail}", flush=True)
        print(f"{name}: {verdicts['passed']} of {verdicts.total()} passed")
        is_sound &= not verdicts["wrong"]
    return is_sound
