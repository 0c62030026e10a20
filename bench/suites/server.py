"""50 clients at once, some with endless or memory-hungry programs: answers, latency and memory."""

import json
import re
import statistics
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from itertools import product
from pathlib import Path

from bench.settings import Settings

NAME = "50 clients"
SECONDS = 10
TIMEOUT = 3
RUNS, MIB_FOR_A_RUN = 8, 256
PAUSE = 0.1  # Between one client's requests, as when typing.
IDLE_REQUESTS = 500

SMALL = "output [highest 3 of 4d6]"
SMALL_WAYS = Counter(sum(faces) - min(faces) for faces in product(range(1, 7), repeat=4))
ENDLESS = "loop A over {1..99999} { loop B over {1..99999} { loop C over {1..99999} { X: A } } } output X"
# It grows in steps, so that no estimate refuses it before it has taken the memory.
HUNGRY = "S: {} loop A over {1..99999} { S: {S, 1..1000000} } output #S"
PROGRAMS = {"small": SMALL, "endless": ENDLESS, "hungry": HUNGRY}
CROWDS = [{"small": 30, "endless": 14, "hungry": 6}, {"small": 10, "hungry": 40}]
CLEAR = {"answered", "busy", "--timeout", "--max-memory"}


@dataclass(frozen=True)
class Call:
    ending: str
    seconds: float


def ending_of(status: int, body: bytes) -> str:
    reply = json.loads(body)
    if status == 200:
        ways = {row["value"]: int(row["ways"]) for row in reply["outputs"][0]["outcomes"]}
        return "answered" if ways == SMALL_WAYS else "wrong"
    kind, message = reply["error"]["kind"], reply["error"]["message"]
    if (status, kind) == (503, "busy"):
        return "busy"
    option = re.search(r"--[a-z-]+", message)
    return option[0] if option and (status, kind) == (422, "limit") else f"{status}: {message}"


def call(connection: HTTPConnection, program: str) -> Call:
    body = json.dumps({"program": program}).encode()
    start = time.perf_counter()
    try:
        connection.request("POST", "/api/run", body)
        response = connection.getresponse()
        reply = response.read()
        seconds = time.perf_counter() - start
        return Call(ending_of(response.status, reply), seconds)
    except (OSError, HTTPException, ValueError) as problem:
        connection.close()
        return Call(repr(problem), time.perf_counter() - start)


def keep_calling(port: int, program: str, pause: float, goes_on: Callable[[int], bool]) -> list[Call]:
    calls: list[Call] = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        while goes_on(len(calls)):
            calls.append(call(connection, program))
            time.sleep(pause)
    return calls


def resident_bytes(server: int) -> dict[int, int]:
    """Of the server and each of its runs. Pages that they share are counted for each."""
    sizes = {}
    for path in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            process, status = int(path.parent.name), path.read_text()
            size = re.search(r"VmRSS:\s*(\d+)", status)
            if size and (process == server or f"PPid:\t{server}\n" in status):
                sizes[process] = int(size[1]) << 10
    return sizes


@contextmanager
def watching_memory(server: int) -> Iterator[list[dict[int, int]]]:
    samples = [resident_bytes(server)]
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.05):
            samples.append(resident_bytes(server))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        done.set()
        watcher.join()


@contextmanager
def serving(settings: Settings) -> Iterator[tuple[int, int]]:
    """The server's process and port."""
    options = f"--port 0 --timeout {TIMEOUT} --max-runs {RUNS} --max-memory {MIB_FOR_A_RUN}M"
    options += f" --threads {settings.threads or 0}"
    print(f"ways serve {options}", flush=True)
    with subprocess.Popen(
        [settings.ways, "serve", *options.split()], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            yield server.pid, int(server.stdout.readline().rpartition(":")[2].strip("/\n"))
        finally:
            server.kill()


def crowd(port: int, counts: dict[str, int]) -> dict[str, list[Call]]:
    end = time.monotonic() + SECONDS
    with ThreadPoolExecutor(sum(counts.values())) as pool:
        clients = {
            f"{count} {name}": [
                pool.submit(keep_calling, port, PROGRAMS[name], PAUSE, lambda _: time.monotonic() < end)
                for _ in range(count)
            ]
            for name, count in counts.items()
        }
    return {name: [each for client in group for each in client.result()] for name, group in clients.items()}


def describe(calls: list[Call]) -> str:
    times = sorted(each.seconds * 1000 for each in calls)
    endings = ", ".join(
        f"{count} {ending}" for ending, count in Counter(each.ending for each in calls).items()
    )
    return (
        f"{statistics.median(times):10.1f}{times[len(times) * 99 // 100]:10.1f}{times[-1]:10.1f}  {endings}"
    )


def run(settings: Settings) -> bool:
    if not settings.selects(NAME):
        print("No programs to run.")
        return True
    with serving(settings) as (server, port):
        print(f"{'clients':<16}{'median ms':>10}{'99% ms':>10}{'worst ms':>10}  replies")
        calls = keep_calling(port, SMALL, 0, lambda count: count < IDLE_REQUESTS)
        print(f"{'1 small, alone':<16}{describe(calls)}\n", flush=True)
        for counts in CROWDS:
            with watching_memory(server) as samples:
                groups = crowd(port, counts)
            for name, group in groups.items():
                print(f"{name:<16}{describe(group)}")
                calls += group
            if samples[0]:
                whole = max(sum(sample.values()) for sample in samples) / 2**20
                alone = max(sample.get(server, 0) for sample in samples) / 2**20
                print(
                    f"Peak memory: {whole:.0f} MiB in all, {alone:.1f} MiB in the server itself\n", flush=True
                )
    return all(each.ending in CLEAR for each in calls)
