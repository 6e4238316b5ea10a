"""Table talk."""

from datetime import timedelta

from django.utils import timezone

from crapsgame.models import ChatLine
from crapsgame.models.tables import CHAT_LENGTH

from ..store import text
from ..store.errors import Refusal
from . import frames, questions
from .live import LiveTable
from .state import SeatState

LINES_SHOWN = 30
LINES_KEPT = 100
LINES_A_BURST = 5
BURST_SECONDS = 10


def say(live: LiveTable, seat: SeatState, typed: str) -> None:
    line_text = text.tidy(typed, "message", CHAT_LENGTH)
    questions.require(questions.why_not_chat(live, seat, live.now))
    lines = ChatLine.objects.filter(table_id=live.row.id)
    now = timezone.now()
    lately = now - timedelta(seconds=BURST_SECONDS), now  # a clock set back leaves later lines
    if lines.filter(player_id=seat.player_id, at__range=lately).count() >= LINES_A_BURST:
        raise Refusal("too_fast", f"At most {LINES_A_BURST} messages in {BURST_SECONDS} seconds.")
    line = ChatLine.objects.create(
        table=live.row, player_id=seat.player_id, seat=seat.number, name=seat.name, text=line_text
    )
    for too_old in lines.order_by("-id").values_list("id", flat=True)[LINES_KEPT : LINES_KEPT + 1]:
        lines.filter(id__lte=too_old).exclude(at__range=lately).delete()  # the limit counts those
    live.announce_chat(_shown(line))


def latest(table_id: int) -> list[frames.ChatLine]:
    lines = ChatLine.objects.filter(table_id=table_id).order_by("-id")[:LINES_SHOWN]
    return [_shown(line) for line in reversed(lines)]


def _shown(line: ChatLine) -> frames.ChatLine:
    return {"id": line.id, "seat": line.seat, "name": line.name, "text": line.text}
