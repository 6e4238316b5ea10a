"""What a class's room sends, and in what order."""

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError

from casino.asgi import application
from crapsgame.classroom import actions, room
from crapsgame.realtime import tasks
from crapsgame.services.classes import access
from tests.support.classes import Class
from tests.support.frames import blocks_in

PATIENCE = 20


class Phone:
    def __init__(self, playing, student):
        session = SessionStore()
        access.remember_student(session, playing.row, student)
        session.save()
        self.path = f"/ws/c/{playing.row.code}/student/"
        self.headers = [(b"cookie", f"sessionid={session.session_key}".encode())]

    async def open(self):
        self.socket = WebsocketCommunicator(application, self.path, self.headers)
        await self.socket.connect(PATIENCE)
        self.frame = await self.socket.receive_json_from(PATIENCE)

    @property
    def throws(self):
        return int(blocks_in(self.frame, "dice")[0]["key"])

    async def throw(self):
        """The answer. `frame` is what was on the screen as it came."""
        order = {"type": "throw", "id": "a", "place": self.frame["place"], "value": self.throws}
        await self.socket.send_json_to(order)
        while "id" not in (frame := await self.socket.receive_json_from(PATIENCE)):
            self.frame = frame if frame["type"] == "snapshot" else self.frame
        return frame.get("code", frame["type"])


@pytest.fixture
async def phones(floor, monkeypatch):
    """Three, with dice of their own."""

    def begin():
        playing = Class(3, "chance")
        playing.go("play")
        return [Phone(playing, each) for each in playing.students]

    monkeypatch.setattr(tasks, "RETRY_SECONDS", 0)
    made = await sync_to_async(begin)()
    for phone in made:
        await phone.open()
    yield made
    for phone in made:
        await phone.socket.disconnect(timeout=PATIENCE)


def locked(*_):
    raise OperationalError("database is locked")


async def test_an_order_is_not_answered_until_its_frame_has_gone(phones, monkeypatch):
    perform, read = actions.perform, room.read

    def fail_once(*_):
        monkeypatch.setattr(room, "read", read)
        locked()

    def perform_and_spoil_the_next_reading(*arguments):
        monkeypatch.setattr(room, "read", fail_once)
        return perform(*arguments)

    monkeypatch.setattr(actions, "perform", perform_and_spoil_the_next_reading)
    assert (await phones[0].throw(), phones[0].throws) == ("ack", 1)


async def test_an_order_that_could_not_be_stored_is_refused_and_may_come_again(phones, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(actions, "perform", locked)
        assert (await phones[0].throw(), phones[0].throws) == ("unavailable", 0)
    assert (await phones[0].throw(), phones[0].throws) == ("ack", 1)
