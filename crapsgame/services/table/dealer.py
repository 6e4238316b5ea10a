"""What the house does by itself, so that no table ever sticks."""

from collections.abc import Callable

from crapsgame.models import Player, Seat, Table, TableKind

from . import bots, configuring, events, night, real_dice, seating, throwing, turns
from .live import LiveTable
from .seating import KINDS_THAT_FREE_SEATS, PRESENT_SECONDS, SEAT_KEPT_SECONDS
from .state import SeatState

HOUSE_PACE_SECONDS = 2.0
BOT_PACE_SECONDS = 1.2
# With nobody watching, the last contract bets needn't take minutes.
EMPTY_TABLE_PACE_SECONDS = 0.25
# After a restart, time for people to reconnect before what ran out meanwhile counts against them.
RESTART_GRACE_SECONDS = 10
# Bots and automatic throws rest when no person has acted for this long.
MINUTES_UNTIL_REST = 15
# A teacher may let the dice run through a whole talk.
MINUTES_UNTIL_A_CLASS_RESTS = 60

Status, Phase = Table.Status, Table.NightPhase


def tick(live: LiveTable, serving_since: float, at: float) -> None:
    """Act on the deadlines that had passed by `at`. Acting clears them, so each fires once."""
    in_grace = live.now < serving_since + RESTART_GRACE_SECONDS

    def passed(deadline: float | None) -> bool:
        if deadline is None or (in_grace and deadline < serving_since):
            return False
        return deadline <= at

    _check_presence(live, passed)
    served = [int(who) for who, until in live.row.removed_players.items() if _has_come(live, until)]
    for player in Player.objects.filter(id__in=served):
        live.let_back(player)
    turns.review(live)
    if passed(turns.shooter_idle_at(live)) and (shooter := live.shooter):
        live.change_seat(shooter, sitting_out=Seat.SittingOut.IDLE.value)
    if _has_come(live, bots.bets_due_at(live)):
        bots.bet(live)
    review(live)
    if _has_come(live, live.row.house_throws_at):
        bot = _bot_shooter(live)
        if bot is None and not (live.row.auto_seconds and live.row.takes_bets):
            live.tell(events.HouseThrew())
        throwing.throw(live, bot)
        if live.row.real_dice:
            real_dice.return_leavers_bets(live)


def review(live: LiveTable) -> None:
    """Follow up on whatever just changed, and set the table's next deadline."""
    row = live.row
    if row.pending_rules and configuring.layout_is_empty(live):
        configuring.adopt_pending_rules(live)
    night.review(live)
    if row.status == Status.CLOSING and configuring.layout_is_empty(live):
        live.set_status(Status.CLOSED, "the house")
        for seat in list(live.seats.values()):
            live.tell(events.ClosedOut(), seat)
            live.drop_seat(seat)
    turns.review(live)
    pace = _house_pace(live)
    # A throw that is being counted down is still made.
    if row.resting or (pace and row.house_throws_at is None and _is_unattended(live)):
        if pace is None:
            live.forget_rest()
        else:
            live.rest(not _must_play_on(live))
            pace = None if row.resting else _house_pace(live)
    if pace is None:
        live.throw_by_itself(None)
    elif row.house_throws_at is None or row.house_throws_at > live.now + pace:
        live.throw_by_itself(live.now + pace)
    deadlines = [row.house_throws_at, turns.shooter_idle_at(live), bots.bets_due_at(live)]
    deadlines.append(row.night_ends_at)
    if row.real_dice and not live.people and not _is_abandoned(live):
        deadlines.append(row.active_at + SEAT_KEPT_SECONDS)
    if _frees_seats(row):
        deadlines += [seat.seen_at + SEAT_KEPT_SECONDS for seat in live.seats.values() if seat.away]
    deadlines += row.removed_players.values()
    if turns.waiting_for(live, live.now):
        deadlines.append(turns.betting_closes_at(live))
    live.wake(min((each for each in deadlines if each is not None), default=None))


def _has_come(live: LiveTable, deadline: float | None) -> bool:
    return deadline is not None and deadline <= live.now


def _bot_shooter(live: LiveTable) -> SeatState | None:
    """The shooter, if that is a bot with the bets that a throw needs."""
    shooter = live.shooter
    has_bet = (
        shooter and shooter.is_bot and live.row.takes_bets and shooter.ready_roll == live.row.roll
    )
    return shooter if shooter and has_bet and turns.can_come_out(live, shooter) else None


def _frees_seats(row: Table) -> bool:
    return row.kind in KINDS_THAT_FREE_SEATS and not row.is_between_games


def _check_presence(live: LiveTable, passed: Callable[[float], bool]) -> None:
    frees_seats = _frees_seats(live.row)
    for seat in list(live.seats.values()):
        if seat.is_bot:
            continue
        if frees_seats and passed(seat.seen_at + SEAT_KEPT_SECONDS):
            seating.leave(live, seat, "timed_out")
            if live.row.kind == TableKind.PRIVATE:
                live.keep_place(seat)
        elif not seat.away and passed(seat.seen_at + PRESENT_SECONDS):
            live.change_seat(seat, away=True)
        elif seat.away and seat.seen_at + PRESENT_SECONDS > live.now:
            live.change_seat(seat, away=False)


def _house_pace(live: LiveTable) -> float | None:
    """Seconds until the house or a bot throws, or None while that is up to a person."""
    row = live.row
    watched = turns.has_audience(live)
    if row.real_dice and row.status != Status.CLOSING and not _is_abandoned(live):
        return None
    if row.takes_bets and row.auto_seconds and watched:
        return row.auto_seconds
    if row.status == Status.CLOSING or (
        row.status == Status.OPEN and (row.night_phase == Phase.ENDING or _has_stranded_bets(live))
    ):
        return HOUSE_PACE_SECONDS if watched else EMPTY_TABLE_PACE_SECONDS
    if row.status == Status.OPEN and _bot_shooter(live) and not turns.waiting_for(live, live.now):
        return BOT_PACE_SECONDS
    return None


def _is_unattended(live: LiveTable) -> bool:
    in_class = live.row.kind == TableKind.CLASS
    minutes = MINUTES_UNTIL_A_CLASS_RESTS if in_class else MINUTES_UNTIL_REST
    return live.row.active_at + minutes * 60 <= live.now


def _must_play_on(live: LiveTable) -> bool:
    """Whether the throws lead to an end that somebody waits for."""
    if live.row.status == Status.CLOSING or live.row.night_phase != Phase.NONE:
        return True
    live.load_all_chips()
    leavers = (each for each in live.loaded_players if each not in live.seats)
    return any(_has_contract_bet(live, each) for each in leavers) or _has_stranded_bets(live)


def _is_abandoned(live: LiveTable) -> bool:
    """Every seat has been freed, and no host who deals without a seat has been heard from."""
    return not live.people and live.row.active_at + SEAT_KEPT_SECONDS <= live.now


def _has_stranded_bets(live: LiveTable) -> bool:
    """Whether contract bets wait for a throw that nobody can make.

    Those of a player who is only away or sitting out wait for that player.
    """
    shooter = live.shooter
    if live.row.kind == TableKind.CLASS or (shooter and turns.can_come_out(live, shooter)):
        return False
    live.load_all_chips()
    for player_id in live.loaded_players:
        seat = live.seats.get(player_id)
        is_waiting = seat is None or (seat.is_present and not seat.is_bot)
        if is_waiting and _has_contract_bet(live, player_id):
            return True
    return False


def _has_contract_bet(live: LiveTable, player_id: int) -> bool:
    bets = live.engine.bets_of(player_id).values()
    return any(live.engine.game.why_contract(bet.outcome) for bet in bets)
