"""What a host, a teacher or an admin can do at a table besides changing its settings."""

from crapsgame.engine.money import dollars
from crapsgame.lab.typed import parse_amount
from crapsgame.models import Bankroll, Player, Table

from ..books.ledger import Reason, starting_cents
from ..store.errors import Refusal
from . import betting, drills, events, night, questions, seating
from .live import LiveTable
from .state import SeatState

MOST_GRANT_CENTS = 1_000_000_000


def seat_numbered(live: LiveTable, number: int) -> SeatState:
    seat = live.seat_numbered(number)
    if seat is None:
        raise Refusal("no_such_seat", "Nobody is in that seat.")
    return seat


def remove(live: LiveTable, seat: SeatState, by: str, why: events.WhyLeft = "removed") -> None:
    live.record(by, "removed", seat.player_id, None)
    seating.leave(live, seat, why, by)
    if why == "removed" and not seat.is_bot and seat.player_id != live.row.host_id:
        by_host = events.actor(by) == "the host"
        live.keep_out(seat, None if by_host else live.now + questions.KEPT_OUT_MINUTES * 60)


def removed_by_host(row: Table) -> list[int]:
    """The house's removals run out by themselves, and are not the host's to lift."""
    return [int(who) for who, until in row.removed_players.items() if until is None]


def let_back(live: LiveTable, player_id: int) -> None:
    questions.require(questions.why_not_host_a_night(live.row))
    if player_id not in removed_by_host(live.row):
        raise Refusal("nothing_to_do", "You haven't removed that player, or have let them back.")
    live.let_back(Player.objects.get(id=player_id))


def fresh_start(live: LiveTable, by: str) -> None:
    row = live.row
    questions.require(questions.why_not_fresh_start(row))
    holders = Bankroll.objects.filter(scope_id=row.scope_id).values_list("player_id", flat=True)
    live.load_chips(holders)
    betting.return_everything(live)
    cents = starting_cents(row.scope_id)
    for player_id in live.loaded_players:
        live.ledger.reset(player_id, cents)
        live.engine.seat(player_id, cents)
    for seat in live.bots:
        live.change_seat(seat, bot_memory="", ready_roll=0)
    drills.start_again(live)
    live.record(by, "fresh_start", None, cents)
    live.tell(events.FreshStart(cents))
    night.begin_again(live)


def grant(live: LiveTable, seat: SeatState, amount: int | str) -> None:
    questions.require(questions.why_not_grant(live.row))
    try:
        cents = (
            amount if isinstance(amount, int) else parse_amount(amount, "A grant", MOST_GRANT_CENTS)
        )
    except ValueError as error:
        raise Refusal("bad_amount", str(error)) from None
    if not 0 < cents <= MOST_GRANT_CENTS:
        raise Refusal("bad_amount", f"A grant is from $0.01 to {dollars(MOST_GRANT_CENTS)}.")
    live.load_chips([seat.player_id])
    if live.worth(seat.player_id) > MOST_GRANT_CENTS:  # it leaves room to win, in the books
        raise Refusal("bad_amount", f"{seat.name} has over {dollars(MOST_GRANT_CENTS)} already.")
    live.issue(seat.player_id, cents, Reason.GRANT, "Given by the table's host")
    live.tell(events.HostGave(cents), seat)


def hand_over(live: LiveTable, seat: SeatState, by: str) -> None:
    questions.require(questions.why_not_host_a_night(live.row))
    questions.require(questions.why_not_a_person(seat))
    if seat.player_id != live.row.host_id:
        live.make_host(seat, by)


def limit_refills(live: LiveTable, each: int | None) -> None:
    if each != live.row.refill_limit:
        questions.require(questions.why_not_host_a_night(live.row))
        live.change_night(events.RefillsSet(each), refill_limit=each)


def set_dice(live: LiveTable, dice: list[list[int]]) -> None:
    questions.require(questions.why_not_handle_dice(live.row))
    live.set_script(dice)


def auto_throw(live: LiveTable, seconds: int) -> None:
    questions.require(questions.why_not_set_pace(live.row))
    live.set_pace(seconds)
    live.note_activity()


def give_dice(live: LiveTable, number: int | None) -> None:
    questions.require(questions.why_not_handle_dice(live.row))
    seat = None if number is None else seat_numbered(live, number)
    if seat and not seat.is_present:
        raise Refusal("no_such_seat", f"{seat.name} is away or sitting out.")
    live.give_dice(seat)
