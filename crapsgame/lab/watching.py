"""One session of a run as its page steps through it. web/lab/trace_types.py has the shape."""

import json
from itertools import islice
from typing import Any

from crapsgame.engine import Bet, Outcome, Throw
from crapsgame.engine.kinds import UNDER_PROP_LIMITS, WITH_COMMISSION, Kind
from crapsgame.engine.narration import stick_call
from crapsgame.engine.settings import as_data
from crapsgame.engine.state import Event, GameState

from .plain_session import dice_of, play_session
from .progress import Progress
from .report import conditions
from .setup import Setup
from .strategies import Strategy
from .strategies.choices import never_made
from .trace import Trace

# A strategy's size times the throws shown. Beyond this a page would be sent tens of megabytes.
MOST_SHOWN = 250_000
# These are drawn even if the strategy never bets on them, so that the cloth looks like a table's.
_ALWAYS_DRAWN = {Kind.PASS, Kind.DONT_PASS, Kind.PLACE, Kind.FIELD}


def for_the_page(
    strategy: Strategy, setup: Setup, session: int, spots: list[dict[str, Any]], _progress: Progress
) -> str:
    """As JSON, which is long enough to be worth writing here. `spots` are the whole felt's."""
    most = MOST_SHOWN // strategy.size
    played = play_session(strategy, setup, islice(dice_of(setup, session), most), traced=True)
    traced = Trace(strategy, session, played).as_data()
    if played.out_of_dice and (setup.dice is None or len(setup.dice) > most):
        traced["ending"] = (
            f"The session goes on, but with so many bets only its first {most:,} throws can be "
            "shown here. The craps simulate command traces them all."
        )
    moments = [
        turn | {"call": stick_call(Throw(*turn["dice"]), Event(turn["event"]))}
        for turn in traced["turns"]
    ]
    page = {
        "title": strategy.title,
        "conditions": conditions(setup),
        "rules": traced["rules"],
        "warnings": never_made(strategy, setup.rules),
        "start_cents": traced["start_cents"],
        "moments": [*moments, _ending(traced, setup)],
        "ending": traced["ending"],
        "layout": {
            "rules": as_data(setup.rules),
            "numbers": setup.rules.point_numbers,
            "spots": [spot for spot in spots if _is_drawn(Outcome.named(spot["spot"]), strategy)],
        },
    }
    return json.dumps(page, separators=(",", ":"))


def _ending(traced: dict[str, Any], setup: Setup) -> dict[str, Any]:
    """Where the last throw and the moves after it leave the table."""
    moment = {"shooter": 1, "point": 0, "counts": {}}
    bets: dict[str, int] = {}
    for last in traced["turns"][-1:]:
        point = GameState(last["point"]).after(setup.rules, Throw(*last["dice"])).point
        moment = {"shooter": last["shooter"], "point": point, "counts": last["counts"]}
        gone = {each["spot"] for each in last["results"] if each["moved_to"] or not each["stays"]}
        bets = {spot: cents for spot, cents in last["bets"].items() if spot not in gone}
        bets |= {
            each["moved_to"]: each["stake_cents"] for each in last["results"] if each["moved_to"]
        }
    bets |= {move["spot"]: move["to_cents"] for move in traced["next"]}
    bets = {spot: cents for spot, cents in bets.items() if cents}
    worth = traced["start_cents"] + traced["net_cents"]
    made = (Bet(cents, Outcome.named(spot)).under(setup.rules) for spot, cents in bets.items())
    return moment | {
        "moves": traced["next"],
        "bets": bets,
        "off": [],
        "dice": None,
        "call": "",
        "results": [],
        "bankroll_cents": worth - sum(map(Bet.price, made)),
        "worth_cents": worth,
    }


def _is_drawn(outcome: Outcome, strategy: Strategy) -> bool:
    """Of the lesser bets only its own spots, and of the rest every spot of a kind that it uses."""
    if outcome.flat:
        return _is_drawn(Outcome.named(outcome.flat), strategy)
    own = [each for rule in strategy.bets for each in rule.outcomes]
    if outcome.kind in UNDER_PROP_LIMITS | WITH_COMMISSION:
        return outcome in own
    is_come_box = outcome.spot == "come"
    return is_come_box or outcome.kind in _ALWAYS_DRAWN | {each.kind for each in own}
