"""May this be done at the table now? Each answer is the refusal, or None.

Services raise these answers, and frames and pages show them. Nothing else decides, except that
the engine answers for each bet, and so `shortcuts.Planner` for each shortcut.
"""

from collections.abc import Callable
from functools import lru_cache

from crapsgame.engine.money import MoneyFormat
from crapsgame.models import Table, TableKind

from ..store.errors import Refusal
from . import turns
from .state import SeatState, TableState

MOST_BOTS = 12
# After staff remove someone. For longer, they suspend them.
KEPT_OUT_MINUTES = 15
SUSPENDED = "You have been suspended from this casino."
BY_THE_LESSON = "Seats at a class's table are given out by the lesson."

Status, Phase = Table.Status, Table.NightPhase


def require(refusal: Refusal | None) -> None:
    if refusal:
        raise refusal


# Whoever asks


def why_suspended(suspended: bool) -> Refusal | None:
    return Refusal("suspended", SUSPENDED) if suspended else None


def why_closed(row: Table) -> Refusal | None:
    if row.status in (Status.CLOSING, Status.CLOSED):
        return Refusal("closed", "This table has closed.")
    return None


def why_not_play(row: Table) -> Refusal | None:
    if row.takes_bets:
        return None
    if row.status == Status.PAUSED:
        return Refusal("paused", "The table is paused. Bets and throws wait until it resumes.")
    if stopped := why_closed(row) or _why_not_in_play(row):
        return stopped
    if row.bets_closed:
        return Refusal("bets_closed", "No more bets: the dealer is waiting for the dice.")
    return None


def _why_not_in_play(row: Table) -> Refusal | None:
    if row.night_phase == Phase.WAITING:
        return Refusal("not_started", "The night hasn't started yet. The host starts it.")
    return _why_ended(row)


def _why_ended(row: Table) -> Refusal | None:
    if row.night_phase == Phase.OVER:
        return Refusal("night_over", "The night is over. The host can start another game.")
    return _why_ending(row)


def _why_ending(row: Table) -> Refusal | None:
    if row.night_phase == Phase.ENDING:
        return Refusal("night_over", "The night is ending: the last bets are being played out.")
    return None


def why_not_command(
    state: TableState, player_id: int | None, *, for_host: bool, for_dealer: bool = False
) -> Refusal | None:
    if for_dealer and (
        player_id is None or player_id not in (state.row.host_id, state.row.dealer_id)
    ):
        return Refusal("not_host", "Only the table's host or dealer can do that.")
    if for_dealer:
        return None
    if for_host and (player_id is None or player_id != state.row.host_id):
        return Refusal("not_host", "Only the table's host can do that.")
    if not for_host and player_id not in state.seats:
        return Refusal("not_seated", "You are watching. Take a seat to play.")
    return None


# Someone who has no seat


def why_not_sit(
    row: Table, people: int, player_id: int | None, *, suspended: bool = False
) -> Refusal | None:
    """`people` leaves out the bots, since a bot stands up for a person."""
    if row.kind == TableKind.CLASS:
        return Refusal("not_here", BY_THE_LESSON)
    if refusal := why_suspended(suspended) or why_closed(row) or _why_ending(row):
        return refusal
    if str(player_id) in row.removed_players:
        timed = row.removed_players[str(player_id)] is not None
        words = (
            f"The house removed you from this table for {KEPT_OUT_MINUTES} minutes."
            if timed
            else "The host removed you from this table, and can let you back."
        )
        return Refusal("removed", f"{words} You can still watch.")
    if row.locked and (player_id is None or player_id not in (row.host_id, *row.timed_out_players)):
        return Refusal("locked", "The host has locked this table. You can still watch.")
    return why_no_seat(row, people)


def why_no_seat(row: Table, people: int) -> Refusal | None:
    if people >= row.seats:
        return Refusal("table_full", "Every seat is taken. You can watch until one frees.")
    return None


# Whoever runs the table: its host, a teacher or an admin


def why_not_add_bot(row: Table, seated: int, bots: int) -> Refusal | None:
    if row.kind == TableKind.CLASS:
        return Refusal("not_here", BY_THE_LESSON)
    if bots >= MOST_BOTS or seated >= row.seats:
        return Refusal("table_full", "There is no free seat for another bot.")
    return why_closed(row) or _why_ending(row)


def why_not_fresh_start(row: Table) -> Refusal | None:
    if row.kind == TableKind.HOUSE:
        return Refusal("not_here", "The house's tables share their chips, so none can be reset.")
    return why_closed(row) or _why_ending(row)


def why_not_handle_dice(row: Table) -> Refusal | None:
    if not row.is_for_learning:
        return Refusal("not_here", "Only a practice table or a class can do that with the dice.")
    return why_closed(row)


def why_not_set_pace(row: Table) -> Refusal | None:
    if row.real_dice:
        return Refusal("real_dice", "The dice are thrown by hand here, so the house can't throw.")
    return why_closed(row) if row.kind == TableKind.PRIVATE else why_not_handle_dice(row)


# By command. One that is missing here is never refused to the host, but for what it is given.
FOR_HOST: dict[str, Callable[[TableState], Refusal | None]] = {
    "pause": lambda state: why_closed(state.row),
    "add_bot": lambda state: why_not_add_bot(state.row, len(state.seats), len(state.bots)),
    "fresh_start": lambda state: why_not_fresh_start(state.row),
    "set_dice": lambda state: why_not_handle_dice(state.row),
    "auto_throw": lambda state: why_not_set_pace(state.row),
}


# The host of a game night, and their dealer


def why_not_host_a_night(row: Table) -> Refusal | None:
    if row.kind != TableKind.PRIVATE:
        return Refusal("not_here", "Only a private table can do that.")
    return why_closed(row)


def why_not_a_person(seat: SeatState) -> Refusal | None:
    return Refusal("no_such_seat", f"{seat.name} is a bot.") if seat.is_bot else None


def why_not_plan(row: Table) -> Refusal | None:
    return why_not_host_a_night(row) or _why_ending(row)


def why_not_start(row: Table) -> Refusal | None:
    if refusal := why_not_host_a_night(row) or _why_ended(row):
        return refusal
    if row.night_phase != Phase.WAITING:
        return Refusal("nothing_to_do", "Play has already begun.")
    return None


def why_not_extend(row: Table) -> Refusal | None:
    if refusal := why_not_host_a_night(row) or _why_not_in_play(row):
        return refusal
    return None if row.night_unit else Refusal("nothing_to_do", "The night has no set ending.")


def why_not_end(row: Table) -> Refusal | None:
    if refusal := why_not_host_a_night(row) or _why_not_in_play(row):
        return refusal
    if not row.night_throws:
        return Refusal("nothing_to_do", "No dice have been thrown yet, so nobody has won.")
    if row.bets_closed:
        return Refusal("bets_closed", "The dice are out. Enter them, or open betting again.")
    return None


def why_not_play_again(row: Table) -> Refusal | None:
    if row.night_phase != Phase.OVER:
        return why_not_host_a_night(row) or Refusal("nothing_to_do", "The night isn't over yet.")
    return why_not_host_a_night(row)


def why_not_grant(row: Table) -> Refusal | None:
    return why_not_host_a_night(row) or _why_ended(row)


def why_no_real_dice(row: Table) -> Refusal | None:
    if not row.real_dice:
        return Refusal("not_here", "The app throws the dice at this table.")
    return why_closed(row)


def why_not_close_bets(row: Table) -> Refusal | None:
    refusal = why_no_real_dice(row) or why_not_play(row)
    return None if refusal and refusal.code == "bets_closed" else refusal


def why_not_enter_dice(row: Table) -> Refusal | None:
    """While the night ends no bet is taken anyway, so the dice need no call."""
    refusal = why_not_close_bets(row)
    if row.night_phase == Phase.ENDING and refusal and refusal.code == "night_over":
        return None
    if not refusal and not row.bets_closed:
        return Refusal("too_soon", "Call “no more bets” before entering the dice.")
    return refusal


FOR_NIGHTS_HOST: dict[str, Callable[[Table], Refusal | None]] = {
    "start_night": why_not_start,
    "extend_night": why_not_extend,
    "end_night": why_not_end,
    "play_again": why_not_play_again,
    "grant": why_not_grant,
    "hand_over": why_not_host_a_night,
    "name_dealer": why_no_real_dice,
}
FOR_DEALER: dict[str, Callable[[Table], Refusal | None]] = {
    "no_more_bets": why_not_close_bets,
    "real_throw": why_not_enter_dice,
}


# Someone in a seat


def why_not_throw(state: TableState, seat: SeatState, now: float) -> Refusal | None:
    stopped = why_not_play(state.row)
    if state.row.real_dice and (not stopped or state.row.bets_closed):
        return Refusal("real_dice", "The dice here are real. The dealer enters what they show.")
    if stopped:
        return stopped
    if state.row.shooter != seat.number:
        return Refusal("not_shooter", "Only the shooter throws, and you don't have the dice.")
    if turns.needs_line_bet(state, seat.player_id):
        return Refusal("needs_line_bet", "To come out, the shooter bets Pass or Don't Pass first.")
    if waiting := turns.waiting_for(state, now):
        others = "1 player is" if waiting == 1 else f"{waiting} players are"
        return Refusal("too_soon", f"Betting is still open: {others} not ready yet.")
    return None


def why_not_pass_dice(state: TableState, seat: SeatState, _now: float) -> Refusal | None:
    if state.row.shooter != seat.number:
        return Refusal("not_shooter", "Only the shooter can pass the dice.")
    return None


def why_not_refill(state: TableState, seat: SeatState, _now: float) -> Refusal | None:
    money, least = state.engine.money, state.engine.limits.minimum
    rule = _refill_rule(money, least)
    if not state.is_broke(seat.player_id) or not (terms := state.refill_terms(seat.player_id)):
        return Refusal("no_refill", rule)
    if not terms.given:
        return Refusal(
            "no_refill",
            "This casino gives no refills. Ask an admin for chips, or go to a practice table, "
            "which has chips of its own.",
        )
    if ended := _why_ended(state.row):
        return ended
    if (most := state.row.refill_limit) is not None and state.refills_taken(seat.player_id) >= most:
        cause = "You have had all your refills" if most else "This table gives no refills"
        return Refusal("no_refill", f"{cause}. The host can give you chips.")
    worth = state.worth(seat.player_id) + terms.elsewhere_cents
    if worth >= least:
        where = f"{money(terms.elsewhere_cents)} of it on other tables"
        return Refusal("no_refill", f"{rule} You have {money(worth)} with your bets, {where}.")
    return None


@lru_cache(maxsize=64)  # every seat is asked after every throw
def _refill_rule(money: MoneyFormat, least: int) -> str:
    return f"A refill is for players with less than {money(least)}."


def why_not_chat(state: TableState, seat: SeatState, _now: float) -> Refusal | None:
    if not state.row.chat:
        return Refusal("chat_off", "Chat is switched off at this table.")
    if state.is_muted(seat):
        return Refusal("muted", f"The {'house' if seat.silenced else 'host'} has muted you.")
    return None


# By command. `bet` answers for take-downs, calls and batches too; the engine answers for the spot.
FOR_SEAT: dict[str, Callable[[TableState, SeatState, float], Refusal | None]] = {
    "bet": lambda state, _seat, _now: why_not_play(state.row),
    "throw": why_not_throw,
    "pass_dice": why_not_pass_dice,
    "refill": why_not_refill,
    "chat": why_not_chat,
}
