"""Downloads follow their reader, on a real server."""

import gzip
import http.client
import json
import socket
import sqlite3
import sys
import time
from contextlib import ExitStack, closing

import pytest

from casino.internals.pages import PAGES_AT_ONCE
from tests.support.impatient import IDLE_SECONDS, PIECE
from tests.support.server import ROOT, Server, wait_until

pytestmark = pytest.mark.slow

PLOTLY = "/static/plotly.min.js"
THROWS, PIECES = 10_000, 50
FILL = """
from django.utils import timezone
from crapsgame.models import Table, Throw
table = Table.objects.get(code={code!r})
same = dict(table=table, hand=1, die_1=1, die_2=2, event="craps", point_after=0, source="house")
same |= dict(at=timezone.now(), secret="a" * 64, seed="b" * 64, commitment="c" * 64)
Throw.objects.bulk_create(Throw(roll=roll, seq=roll, **same) for roll in range(1, {count} + 1))
Table.objects.filter(id=table.id).update(roll={count} + 1)
"""


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    program = (sys.executable, "-m", "tests.support.impatient")
    with Server(tmp_path_factory.mktemp("impatient"), program=program, cwd=ROOT) as server:
        yield server


def long_table(server):
    code = server.table()
    server.python(FILL.format(code=code, count=THROWS))
    return code


@pytest.fixture(scope="module")
def proofs(impatient):
    return f"/t/{long_table(impatient)}/proofs/"


@pytest.fixture
def ask(impatient):
    """Starts a request on a connection that buffers as little as a slow link does."""

    def start(path, method="GET", version="1.1"):
        link = stack.enter_context(socket.socket())
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32 * 1024)
        link.settimeout(60)
        link.connect(("127.0.0.1", impatient.port))
        link.sendall(f"{method} {path} HTTP/{version}\r\nHost: localhost\r\n\r\n".encode())
        response = stack.enter_context(closing(http.client.HTTPResponse(link, method=method)))
        response.begin()
        response.link = link
        assert response.status == 200
        return response

    with ExitStack() as stack:
        yield start


def pieces_made(server):
    """Once no more are being made."""
    counts = [-1, server.output.count(PIECE)]
    while counts[-1] != counts[-2]:
        time.sleep(0.4)
        counts.append(server.output.count(PIECE))
    return counts[-1]


def test_slow_readers_get_everything_long_after_an_idle_connection_would_be_closed(
    impatient, ask, proofs
):
    whole = {path: impatient.get(path).body for path in (proofs, PLOTLY)}
    slow, read = {path: ask(path) for path in whole}, dict.fromkeys(whole, b"")
    for _ in range(40):  # for longer than a reader may stop, too
        time.sleep(IDLE_SECONDS / 10)
        for path, response in slow.items():
            read[path] += response.read(20_000)
    assert {path: read[path] + slow[path].read() for path in whole} == whole
    assert [each["roll"] for each in json.loads(whole[proofs])["throws"]] == [*range(1, THROWS + 1)]


def test_a_download_is_gzipped_as_one_stream(impatient, proofs):
    zipped = impatient.get(proofs, {"Accept-Encoding": "gzip"})
    assert gzip.decompress(zipped.body) == impatient.get(proofs).body


def test_work_waits_for_its_reader_and_ends_when_they_hang_up(impatient, ask, proofs):
    before, logged = pieces_made(impatient), impatient.output.count("WARNING")
    response = ask(proofs)
    waiting = pieces_made(impatient)
    assert 0 < waiting - before < PIECES / 3
    response.close()
    response.link.close()
    assert pieces_made(impatient) <= waiting + 1
    assert impatient.output.count("WARNING") == logged


def test_waiting_downloads_hold_no_page_and_no_transaction(impatient, ask, proofs):
    waiting = [ask(proofs) for _ in range(PAGES_AT_ONCE + 1)]
    assert impatient.get("/").status == 200
    pieces_made(impatient)
    with closing(sqlite3.connect(impatient.home / "casino.sqlite3", timeout=1)) as database:
        with database:
            database.execute("UPDATE crapsgame_table SET seq = seq + 1")
        (is_held, _, _) = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    assert not is_held
    assert len(json.loads(waiting[-1].read())["throws"]) == THROWS


def test_readers_that_stop_are_cut_off_and_logged_and_can_tell(impatient, ask, proofs):
    before = impatient.output.count("Cut off")
    # Over HTTP/1.0 only the way that the connection ends shows whether that was all.
    stopped = [ask(proofs), ask(proofs, version="1.0"), ask(PLOTLY)]
    wait_until(lambda: impatient.output.count("Cut off") == before + 3, "the cuts")
    for response in stopped:
        with pytest.raises(ConnectionResetError):
            response.read()
    assert "Cut off /t/<code>/proofs/ after" in impatient.output
    assert proofs not in impatient.output


def test_a_download_that_fails_never_looks_complete(impatient, ask):
    code = long_table(impatient)
    response = ask(f"/t/{code}/proofs/")
    response.read(1000)
    with closing(sqlite3.connect(impatient.home / "casino.sqlite3")) as database, database:
        mine = "table_id = (SELECT id FROM crapsgame_table WHERE code = ?)"
        database.execute(f"DELETE FROM crapsgame_throw WHERE roll = 9000 AND {mine}", [code])
    with pytest.raises(ConnectionResetError):
        response.read()
    wait_until(lambda: "RowsGone" in impatient.output, "the cause to be logged")
    assert "already been started" not in impatient.output


@pytest.mark.skipif(sys.platform == "win32", reason="there a test can only kill its server")
def test_stopping_the_server_cuts_off_downloads_even_while_a_form_is_arriving(tmp_path):
    with Server(tmp_path) as server, ExitStack() as stack:
        form, reader = (
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
            for _ in range(2)
        )
        form.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nab")
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32 * 1024)
        reader.sendall(f"GET {PLOTLY} HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
        response = stack.enter_context(closing(http.client.HTTPResponse(reader)))
        response.begin()
        server.stop()
        with pytest.raises(ConnectionResetError):
            response.read()
    assert "KB: the server is stopping" in server.output


@pytest.mark.parametrize("is_static", [False, True])
def test_head_makes_and_sends_no_body(impatient, ask, proofs, is_static):
    before = pieces_made(impatient)
    response = ask(PLOTLY if is_static else proofs, "HEAD")
    assert response.fp.read() == b""  # until the idle connection is closed
    assert pieces_made(impatient) <= before + 1
