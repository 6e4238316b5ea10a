"""Taking, keeping and leaving a seat."""

from collections.abc import Collection, Mapping
from itertools import chain, count

from django.db import connection

from crapsgame.models import Player, Seat, TableKind

from ..store import clock, sql, text
from ..store.errors import Refusal
from ..store.transactions import writing
from . import betting, events, questions
from .live import LiveTable
from .state import SeatState

PRESENT_SECONDS = 30
SEAT_KEPT_SECONDS = 300
# A practice table's or a class's seat is nobody else's to take.
KINDS_THAT_FREE_SEATS = (TableKind.HOUSE, TableKind.PRIVATE)
_SEATS_A_RENEWAL = 256


def sit(live: LiveTable, player_id: int, name: str, strategy: str = "") -> SeatState:
    """Seat a player under a tidy name. At a full table a bot makes room for a person.

    Who may sit is for the caller to ask: a class and a bot have questions of their own.
    """
    sit_together(live, {player_id: name}, strategy)
    return live.seats[player_id]


def sit_together(live: LiveTable, names: Mapping[int, str], strategy: str = "") -> None:
    """The same for any number of players, in as many statements as for one."""
    row, players = live.row, list(names)
    questions.require(questions.why_closed(row))
    _check_names_are_free(live, names)
    if (lacking := len(live.seats) + len(players) - row.seats) > 0:
        questions.require(questions.why_no_seat(row, live.people + len(players) - 1))
        in_line = sorted(live.bots, key=lambda bot: (bot.number == row.shooter, -bot.number))
        for bot in in_line[: min(lacking, len(players))]:
            leave(live, bot, "made_room")
    taken = {seat.number for seat in live.seats.values()}
    free = (number for number in count(1) if number not in taken)
    live.ledger.open(players)
    live.load_chips(players)
    muted = {
        player_id
        for chunk in sql.in_lists(players)
        for (player_id,) in sql.select(
            Player, ["id"], f"muted AND id IN ({sql.marks(chunk)})", chunk
        )
    }
    for player_id, name in names.items():
        seat = SeatState(player_id, next(free), name, live.now, strategy=strategy)
        seat.silenced = player_id in muted
        live.add_seat(seat)


def check_name_is_free(live: LiveTable, player_id: int, name: str) -> None:
    _check_names_are_free(live, {player_id: name})


def _check_names_are_free(live: LiveTable, names: Mapping[int, str]) -> None:
    others = (seat for seat in live.seats.values() if seat.player_id not in names)
    taken = {text.likeness(seat.name): seat.name for seat in others}
    for name in names.values():
        if (likeness := text.likeness(name)) in taken:
            said = f"“{taken[likeness]}” is taken at this table. Pick another name."
            raise Refusal("name_taken", said)
        taken[likeness] = name


def leave(live: LiveTable, seat: SeatState, why: events.WhyLeft = "chose", by: str = "") -> None:
    """Contract bets stay, and are paid to the bankroll when they are decided."""
    if not live.row.bets_closed:  # or whoever had seen the real dice could dodge them
        betting.take_down_all(live, seat.player_id)
    live.tell(events.Left(why, events.actor(by)), seat)
    live.drop_seat(seat)


def arrive(live: LiveTable, player_ids: Collection[int]) -> None:
    """Sockets of these players have connected."""
    renewed = []
    for seat in filter(None, map(live.seats.get, player_ids)):
        # A lease this old is renewed as a change, or another worker might write it back.
        if seat.away or seat.seen_at < live.now - PRESENT_SECONDS / 2:
            live.change_seat(seat, away=False, seen_at=live.now)
        else:
            seat.seen_at = live.now
            renewed.append(seat.player_id)
    for chunk in sql.in_lists(renewed):
        own = f"table_id = %s AND player_id IN ({sql.marks(chunk)})"
        sql.update(Seat, {"seen_at": live.now}, own, [live.row.id, *chunk])


def note_tap(live: LiveTable, seat: SeatState) -> None:
    """Any accepted command shows that its player is here, and brings back an idle shooter."""
    idle = seat.sitting_out == Seat.SittingOut.IDLE
    sitting_out = "" if idle else seat.sitting_out
    live.change_seat(seat, away=False, seen_at=live.now, acted_at=live.now, sitting_out=sitting_out)


def renew_presence(connected: Mapping[int, Collection[int]]) -> None:
    """Renew the leases of the players who are connected, given by table."""
    places = [(table_id, each) for table_id, players in connected.items() for each in players]
    # Waiting for a seat that another worker is changing would hold up every table here.
    unless_locked = "FOR NO KEY UPDATE OF seat SKIP LOCKED" * (connection.vendor == "postgresql")
    with writing():
        for chunk in sql.in_lists(places, _SEATS_A_RENEWAL):
            where = f"""id IN (
                SELECT id FROM (VALUES {", ".join(["(%s, %s)"] * len(chunk))}) AS place
                CROSS JOIN {Seat._meta.db_table} AS seat
                WHERE table_id = column1 AND player_id = column2 {unless_locked})"""
            sql.update(Seat, {"seen_at": clock.now()}, where, list(chain.from_iterable(chunk)))
