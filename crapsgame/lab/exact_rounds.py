"""Exact figures of the game as a whole: how long it lasts, and what a line bet with odds costs."""

from fractions import Fraction
from functools import lru_cache

from crapsgame.engine import Rules, Throw
from crapsgame.engine.dice import ALL_THROWS
from crapsgame.engine.game import NEW_HAND
from crapsgame.engine.limits import most_odds
from crapsgame.engine.spots import ODDS_BEHIND, OUTCOMES
from crapsgame.engine.state import Event, GameState, event_of

from .exact import EVEN_STAKE, expected_net
from .exact_chain import Chain, End


def round_length(rules: Rules) -> Fraction:
    """The mean number of throws from a come-out until the pass line is decided."""
    return _throws_until(rules, (Event.NATURAL, Event.CRAPS, Event.POINT_MADE, Event.SEVEN_OUT))


def hand_length(rules: Rules) -> Fraction:
    """The mean number of throws in a hand, its seven-out included."""
    return _throws_until(rules, (Event.SEVEN_OUT,))


def edge_with_odds(rules: Rules, cap: str | int, *, dont: bool = False) -> Fraction:
    """Expected loss over the expected total staked, for a line bet that always has full odds."""
    flat = OUTCOMES["dont_pass" if dont else "pass"]
    staked = Fraction(EVEN_STAKE)
    net = staked * expected_net(rules, flat)
    for throw in ALL_THROWS:
        state = NEW_HAND.after(rules, throw)
        if state.point:
            odds = Fraction(most_odds(cap, EVEN_STAKE, state.point, laid=dont), len(ALL_THROWS))
            staked += odds
            net += odds * expected_net(rules, ODDS_BEHIND[flat.spot], state)
    return -net / staked


@lru_cache(maxsize=256)
def _throws_until(rules: Rules, last: tuple[Event, ...]) -> Fraction:
    def step(point: int, throw: Throw) -> int | End[Event]:
        event = event_of(rules, point, throw.total)
        return End(event) if event in last else GameState(point).after(rules, throw).point

    chain: Chain[int, Event] = Chain(step)
    return chain.fate(0).throws
