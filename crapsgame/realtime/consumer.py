"""One socket at one table."""

from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError, InterfaceError

from crapsgame.services import reading
from crapsgame.services.broadcast import encode
from crapsgame.services.commands import Command
from crapsgame.services.dispatch import Arrive, Request

from . import admission, messages, pacing, runtime
from .hub import Hub

NO_SUCH_TABLE = 4404
SILENT = 4408
_TOO_FAST = f"Slow down: at most {pacing.MESSAGES_A_SECOND} messages a second."


class TableConsumer(AsyncWebsocketConsumer):
    # The hub subscribes once for all of a table's sockets, so no socket needs a channel.
    channel_layer_alias = "none"

    player_id: int | None = None
    shown = (0, 0)
    _hub: Hub | None = None
    _is_open = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # `disconnect` is skipped when the task is cancelled or fails
            self._detach()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit its shared database thread, for every message.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if not admission.is_same_origin(self.scope["headers"]):
            await self.close()
            return
        self._runtime = runtime.start()
        self._allowance, self._pulse = pacing.Allowance(), pacing.Pulse()
        await self.accept()
        self._is_open = True
        try:
            await self._enter(self.scope["url_route"]["kwargs"]["code"])
        except (DatabaseError, InterfaceError):
            await self.shut(runtime.TRY_AGAIN)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._hub is None:
            return
        allowed = self._allowance.spend()
        try:
            message = messages.parse(text_data)
        except messages.Malformed as fault:
            refusal = ("malformed", str(fault)) if allowed else ("too_fast", _TOO_FAST)
            await self._refuse(fault.id, *refusal)
            return
        if isinstance(message, messages.Seen):
            self._pulse.answer(message.seq)
        elif not allowed:
            await self._refuse(getattr(message, "id", None), "too_fast", _TOO_FAST)
        elif isinstance(message, messages.Sync):
            await self._send_snapshot(self._hub)
        else:
            await self._command(self._hub, message)

    async def push(self, text: str) -> None:
        if not self._is_open:
            return
        try:
            await self.send(text)
        except Exception:  # one socket's failure must not keep a frame from the others
            self._detach()

    async def heartbeat(self, seq: int) -> None:
        if self._pulse.is_lost:
            await self.shut(SILENT)
        else:
            self._pulse.beat(seq)
            await self.push(f'{{"type":"heartbeat","seq":{seq}}}')

    async def shut(self, code: int) -> None:
        if self._is_open:
            self._detach()
            await self.close(code)

    async def _enter(self, code: str) -> None:
        admitted = await self._runtime.reads.run(admission.admit, code, self.scope["headers"])
        if admitted is None:
            await self.shut(NO_SUCH_TABLE)
            return
        table_id, self.player_id = admitted
        hub = self._hub = self._runtime.attach(table_id, self)
        if self.player_id:
            await self._runtime.writer.submit(Request(table_id, self.player_id, Arrive()))
        await self._send_snapshot(hub)

    async def _send_snapshot(self, hub: Hub) -> None:
        try:
            seq, bankroll = await self._runtime.reads.run(
                reading.position, hub.table_id, self.player_id
            )
            await hub.reach(seq)
        except (DatabaseError, InterfaceError):
            await self.shut(runtime.TRY_AGAIN)
            return
        hub.take_bankrolls(bankroll)
        await hub.welcome(self)
        if not self._is_open:
            hub.viewers.discard(self)

    async def _command(self, hub: Hub, command: Command) -> None:
        answer = await self._runtime.writer.submit(Request(hub.table_id, self.player_id, command))
        if answer.code:
            await self._refuse(command.id, answer.code, answer.message)
            return
        self.shown = answer.seq, answer.me["version"] if answer.me else self.shown[1]
        await self.push(
            encode({"type": "ack", "id": command.id, "seq": answer.seq, "me": answer.me})
        )

    async def _refuse(self, command_id: str | None, code: str, message: str) -> None:
        await self.push(
            encode({"type": "refused", "id": command_id, "code": code, "message": message})
        )

    def _detach(self) -> None:
        self._is_open = False
        hub, self._hub = self._hub, None
        if hub is not None:
            self._runtime.detach(hub, self)
