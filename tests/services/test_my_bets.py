"""What is remembered about one player's bets must be right for the next player who is told it."""

import random
from contextlib import suppress

import pytest

from crapsgame.engine import PRESETS, InvalidBet, Limits, Throw
from crapsgame.engine.coach import next_step
from crapsgame.engine.outlook import outlook
from crapsgame.engine.settings import as_data
from crapsgame.engine.shortcuts import Shortcuts
from crapsgame.engine.steps import Call, Place, TakeDown
from crapsgame.models import Table
from crapsgame.services.store.broadcast import encode
from crapsgame.services.store.errors import Refusal
from crapsgame.services.table.my_bets import BetsView
from crapsgame.services.table.seat_memory import SeatMemory
from crapsgame.services.table.shortcuts import Planner, Wish
from crapsgame.services.table.state import SeatState, TableState

# Few spots and sizes, so that players often share an answer.
SPOTS = ("pass", "pass_odds", "dont_pass", "dont_pass_odds", "come", "come_odds_6", "place_6")
SPOTS += ("buy_4", "hard_4", "hop_1_3", "field", "fire", "small")


def asked_afresh(state, seat):
    engine, player = state.engine, seat.player_id
    bets, plans, planner = engine.bets_of(player), Shortcuts(engine, player), Planner(state, seat)
    closed = {}
    for name in ("undo", "clear", "repeat", "max_odds"):
        try:
            planner.plan(Wish(name))
        except Refusal as refusal:
            closed[name] = refusal.message
    mine = {
        "off": [spot for spot, bet in bets.items() if not engine.is_working(bet)],
        "contract": [spot for spot, bet in bets.items() if engine.game.why_contract(bet.outcome)],
        "odds": {odds.spot: engine.most_odds(odds, player) for odds in plans.open_odds()},
        "uneven": plans.uneven(),
        "outlook": outlook(engine, player),
        "hint": next_step(engine, player)._asdict(),
    }
    return mine, closed, planner.repeat_waits


def act(chance, state, seat):
    spot, plans = chance.choice(SPOTS), Shortcuts(state.engine, seat.player_id)
    step = chance.choice(
        [*[Place(spot, 500)] * 6, Place(spot, 700), TakeDown(spot), Call(spot, True)]
    )
    with suppress(InvalidBet):
        state.engine.apply([step], seat.player_id)
        memory = SeatMemory.of(state, seat)
        memory.note(plans.arrangement(), Shortcuts(state.engine, seat.player_id), undoing=False)
        seat.arrangements, seat.undo_roll = encode(memory), state.row.roll


@pytest.mark.parametrize("limit", [None, 2500])
@pytest.mark.parametrize("preset", PRESETS)
def test_remembered_answers_are_those_of_the_engine(preset, limit):
    chance = random.Random(f"{preset} {limit}")
    row = Table(rules=as_data(PRESETS[preset]), limits=as_data(Limits(limit=limit)))
    state = TableState(row, {number: SeatState(number, number, "", 0) for number in range(12)})
    for _ in range(40):
        view = BetsView(state)
        for seat in state.seats.values():
            for _ in range(chance.choice((0, 0, 1, 4))):
                state.engine.seat(seat.player_id, 100_000)
                act(chance, state, seat)
            state.engine.seat(seat.player_id, chance.choice((0, 99, 100, 600, 100_000, 100_000)))
            mine, closed, waits = view.of(seat)
            expected = asked_afresh(state, seat)
            assert ({key: mine[key] for key in expected[0]}, closed, waits) == expected
        had_begun = bool(state.engine.game.point)
        state.engine.throw(Throw(chance.randint(1, 6), chance.randint(1, 6)))
        row.roll += 1
        row.hand += had_begun and not state.engine.game.state.hand_begun
