"""The programs to time, and their recorded answers."""

import json
from dataclasses import dataclass

from bench.settings import ROOT, Settings

PROGRAMS = ROOT / "bench/programs"


@dataclass(frozen=True)
class Case:
    name: str
    program: str
    digest: str | None
    language: str = "program"  # the member of a batch request that holds the text


def own_programs(prefix: str) -> list[Case]:
    digests = json.loads((PROGRAMS / "digests.json").read_text())
    paths = sorted(PROGRAMS.glob(f"{prefix}-*.dice"))
    return [Case(path.stem, path.read_text(encoding="utf-8"), digests[path.stem]) for path in paths]


def real_programs(file_name: str, settings: Settings) -> list[Case]:
    path = settings.data / file_name
    if not path.is_file():
        print(f"Not found: {path} (name its folder with --data)")
        return []
    with path.open(encoding="utf-8") as lines:
        return [Case(str(case["id"]), case["program"], case.get("digest")) for case in map(json.loads, lines)]
