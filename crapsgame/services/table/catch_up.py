"""What a hub reads from the database when broadcasts aren't enough."""

from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from crapsgame.models import Bankroll, PlayerResult, Table, Throw

from ..books import proofs
from ..store import sql
from ..store.transactions import steady_under_lock
from . import chat, event_log, throwing
from .frames import ChatLine, ThrowNews
from .live import LiveTable
from .state import TableState

THROWS_SHOWN = 60
# Further behind than this, a snapshot serves a client better than every throw would.
THROWS_RETOLD = 20


class SettledThrow(NamedTuple):
    throw: ThrowNews
    results: dict[int, str]  # as JSON, by player


class WholeTable(NamedTuple):
    state: TableState
    history: list[proofs.PastThrow]
    chat: list[ChatLine]
    missed: list[SettledThrow]
    last: SettledThrow | None
    events: list[event_log.Entry]


def read_table(
    table_id: int, missed_from: int | None = None, told_events: int | None = None
) -> WholeTable:
    """The whole table at one moment, with the throws and events that a hub has missed."""
    with steady_under_lock():
        live = LiveTable(table_id)
        live.load_all_chips()
        throws = proofs.latest(table_id, THROWS_SHOWN, live.row.roll)
        lines = chat.latest(table_id)
        events = event_log.latest(table_id, told_events)
    live.row.secret = ""
    state = TableState(live.row, live.seats)
    state.engine, state.versions = live.engine, live.versions
    first_wanted = live.row.roll - 1 if missed_from is None else min(missed_from, live.row.roll - 1)
    told = [_settled(throw) for throw in throws[-THROWS_RETOLD:] if throw.roll >= first_wanted]
    missed = [each for each in told if missed_from and each.throw["roll"] >= missed_from]
    return WholeTable(
        state, proofs.summaries(throws), lines, missed, told[-1] if told else None, events
    )


def _settled(throw: Throw) -> SettledThrow:
    rows = PlayerResult.objects.filter(throw=throw)
    results = dict(rows.values_list("player_id", Cast("bets", TextField())))
    thrower = throw.thrower.name if throw.thrower else None
    return SettledThrow(throwing.told_throw(throw, thrower), results)


def position(table_id: int, player_id: int | None) -> tuple[int, list[tuple[int, int, int]]]:
    """What a snapshot must have caught up with: the table's seq, and the viewer's bankroll."""
    ((seq, scope_id),) = sql.select(Table, ("seq", "scope_id"), "id = %s", [table_id])
    own = "player_id = %s AND scope_id = %s"
    return seq, sql.select(Bankroll, ("player_id", "cents", "version"), own, [player_id, scope_id])


class Progress(NamedTuple):
    """How far a table has come."""

    seq: int
    roll: int
    commitment: str

    def follows(self, earlier: "Progress") -> bool:
        """False after a backup was restored, which replaces every commitment."""
        same_promise = self.commitment == earlier.commitment
        return self.seq >= earlier.seq and (same_promise or self.roll > earlier.roll)


def progress(table_ids: list[int]) -> dict[int, Progress]:
    return {
        table_id: Progress(*mark)
        for chunk in sql.in_lists(table_ids)
        for table_id, *mark in sql.select(
            Table, ("id", *Progress._fields), f"id IN ({sql.marks(chunk)})", chunk
        )
    }


def bankrolls(player_ids: list[int]) -> dict[tuple[int, int], tuple[int, int]]:
    """Cents and version, by player and scope."""
    columns = ("player_id", "scope_id", "cents", "version")
    return {
        (player_id, scope_id): (cents, version)
        for chunk in sql.in_lists(player_ids)
        for player_id, scope_id, cents, version in sql.select(
            Bankroll, columns, f"player_id IN ({sql.marks(chunk)})", chunk
        )
    }
