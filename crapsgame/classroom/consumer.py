"""One screen of one class."""

from typing import Annotated, cast

from pydantic import Discriminator, Tag, TypeAdapter

from crapsgame.realtime import admission
from crapsgame.realtime.messages import Seen
from crapsgame.realtime.paced_socket import NOT_FOUND, PacedSocket
from crapsgame.services.classes import access, lifetime
from crapsgame.services.store.broadcast import encode

from . import room
from .actions import SentOrder
from .frames import ClassViewer, Screen
from .orders import Order

_Incoming = Annotated[
    Annotated[Seen, Tag("seen")] | Annotated[Order, Tag("order")],
    Discriminator(lambda message: "seen" if message.get("type") == "seen" else "order"),
]


def admit(
    code: str, screen: Screen, headers: admission.Headers, homework: str = ""
) -> tuple[int, ClassViewer] | None:
    """The class's id and who is looking, or None if this visitor has no such screen."""
    row, session = lifetime.find(code), admission.session_of(headers)
    if row is None:
        return None
    if screen != "student":
        return (row.id, ClassViewer(screen)) if access.is_teacher(session, row) else None
    student = access.student_in(session, row)
    return (row.id, ClassViewer(screen, student.id, homework)) if student else None


class ClassConsumer(PacedSocket):
    schema = TypeAdapter(_Incoming)

    viewer: ClassViewer
    _room: room.Room | None = None

    async def _enter(self, **route: str) -> None:
        screen, headers = cast(Screen, route["screen"]), self.scope["headers"]
        homework = route.get("homework") or ""
        admitted = await self._runtime.reads.run_in_line(
            admit, route["code"], screen, headers, homework
        )
        if admitted is None:
            await self.shut(NOT_FOUND)
            return
        class_id, self.viewer = admitted
        self._room = room.enter(class_id, self)

    async def _handle(self, message: Order) -> None:
        if self._room is None:
            return
        sent = SentOrder(self.viewer.student_id, message, self.viewer.homework)
        if refusal := await self._room.submit(sent):
            await self._refuse(message.id, refusal.code, refusal.message)
        else:
            await self.push(encode({"type": "ack", "id": message.id}))

    def _leave(self) -> None:
        left, self._room = self._room, None
        if left is not None:
            left.remove(self)
