"""The live table of a lesson. It has no host: the teacher works it through the class."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from django.db.models import Max, Q, QuerySet

from crapsgame.engine import InvalidBet, Outcome
from crapsgame.engine.steps import Place
from crapsgame.engine.units import proper_stake
from crapsgame.models import Bankroll, Scope, Seat, Student, Table, TableKind, TableSettings
from crapsgame.models.table_settings import Edit

from ..books.ledger import starting_cents
from ..lobby import tables
from ..store import sql
from ..store.errors import Refusal
from ..table import betting, configuring, dispatch, event_log, hosting, seating, throwing
from ..table.live import LiveTable
from .state import ClassState, LiveClass, Member

TEACHER = "the teacher"
# On SQLite, every other table waits meanwhile.
SEATED_AT_ONCE = 100
# No clock hurries a student, and there is a seat for everyone.
_PACE = {"seats": 2000, "betting_seconds": 0, "shooter_seconds": 0}
_PLAYING = (Table.Status.OPEN, Table.Status.PAUSED)


def open_table(live: LiveClass, name: str, preset: str) -> None:
    """Give the lesson a table with chips of its own, so that no other lesson's are touched."""
    settings = TableSettings.of_preset(preset).changed(_PACE)
    usual = live.row.scope
    scope = Scope.objects.create(
        kind=usual.kind, starting_cents=usual.starting_cents, in_points=usual.in_points
    )
    live.table = live.run.table = tables.open_table(
        name, settings, by=TEACHER, kind=TableKind.CLASS, scope=scope
    )


@contextmanager
def locked(live: LiveClass) -> Iterator[LiveTable]:
    if live.table is None:
        raise Refusal("not_here", "This lesson has no table.")
    with dispatch.locked(live.table.id, reuse_seats=True) as table:
        yield table
    live.table = table.row


def follow_class(live: LiveClass, betting_open: bool) -> bool:
    """Seat those who lack a seat, and match the table's pause and chat to the class's.

    True if more are still to be seated, by another transaction.
    """
    row = live.table
    if row is None or row.status not in _PLAYING:
        return False
    paused = live.row.paused or not betting_open
    missing = unseated(live)
    if missing or paused != (row.status == Table.Status.PAUSED) or row.chat != live.row.chat:
        with locked(live) as table:
            if missing:
                seating.sit_together(table, dict(missing[:SEATED_AT_ONCE]))
            configuring.pause(table, paused, TEACHER)
            table.switch("chat", live.row.chat, TEACHER)
    return len(missing) > SEATED_AT_ONCE


def unseated(live: ClassState) -> list[tuple[int, str]]:
    """The players and names of the next to be seated, and one more if more wait.

    Only as many as there is room for: if an admin has taken seats away, the rest watch.
    """
    if (table := live.table) is None:
        return []
    ((taken,),) = sql.select(Seat, ["COUNT(*)"], "table_id = %s", [table.id])
    where = f"""classroom_id = %s AND NOT removed AND player_id NOT IN (
        SELECT player_id FROM {Seat._meta.db_table} WHERE table_id = %s) ORDER BY id LIMIT %s"""
    most = max(0, min(table.seats - taken, SEATED_AT_ONCE + 1))
    return sql.select(Student, ["player_id", "name"], where, [live.row.id, table.id, most])


def configure(live: LiveClass, edit: Edit) -> None:
    with locked(live) as table:
        configuring.configure(table, edit(table.row.wanted_settings), TEACHER)


def why_not_use(table: Table) -> Refusal | None:
    """An admin may have closed it."""
    return None if table.status in _PLAYING else Refusal("closed", "This table has closed.")


def why_not_throw(table: Table, roll: object) -> Refusal | None:
    if table.status == Table.Status.PAUSED:
        return Refusal("paused", "The table is paused. Bets and throws wait until it resumes.")
    if table.roll != roll:
        return Refusal("moved_on", "That throw has been made.")
    return why_not_use(table)


def throw(live: LiveClass, roll: int) -> None:
    with locked(live) as table:
        if refusal := why_not_throw(table.row, roll):  # a student may have thrown meanwhile
            raise refusal
        table.note_activity()
        throwing.throw(table)


def set_pace(live: LiveClass, seconds: int) -> None:
    with locked(live) as table:
        hosting.auto_throw(table, seconds)


def script(live: LiveClass, dice: list[list[int]]) -> None:
    with locked(live) as table:
        hosting.set_dice(table, dice)


def give_dice(live: LiveClass, member: Member | None) -> None:
    """Nobody is the teacher."""
    with locked(live) as table:
        seat = table.seats.get(member.player_id) if member else None
        if member and seat is None:
            raise Refusal("no_such_seat", f"{member.name} has no seat at the table.")
        hosting.give_dice(table, seat.number if seat else None)
        if seat:
            hosting.auto_throw(table, 0)


def bet_for(live: LiveClass, habits: Mapping[int, Sequence[str]]) -> None:
    """Put the least on each of these players' spots that is open and empty."""
    with locked(live) as table:
        engine = table.engine
        table.load_chips(habits)
        for player_id in habits.keys() & table.seats.keys():
            for spot in habits[player_id]:
                if spot not in engine.bets_of(player_id):
                    outcome, game = Outcome.named(spot), engine.game
                    cents = proper_stake(game.rules, engine.limits, outcome, game.point)
                    with suppress(InvalidBet):
                        betting.apply_steps(table, player_id, [Place(spot, cents)])
            seating.note_tap(table, table.seats[player_id])
            table.change_seat(table.seats[player_id], ready_roll=table.row.roll)


def most_held(table: Table) -> int:
    """The largest bankroll at the table, or what a newcomer would get if there is none."""
    held = Bankroll.objects.filter(scope=table.scope_id, player__seats__table=table)
    most: int | None = held.aggregate(most=Max("cents"))["most"]
    return starting_cents(table.scope_id) if most is None else most


def reset_bankrolls(live: LiveClass) -> None:
    """In a class from release 0.1.0 two tables may share their chips, and both are cleared."""
    if own := live.table:
        for other in _playing_tables(live).filter(scope=own.scope_id).exclude(id=own.id):
            with dispatch.locked(other) as table:
                betting.return_everything(table)
    with locked(live) as table:
        hosting.fresh_start(table, TEACHER)


def rename(live: LiveClass, member: Member) -> None:
    for table_id in _playing_tables(live):
        with dispatch.locked(table_id) as table:
            if seat := table.seats.get(member.player_id):
                table.change_seat(seat, name=member.name)
                table.reread()
    event_log.forget([member.player_id], member.name)  # the old name may be why it was changed


def unseat(live: LiveClass, members: Sequence[Member]) -> None:
    for table_id in _playing_tables(live) if members else ():
        with dispatch.locked(table_id) as table:
            for member in members:
                if seat := table.seats.get(member.player_id):
                    seating.leave(table, seat, "removed", TEACHER)


def close(table_id: int) -> None:
    """At once: nobody waits for contract bets after the bell, so they are given back."""
    with dispatch.locked(table_id) as table:
        if table.row.status != Table.Status.CLOSED:
            betting.return_everything(table)
            configuring.close(table, TEACHER)


def ids_of_all(state: ClassState) -> "QuerySet[Table, int]":
    of_runs = state.row.runs.exclude(table=None).values("table")
    own = Table.objects.filter(Q(id__in=of_runs) | Q(scope_id=state.row.scope_id))
    return own.order_by("id").values_list("id", flat=True)


def _playing_tables(live: LiveClass) -> "QuerySet[Table, int]":
    return ids_of_all(live).filter(status__in=_PLAYING)
