"""Starts `ways serve` on a free port of loopback, and talks to it."""

import json
import re
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from typing import Any, TypeVar

from driving import PATIENCE, read_until, running

Found = TypeVar("Found")


def program(text: str) -> bytes:
    return json.dumps({"program": text}).encode()


def raw_post(body: bytes, fields: str = "") -> bytes:
    return (
        f"POST /api/run HTTP/1.1\r\nHost: localhost\r\n{fields}Content-Length: {len(body)}\r\n\r\n".encode()
        + body
    )


def response_on(client: socket.socket) -> HTTPResponse:
    response = HTTPResponse(client)
    response.begin()
    return response


def error_of(response: HTTPResponse, status: int) -> Any:
    assert (response.status, response.headers["Content-Type"]) == (status, "application/json")
    return json.load(response)["error"]


def wait_for(find: Callable[[], Found]) -> Found:
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def status_of(process: int) -> dict[str, str]:
    """Empty if the process has gone."""
    with suppress(OSError):
        lines = Path(f"/proc/{process}/status").read_text().splitlines()
        return {key: value.strip() for key, _, value in (line.partition(":") for line in lines)}
    return {}


class Server:
    def __init__(self, process: Any) -> None:
        self.process = process
        url = re.search(r"http://\[?([\d.:]+)\]?:(\d+)/", read_until(process.stdout.fileno(), b"\n").decode())
        assert url
        self.host, self.port = url[1], int(url[2])

    def ask(self, method: str, path: str, body: Any = None, **headers: str) -> HTTPResponse:
        connection = HTTPConnection(self.host, self.port, timeout=PATIENCE)
        connection.request(method, path, body, headers)
        return connection.getresponse()

    def post(self, body: Any, path: str = "/api/run", **headers: str) -> HTTPResponse:
        return self.ask("POST", path, body, **headers)

    def send(self, data: bytes) -> socket.socket:
        client = socket.create_connection((self.host, self.port), timeout=PATIENCE)
        client.sendall(data)
        return client

    def runs(self) -> list[int]:
        """Its child processes."""
        processes = (int(path.name) for path in Path("/proc").glob("[0-9]*"))
        return [each for each in processes if status_of(each).get("PPid") == str(self.process.pid)]


@contextmanager
def serving(*options: str, **process_options: Any) -> Iterator[Server]:
    with running("serve", "--port", "0", *options, **process_options) as process:
        yield Server(process)
