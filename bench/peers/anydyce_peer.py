"""Runs the program on stdin in anydyce's exact mode."""

import json
import sys
import time
import warnings

from dyceum.anydice import run

from bench.answers import digest

EXACT = 'set "dyceum: calculation precision" to "exact"\n'

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    program = EXACT + sys.stdin.buffer.read().decode()
    start = time.perf_counter()
    outputs = run(program)
    seconds = time.perf_counter() - start
    tables = [{int(value): ways for value, ways in die.items()} for _, die in outputs]
    print(json.dumps({"seconds": seconds, "digest": digest(tables)}))
