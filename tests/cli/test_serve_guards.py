"""`ways serve`: what it turns away, and clients with unusual manners."""

import json
import re
import resource
import socket
from collections.abc import Iterator
from contextlib import ExitStack

import pytest
from serving import Server, error_of, program, raw_post, response_on, serving

SMALL = program("output 1")
POST = b"POST /api/run HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture(scope="module")
def server() -> Iterator[Server]:
    with serving("--max-source", "100K", "--max-runs", "2", "--allow-host", "dice.example") as started:
        yield started
        assert started.post(SMALL).status == 200


def everything_from(client: socket.socket) -> bytes:
    with client, client.makefile("rb") as stream:
        return stream.read()


@pytest.mark.parametrize("path", ["/", "/api/run"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1"},
    ],
)
def test_another_site_is_forbidden(server: Server, path: str, headers: dict[str, str]) -> None:
    assert error_of(server.post(SMALL, path, **headers), 403)["kind"] == "forbidden"


def test_its_own_page_and_an_allowed_name_are_answered(server: Server) -> None:
    assert server.post(SMALL, Origin=f"http://127.0.0.1:{server.port}").status == 200
    assert server.post(SMALL, Host="dice.example", Origin="https://dice.example").status == 200


def test_every_response_carries_the_policy(server: Server) -> None:
    for response in [server.ask("GET", "/"), server.ask("GET", "/x"), server.post(SMALL), server.post(b"")]:
        policy = response.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert response.headers["Cross-Origin-Resource-Policy"] == "same-origin"
        assert not any(name.startswith("Access-Control") for name in response.headers)


def test_no_file_is_read_from_disk(tmp_path_factory: pytest.TempPathFactory) -> None:
    folder = tmp_path_factory.mktemp("served")
    (folder / "note.txt").write_text("private")
    with serving(cwd=folder) as server:
        for path in ["/note.txt", f"/../{folder.name}/note.txt", f"/{folder}/note.txt"]:
            assert error_of(server.ask("GET", path), 404)["kind"] == "request"


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"hello\r\n\r\n", 400),
        (b"\x16\x03\x01\x02\x00" + bytes(range(256)), 400),
        (b"GET / HTTP/1.1\r\n\r\n", 400),
        (POST + b"Host: localhost\r\n\r\n", 400),
        (POST + b"Content-Length: -1\r\n\r\n", 400),
        (POST + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\nab", 400),
        (POST + b"Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400),
        (POST + b"Transfer-Encoding: gzip\r\n\r\n", 400),
        (POST + b"Transfer-Encoding: chunked\r\n\r\n1;" + b"x" * 200_000, 400),
        (POST + b"Transfer-Encoding: chunked\r\n\r\n0\r\nA: " + b"x" * 200_000, 400),
        (POST + b"Cookie: " + b"x" * 200_000, 431),
        (POST + b"A: b\r\n" * 50_000, 431),
        (POST + b"Content-Length: 18446744073709551615\r\n\r\n", 413),
        (POST + b"Content-Length: 1000000\r\nExpect: 100-continue\r\n\r\n", 413),
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_a_bad_request_is_refused_without_waiting_for_more(server: Server, data: bytes, status: int) -> None:
    with server.send(data) as client:
        assert error_of(response_on(client), status)["message"]


def test_a_client_that_sends_too_much_still_hears_why(server: Server) -> None:
    for body in [b" " * 20_000_000, iter([b" " * 100_000] * 200)]:
        assert "--max-source" in error_of(server.post(body), 413)["message"]


def test_large_bodies_are_bounded_in_total_and_do_not_block_small_ones(server: Server) -> None:
    head = POST + b"Content-Length: 600000\r\nExpect: 100-continue\r\n\r\n"
    with ExitStack() as stack:
        for _ in range(2):
            client = stack.enter_context(server.send(head))
            assert client.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        assert error_of(response_on(stack.enter_context(server.send(head))), 503)["kind"] == "busy"
        assert server.post(SMALL).status == 200
        client.sendall(SMALL.ljust(600_000))
        assert "outputs" in json.load(response_on(client))


def test_pipelined_requests_are_answered_in_order_even_after_a_half_close(server: Server) -> None:
    calls = [
        raw_post(program(f"output {number}")) + b"GET /x HTTP/1.1\r\nHost: localhost\r\n\r\n"
        for number in range(30)
    ]
    client = server.send(b"\r\n".join(calls))
    client.shutdown(socket.SHUT_WR)
    heard = everything_from(client)
    assert re.findall(rb"(?m)^HTTP/1.1 (\d+) ", heard) == [b"200", b"404"] * 30
    assert list(map(int, re.findall(rb'"value":(\d+)', heard))) == list(range(30))


def test_a_request_that_stops_short_is_not_run(server: Server) -> None:
    with server.send(raw_post(SMALL + b" ")[:-1]) as client:
        client.shutdown(socket.SHUT_WR)
        assert "ends before" in error_of(response_on(client), 400)["message"]


def test_http_1_0_gets_no_chunks(server: Server) -> None:
    heard = everything_from(server.send(raw_post(SMALL).replace(b"HTTP/1.1", b"HTTP/1.0")))
    assert "outputs" in json.loads(heard.partition(b"\r\n\r\n")[2])


def test_head_gets_no_body(server: Server) -> None:
    heard = everything_from(server.send(b"HEAD / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"))
    assert heard.index(b"\r\n\r\n") == len(heard) - 4


def test_idle_connections_make_way_for_a_new_one(server: Server) -> None:
    with ExitStack() as stack:
        idle = [stack.enter_context(server.send(b"")) for _ in range(400)]
        assert server.post(SMALL).status == 200
        assert idle[0].recv(1) == b""


def test_it_outlasts_a_shortage_of_descriptors() -> None:
    def few_descriptors() -> None:
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))

    with serving(preexec_fn=few_descriptors) as server, ExitStack() as stack:
        for _ in range(100):
            stack.enter_context(server.send(b""))
        assert server.post(SMALL).status == 200
