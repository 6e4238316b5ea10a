"""One socket at one table."""

from django.db import DatabaseError, InterfaceError

from crapsgame.services.store.broadcast import encode
from crapsgame.services.table import catch_up
from crapsgame.services.table.commands import Command
from crapsgame.services.table.dispatch import Arrive, Request, Wake
from crapsgame.services.table.frames import AckFrame, WhyNot

from . import admission, messages, priority, runtime
from .hub import Hub
from .paced_socket import NOT_FOUND, PacedSocket


class TableConsumer(PacedSocket):
    schema = messages.INCOMING

    player_id: int | None = None
    sign_outs = 0
    suspended = False
    shown = (0, 0)
    why_not: WhyNot = {}
    _hub: Hub | None = None

    async def _handle(
        self, message: Command | messages.Sync | messages.Ask | messages.Wake
    ) -> None:
        if self._hub is None:
            return
        if isinstance(message, messages.Sync):
            await self._send_snapshot(self._hub)
        elif isinstance(message, messages.Ask):
            await self._hub.reach(self.shown[0])
            if self._hub:
                await self.push(encode(self._hub.offers(self, message.spot, message.cents)))
        elif isinstance(message, messages.Wake):
            if self._hub.state.row.resting:  # or any spectator could keep the writer busy
                await self._runtime.writer.submit(Request(self._hub.table_id, None, Wake()))
        else:
            with priority.answering():
                await self._command(self._hub, message)

    async def _enter(self, **route: str) -> None:
        code = route["code"]
        admitted = await self._runtime.reads.run_in_line(
            admission.admit, code, self.scope["headers"]
        )
        if admitted is None:
            await self.shut(NOT_FOUND)
            return
        if route.get("watching"):  # a TV opened in the host's browser must not keep them present
            admitted = admission.Admitted(admitted.table_id)
        table_id, self.player_id, self.sign_outs, self.suspended = admitted
        hub = self._hub = self._runtime.attach(table_id, self)
        if self.player_id:
            await hub.wait_for_company()
            await self._runtime.writer.submit(Request(table_id, self.player_id, Arrive()))
        await self._send_snapshot(hub)

    async def _send_snapshot(self, hub: Hub) -> None:
        try:
            seq, bankroll = await self._runtime.reads.run_in_line(
                catch_up.position, hub.table_id, self.player_id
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
        self.why_not = answer.me["why_not"] if answer.me else {}
        await self.push(encode(AckFrame(type="ack", id=command.id, seq=answer.seq, me=answer.me)))

    def _leave(self) -> None:
        hub, self._hub = self._hub, None
        if hub is not None:
            self._runtime.detach(hub, self)
