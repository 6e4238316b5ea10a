"""Sockets over plain HTTP, request by request."""

import asyncio
import json

import pytest
from channels.testing import HttpCommunicator

from casino import sockets
from crapsgame.realtime import runtime
from crapsgame.realtime.polling import PollingEndpoint, exchange, line
from tests.realtime.conftest import PATIENCE

pytestmark = pytest.mark.django_db(transaction=True)

HOST = (b"host", b"craps.test:8000")
BET = json.dumps({"type": "bet", "id": "once", "roll": 1, "spot": "pass", "cents": 500})


async def request(process, body, *headers, path="/poll/t/NONE/", method="POST"):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    visit = HttpCommunicator(process, method, path, data, [HOST, *headers])
    response = await visit.get_response(PATIENCE)
    return response["status"], json.loads(response["body"])


class Phone:
    def __init__(self, process):
        self.process, self.after, self.closed = process, 0, None

    async def open(self, tab):
        cookie, path = (b"cookie", tab.cookie.encode()), f"/poll/t/{tab.table.code}/"
        _, first = await request(self.process, {}, cookie, path=path)
        self.line, self.after = first["line"], len(first["frames"])
        return json.loads(first["frames"][0])

    async def ask(self, **keys):
        status, delivery = await request(self.process, {"line": self.line, **keys})
        assert status == 200
        return delivery

    async def next(self, kind):
        async with asyncio.timeout(PATIENCE):
            while True:
                delivery = await self.ask(after=self.after)
                assert delivery["closed"] is None
                for frame in map(json.loads, delivery["frames"]):
                    self.after += 1
                    if frame["type"] == kind:
                        return frame


@pytest.fixture
def process():
    return PollingEndpoint(sockets.router)


@pytest.fixture
async def ann(floor):
    return await floor.sit(await floor.table(), "Ann")


@pytest.fixture
async def phone(ann, process):
    phone = Phone(process)
    assert (await phone.open(ann))["me"]["name"] == "Ann"
    return phone


async def test_a_command_counts_once_whichever_way_it_is_sent_again(ann, phone):
    await phone.ask(send=[BET, BET])
    acks = [await phone.next("ack"), await phone.next("ack")]
    await ann.socket.send_to(BET)
    acks.append(await ann.next("ack"))
    assert [ack["me"]["bets"] for ack in acks] == [{"pass": 500}] * 3
    await ann.throw(3, 4)
    assert (await phone.next("throw"))["results"][0]["net"] == 500


async def test_frames_are_given_again_until_a_poll_shows_that_they_arrived(phone):
    assert json.loads((await phone.ask(after=0))["frames"][0])["type"] == "snapshot"
    await phone.ask(send=[BET])
    await phone.next("ack")
    for count in (0, 10**6):
        assert (await phone.ask(after=count))["closed"] == runtime.TRY_AGAIN


async def test_any_process_answers_for_a_line(ann, monkeypatch):
    async def listen_late(*arguments, listen=exchange.Exchange._listen):
        await asyncio.sleep(0.2)
        await listen(*arguments)

    monkeypatch.setattr(exchange.Exchange, "_listen", listen_late)
    monkeypatch.setattr(exchange, "JOIN_SECONDS", PATIENCE)
    monkeypatch.setattr(exchange, "InMemoryChannelLayer", type("Another", (), {}))
    monkeypatch.setattr(exchange, "RELAY_PATIENCE_SECONDS", PATIENCE)
    phone = Phone(PollingEndpoint(sockets.router))
    await phone.open(ann)
    phone.process = PollingEndpoint(sockets.router)
    await phone.ask(send=[BET])
    assert (await phone.next("ack"))["me"]["bets"] == {"pass": 500}

    monkeypatch.setattr(exchange, "RELAY_PATIENCE_SECONDS", 0.05)
    phone.line = f"{'0' * 16}.{'0' * 32}"  # of a process that has died
    assert (await phone.ask(after=0))["closed"] == runtime.TRY_AGAIN


@pytest.mark.parametrize("ending", ["closed", "abandoned"])
async def test_a_line_that_has_ended_takes_no_more_commands(ann, phone, monkeypatch, ending):
    if ending == "closed":
        await phone.ask(close=True)
    else:
        monkeypatch.setattr(line, "ABANDONED_SECONDS", 0.01)
        await phone.ask(after=0)
        await asyncio.sleep(0.05)
    assert (await phone.ask(send=[BET]))["closed"] == runtime.TRY_AGAIN
    assert (await ann.ask("bet", spot="field", cents=500))["me"]["bets"] == {"field": 500}


async def test_a_client_that_never_reads_is_cut_off(ann, phone, monkeypatch):
    monkeypatch.setattr(line, "MAX_UNREAD_CHARACTERS", 10)
    await phone.ask(send=[BET])
    await ann.next("me")
    assert (await phone.ask(after=0))["closed"] == 4408


@pytest.mark.parametrize(("path", "code"), [("/poll/t/NONE/", 4404), ("/poll/else/", 1008)])
async def test_close_codes_are_a_sockets(floor, process, path, code):
    _, delivery = await request(process, b"", path=path)
    assert (delivery["frames"], delivery["closed"]) == ([], code)


async def test_a_full_server_turns_a_line_away(phone, process, monkeypatch):
    monkeypatch.setattr(exchange, "MAX_LINES", 1)
    assert (await request(process, {}))[0] == 503
    await phone.ask(close=True)
    assert (await request(process, {}))[0] == 200


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"\xff", 400, "JSON"),
        ([], 400, "object"),
        ({"line": "mine"}, 400, "line"),
        ({"send": [BET]}, 400, '"line" is missing'),
        ({"send": [{}]}, 400, "send.0"),
        ({"send": [""] * 101}, 400, "at most 100"),
        ({"after": -1}, 400, "after"),
        pytest.param(b" " * (256 * 1024 + 1), 413, "256 KiB", id="large"),
    ],
)
async def test_a_bad_request_is_told_why(process, body, status, cause):
    answered, refusal = await request(process, body)
    assert answered == status and cause in refusal["message"]


async def test_only_this_sites_pages_may_post(process):
    assert (await request(process, {}, (b"origin", b"http://other.test")))[0] == 403
    assert (await request(process, {}, method="GET"))[0] == 405
