"""Who has the dice, and who waits for whom."""

from collections.abc import Iterator

from crapsgame.engine.spots import LINE_SPOTS
from crapsgame.models import TableKind

from .live import LiveTable
from .state import SeatState, TableState

# Each tap restarts the shooter's clock, but only up to this many times its length in all.
MOST_SHOOTER_CLOCKS = 3


def needs_line_bet(state: TableState, player_id: int) -> bool:
    if state.engine.game.point or state.row.is_for_learning or state.row.real_dice:
        return False
    return state.engine.bets_of(player_id).keys().isdisjoint(LINE_SPOTS)


def others_present(state: TableState) -> Iterator[SeatState]:
    """The people besides the shooter who are playing. Bots neither wait nor are waited for."""
    shooter = state.row.shooter
    return (
        seat
        for seat in state.seats.values()
        if seat.is_present and seat.number != shooter and not seat.is_bot
    )


def betting_closes_at(state: TableState) -> float | None:
    since = state.row.betting_since
    if since is None or state.row.real_dice:  # then the dealer closes it
        return None
    return since + state.row.betting_seconds


def waiting_for(state: TableState, now: float) -> int:
    if now >= (betting_closes_at(state) or 0):
        return 0
    return sum(seat.ready_roll != state.row.roll for seat in others_present(state))


def shooter_idle_at(state: TableState) -> float | None:
    """When the shooter will be sat out, unless they throw."""
    since, seconds, shooter = state.row.waiting_since, state.row.shooter_seconds, state.shooter
    if since is None or not seconds or shooter is None or shooter.is_bot:
        return None
    return min(max(since, shooter.acted_at) + seconds, since + MOST_SHOOTER_CLOCKS * seconds)


def has_audience(state: TableState) -> bool:
    """Whether a person is at the table, if only to watch from their seat."""
    return any(not seat.away and not seat.is_bot for seat in state.seats.values())


def can_come_out(live: LiveTable, seat: SeatState) -> bool:
    """Whether this player has the line bet that a throw needs, or can afford it."""
    live.load_chips([seat.player_id])
    if not needs_line_bet(live, seat.player_id):
        return True
    if seat.is_bot and seat.ready_roll == live.row.roll:  # it has bet, and chose no line bet
        return False
    return live.bankroll(seat.player_id) >= live.engine.limits.minimum


def _has_hands(state: TableState, seat: SeatState) -> bool:
    return not (state.row.real_dice and seat.is_bot)


def in_turn(state: TableState) -> list[SeatState]:
    """Those who could hold the dice, in the order in which they would get them."""
    last = state.row.last_shooter
    return sorted(
        (seat for seat in state.seats.values() if seat.is_present and _has_hands(state, seat)),
        key=lambda seat: (seat.number <= last, seat.number),
    )


def move_dice(live: LiveTable) -> None:
    """To the next present player who can throw them. In a class, back to the teacher."""
    if live.row.kind == TableKind.CLASS or not has_audience(live):
        live.give_dice(None)
        return
    seats = in_turn(live)
    able = next((seat for seat in seats if can_come_out(live, seat)), None)
    # If nobody can, someone holds them all the same, and may take a refill.
    holder = next((seat for seat in seats if seat.number == live.row.shooter), None)
    chosen = able or holder or next(iter(seats), None)
    if chosen is None or chosen is not holder:
        live.give_dice(chosen)


def review(live: LiveTable) -> None:
    """Move the dice if their holder can't use them, and start or stop the shooter's clock."""
    row, shooter = live.row, live.shooter
    usable = shooter and shooter.is_present and can_come_out(live, shooter) and has_audience(live)
    if not (usable and shooter and _has_hands(live, shooter)):
        move_dice(live)
    is_up_to_shooter = row.takes_bets and not row.real_dice and not row.auto_seconds
    if not is_up_to_shooter or row.shooter is None or not any(others_present(live)):
        live.start_shooter_clock(None)
    elif row.waiting_since is None or row.waiting_since > live.now:
        # Until the clock has started, it follows the close of betting.
        still_open = waiting_for(live, live.now)
        live.start_shooter_clock(betting_closes_at(live) if still_open else live.now)
