"""One throw: the dice, the settlement, the books and the news."""

from datetime import UTC, datetime
from itertools import groupby
from typing import cast

from crapsgame import engine
from crapsgame.engine import Result, Verdict
from crapsgame.engine.narration import explain, stick_call
from crapsgame.engine.state import Event, event_of
from crapsgame.models import Table, Throw

from ..books import fair_dice, proofs
from ..books.ledger import Reason
from ..store import sql
from . import bots, configuring, drills, frames, night, questions, turns
from .betting import expectation
from .live import LiveTable
from .state import SeatState

# A result as it is told, and the expectation of its bet if that stays up. Within one throw, a
# spot, a stake and a fate recur from player to player.
_WorkedOut = dict[tuple[object, ...], tuple[frames.Result, float | None]]
_REASONS = Reason.WIN, Reason.LOSS, Reason.RETURN


def throw_as_shooter(live: LiveTable, seat: SeatState, seed: str) -> None:
    questions.require(questions.why_not_throw(live, seat, live.now))
    throw(live, seat, seed)


def throw(
    live: LiveTable,
    thrower: SeatState | None = None,
    seed: str | None = None,
    *,
    by_hand: engine.Throw | None = None,
) -> None:
    """Throw now. Without a thrower it is the house that throws."""
    live.load_all_chips()
    bots.bet(live)  # a quick shooter doesn't shut them out
    drilled = drills.mark_bets(live)
    game = live.engine.game
    record = _roll_dice(live, thrower, fair_dice.new_seed() if seed is None else seed, by_hand)
    dice = engine.Throw(record.die_1, record.die_2)
    event = event_of(game.rules, game.point, dice.total)

    results = live.settle(dice, (each for each in live.loaded_players if not _stays_up(live, each)))
    bots.observe(live, dice, event, results)
    if drilled:
        drilled.see(live, dice, event, results)

    record.event, record.point_after = str(event), game.point
    sql.create(record)
    touched = (result for result in results if result.touched)
    worked_out: _WorkedOut = {}
    told = [
        (player, live.add_result(player, record.id, _book(live, player, list(own), worked_out)))
        for player, own in groupby(touched, key=player_of)
    ]
    ends_hand = event is Event.SEVEN_OUT
    live.finish_throw(
        told_throw(record, thrower.name if thrower else None), told, ends_hand=ends_hand
    )
    night.count_throw(live, ends_hand=ends_hand)
    if ends_hand:
        configuring.adopt_pending_rules(live)
        turns.move_dice(live)


def told_throw(record: Throw, thrower: str | None) -> frames.ThrowNews:
    call = stick_call(engine.Throw(record.die_1, record.die_2), Event(record.event))
    past = proofs.summary(record, thrower)
    return {**past, "seq": record.seq, "point": record.point_after, "call": call}


def player_of(result: Result) -> int:
    return result.bet.player  # type: ignore[return-value]


def _stays_up(live: LiveTable, player_id: int) -> bool:
    seat = live.seats.get(player_id)
    playing_on = (
        live.row.status != Table.Status.CLOSING and live.row.night_phase != Table.NightPhase.ENDING
    )
    return playing_on and seat is not None and seat.stay_up and not seat.sitting_out


def _roll_dice(
    live: LiveTable, thrower: SeatState | None, seed: str, by_hand: engine.Throw | None
) -> Throw:
    row = live.row
    record = Throw(
        table_id=row.id,
        roll=row.roll,
        seq=row.seq + 1,
        hand=row.hand,
        thrower_id=thrower.player_id if thrower else None,
        commitment=row.commitment,
        at=datetime.fromtimestamp(live.now, UTC),
    )
    if by_hand:
        record.die_1, record.die_2, record.source = by_hand.d1, by_hand.d2, Throw.Source.REAL
    elif row.script:
        record.die_1, record.die_2 = live.take_scripted_dice()
        record.source = Throw.Source.SCRIPTED
    else:
        record.secret, record.seed = live.reveal_secret(), seed
        dice = fair_dice.dice(record.secret, row.code, row.roll, seed)
        record.die_1, record.die_2 = dice.d1, dice.d2
        if thrower is None:
            record.source = Throw.Source.HOUSE
        else:
            record.source = Throw.Source.BOT if thrower.is_bot else Throw.Source.PLAYER
    record.next_commitment = row.commitment
    return record


def _book(
    live: LiveTable, player_id: int, results: list[Result], worked_out: _WorkedOut
) -> list[frames.Result]:
    """Enter one player's results in the ledger, and return them as the protocol shows them."""
    # All are lifted first, since a come bet may move onto a number that has just been paid.
    carried = live.expected[player_id]
    lifted = [carried.pop(result.outcome.spot) for result in results]
    won = lost = paid = 0
    told: list[frames.Result] = []
    for result, expected in zip(results, lifted, strict=True):
        key = result.outcome, result.stake, result.verdict, result.stays, result.commission
        if key not in worked_out:
            worked_out[key] = _work_out(live, result)
        words, afresh = worked_out[key]
        if result.stays:
            carried[result.bet.outcome.spot] = expected if afresh is None else afresh
        told.append(words if afresh is None else words | {"expected": expected})
        paid += result.paid
        if words["verdict"] == "won":
            won += result.net
        elif words["verdict"] == "lost":
            lost -= result.net
    for cents, reason in zip((won, lost, paid - won), _REASONS, strict=True):
        live.ledger.move(player_id, cents, reason, live.row.roll)
    return told


def _work_out(live: LiveTable, result: Result) -> tuple[frames.Result, float | None]:
    """An undecided bet has no new expectation: it keeps the one that it carries."""
    words: frames.Result = {
        "spot": result.outcome.spot,
        "verdict": cast(frames.Verdict, result.verdict.value),
        "stake": result.stake,
        "net": result.net,
        "paid": result.paid,
        "stays": result.stays,
        "moved_to": result.moved_to.spot if result.moved_to else None,
        "text": explain(result, live.engine.money),
        "expected": 0,
    }
    if result.verdict in (Verdict.MOVED, Verdict.OFF):
        return words, None
    return words, expectation(live, result.outcome, result.stake) if result.stays else 0.0
