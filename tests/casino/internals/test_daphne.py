"""Every hook into Daphne takes effect in a real server."""

import asyncio
import http.client
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager

import pytest
from autobahn.websocket.protocol import WebSocketProtocol
from websockets.exceptions import ConnectionClosed, ConnectionClosedOK
from websockets.sync.client import connect

from casino.internals.daphne import MAX_REQUEST_BYTES
from tests.support.page_loads import Kept
from tests.support.server import ROOT, wait_until

PROGRAM = """
import asyncio
import gc
import socket
from casino.internals import daphne, frames, intake
from casino.serving.capacity import Capacity

async def application(scope, receive, send):
    await receive()
    if scope["path"] == "/kept":
        kept = [e for e in gc.get_objects() if type(e).__name__ in ("Socket", "BoundedRequest")]
        await send({"type": "http.response.start", "status": 200 + len(kept)})
        await send({"type": "http.response.body"})
    elif scope["type"] == "http":
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})
    else:
        await send({"type": "websocket.accept"})
        if (await receive()).get("text") == "how many?":
            sockets = [e for e in gc.get_objects() if type(e).__name__ == "Socket"]
            await send({"type": "websocket.send", "bytes": bytes(e.state for e in sockets)})
        await send({"type": "websocket.send", "text": "the long way"})
        await receive()

frames.text_frame = lambda text, frame=frames.text_frame: frame("the short way")
gc.disable()
intake.priority.next_turn = lambda: asyncio.sleep(0.01)  # so that a crowd has to wait
listener = socket.create_server(("127.0.0.1", 0))
daphne.run(
    application,
    listener,
    capacity=Capacity(100),
    on_start=lambda: print(listener.getsockname()[1]),
    on_close=print,
    websocket_max_message_size=100,
    ready={b"/ready?v=1": b"HTTP/1.1 200 OK\\r\\ncontent-length: 5\\r\\n\\r\\nready"},
)
"""


@pytest.fixture
def bare():
    with subprocess.Popen(
        [sys.executable, "-u", "-c", PROGRAM], cwd=ROOT, stdout=subprocess.PIPE
    ) as process:
        try:
            process.port = int(process.stdout.readline())
            yield process
        finally:
            process.kill()


def status_of_upload(port, size):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("POST", "/", body=bytes(size))
    status = connection.getresponse().status
    connection.close()
    return status


def test_frames_go_the_short_way_connections_are_counted_and_requests_are_bounded(bare):
    with connect(f"ws://127.0.0.1:{bare.port}/", proxy=None) as first:
        first.send("which way?")
        assert first.recv(60) == "the short way"
        socket.create_connection(("127.0.0.1", bare.port)).close()
        assert int(bare.stdout.readline()) == 1
    assert int(bare.stdout.readline()) == 0
    sizes = (MAX_REQUEST_BYTES, MAX_REQUEST_BYTES + 1)
    assert [status_of_upload(bare.port, size) for size in sizes] == [204, 413]


async def test_a_crowd_is_answered_from_memory_or_by_the_application_on_kept_connections(bare):
    async def statuses(kept):
        asked = [
            ("/ready?v=1", {}),
            ("/ready?v=2", {}),
            ("/ready?v=1", {"If-None-Match": "x"}),
            ("/ready?v=1", {"Accept-Encoding": "identity"}),
            ("/ready?v=1", {}),
        ]
        return [(await kept.ask(*each)).status for each in asked]

    crowd = [await Kept.open(f"http://127.0.0.1:{bare.port}") for _ in range(40)]
    assert await asyncio.gather(*map(statuses, crowd)) == [[200, 204, 204, 204, 200]] * 40
    for each in crowd:
        each.close()


def test_closed_sockets_are_freed_without_the_garbage_collector(bare):
    for _ in range(5):
        with connect(f"ws://127.0.0.1:{bare.port}/", proxy=None) as socket_:
            socket_.send("which way?")
            socket_.recv(60)

    def only_this_request_is_kept():
        time.sleep(1.1)  # Daphne lets go of what has ended once a second
        with closing(http.client.HTTPConnection("127.0.0.1", bare.port, timeout=60)) as asking:
            asking.request("GET", "/kept")
            return asking.getresponse().status == 201

    assert wait_until(only_this_request_is_kept, "the sockets to be freed", 20)


def test_a_socket_has_the_servers_options(bare):
    with connect(f"ws://127.0.0.1:{bare.port}/", proxy=None) as wordy:
        wordy.send("x" * 101)
        with pytest.raises(ConnectionClosed):
            wordy.recv(60)


async def test_a_form_is_left_for_the_application_to_read(bare):
    kept = await Kept.open(f"http://127.0.0.1:{bare.port}")
    answer = await kept.ask("/", {"Content-Type": "multipart/form-data"}, "no parts")
    assert answer.status == 204
    kept.close()


def test_requests_that_wait_their_turn_may_come_in_pieces_or_be_given_up(bare):
    pieces = (b"POST / HTTP/1.1\r\nHo", b"st: x\r\nContent-Length: 2\r\n\r\n", b"ok")
    crowd = [socket.create_connection(("127.0.0.1", bare.port), 60) for _ in range(60)]
    for piece in pieces:
        for each in crowd:
            each.sendall(piece)
        time.sleep(0.02)
        for _ in range(10):
            crowd.pop(len(crowd) // 2).close()
    assert {each.recv(12) for each in crowd} == {b"HTTP/1.1 204"}
    for each in crowd:
        each.close()


@contextmanager
def held_still(server):
    """So that it finds all that is sent meanwhile in one turn."""
    if sys.platform == "win32":
        pytest.skip("it holds the server still with a signal")
    server.send_signal(signal.SIGSTOP)
    os.waitpid(server.pid, os.WUNTRACED)
    try:
        yield
    finally:
        server.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("goodbye", [b"", b"\x88\x80\0\0\0\0"], ids=["hanging up", "close frame"])
def test_a_socket_is_heard_before_most_of_a_crowd_that_leaves_has_gone(bare, goodbye):
    with ExitStack() as stack:
        url = f"ws://127.0.0.1:{bare.port}/"
        *crowd, player = (stack.enter_context(connect(url, proxy=None)) for _ in range(61))
        with held_still(bare):
            for each in crowd:
                each.socket.sendall(goodbye) if goodbye else each.socket.shutdown(socket.SHUT_WR)
            player.send("how many?")
        assert player.recv(60).count(WebSocketProtocol.STATE_OPEN) > 45
        if goodbye:
            for each in crowd:
                with pytest.raises(ConnectionClosedOK):
                    each.recv(60)
        assert [int(bare.stdout.readline()) for _ in crowd] == [*range(60, 0, -1)]


def test_a_full_server_has_room_for_a_crowd_that_reloads(bare):
    def opened():
        link = stack.enter_context(socket.create_connection(("127.0.0.1", bare.port), 60))
        link.sendall(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
        return link

    with ExitStack() as stack:
        full = [opened() for _ in range(100)]
        assert {each.recv(100)[:12] for each in full} == {b"HTTP/1.1 204"}
        with held_still(bare):
            for each in full:
                each.shutdown(socket.SHUT_WR)
            back = [opened() for _ in range(40)]
        assert {each.recv(12) for each in back} == {b"HTTP/1.1 204"}


@pytest.mark.parametrize("first", [b"\x89\x81", b"\x89\x81\0\0\0\0"], ids=["header", "payload"])
def test_the_rest_of_a_frame_is_never_taken_for_a_goodbye(bare, first):
    with ExitStack() as stack:
        url = f"ws://127.0.0.1:{bare.port}/"
        full = [stack.enter_context(connect(url, proxy=None)) for _ in range(100)]
        for each in full:
            each.socket.sendall(first)
        time.sleep(0.2)
        with held_still(bare):
            for each in full:
                each.socket.sendall(b"\x88".ljust(7 - len(first), b"\0"))
        assert status_of_upload(bare.port, 0) == 503
