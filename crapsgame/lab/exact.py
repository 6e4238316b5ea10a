"""Exact odds, found by walking the engine's own rules. No figure here is typed in.

A bet is taken to be working on every throw and played to its end, and a push ends it. Amounts
are before rounding to the cent. A commission in whole dollars makes an edge depend on the stake.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import lcm, sqrt
from typing import NamedTuple

from crapsgame.engine import Bet, CrapsGame, Limits, Outcome, Rules, Throw, Verdict
from crapsgame.engine.decisions import Decision
from crapsgame.engine.dice import ALL_THROWS, TOTALS
from crapsgame.engine.game import NEW_HAND
from crapsgame.engine.kinds import WITH_COMMISSION
from crapsgame.engine.settlement import net_of
from crapsgame.engine.spots import OUTCOMES
from crapsgame.engine.state import GameState
from crapsgame.engine.units import proper_stake

from .exact_chain import Chain, End, Fate, mixed

# Every payout and commission comes out whole on this stake, so the engine rounds nothing.
EVEN_STAKE = 100 * lcm(*TOTALS)

_Position = tuple[Outcome, GameState]


@dataclass(frozen=True)
class SpotOdds:
    """Edges and spread are shares of the bet's price: its stake, and any up-front commission."""

    outcome: Outcome
    win: Fraction
    lose: Fraction
    push: Fraction
    house_edge: Fraction  # negative when the bet favours the player
    rolls: Fraction  # the mean number of throws until it is decided
    variance: Fraction

    @property
    def edge_per_roll(self) -> Fraction:
        return self.house_edge / self.rolls

    @property
    def standard_deviation(self) -> float:
        return sqrt(self.variance)


class Advantage(NamedTuple):
    outcome: Outcome
    gain: Fraction  # the expected gain per cent of stake, at the best moment to bet
    sentence: str


def expected_net(rules: Rules, outcome: Outcome, state: GameState = NEW_HAND) -> Fraction:
    """The expected gain, per cent of stake and after commission, of a bet that stands now."""
    return _expected_net(rules, outcome, outcome.view_of(state))


@lru_cache(maxsize=4096)
def _expected_net(rules: Rules, outcome: Outcome, state: GameState) -> Fraction:
    return _mean_net(rules, Bet(EVEN_STAKE, outcome).under(rules), state) / EVEN_STAKE


def expected_cents(
    rules: Rules, outcome: Outcome, stake: int, state: GameState = NEW_HAND
) -> float:
    """The expected gain of this very stake, under the house's rounding of commission."""
    if depends_on_stake(rules, outcome):
        return float(_mean_net(rules, Bet(stake, outcome).under(rules), state))
    return stake * float(expected_net(rules, outcome, state))


def depends_on_stake(rules: Rules, outcome: Outcome) -> bool:
    return outcome.kind in WITH_COMMISSION and rules.commission_rounding != "cent"


def table_odds(rules: Rules, limits: Limits, outcome: Outcome) -> SpotOdds:
    """Where a bet's size matters, the odds of the table's smallest."""
    if depends_on_stake(rules, outcome):
        return spot_odds(rules, outcome, proper_stake(rules, limits, outcome, 0))
    return spot_odds(rules, outcome)


@lru_cache(maxsize=4096)
def spot_odds(rules: Rules, outcome: Outcome, stake: int = EVEN_STAKE) -> SpotOdds:
    """The odds of a bet made at its usual moment. A line's odds are averaged over the points."""
    if outcome.flat and not outcome.number:
        starts = [(chance, GameState(point)) for point, chance in point_chances(rules).items()]
    else:
        starts = [(Fraction(1), NEW_HAND)]
    fate = mixed((chance, _fate(rules, outcome, state)) for chance, state in starts)
    bet = Bet(stake, outcome).under(rules)
    verdicts = dict.fromkeys(Verdict, Fraction(0))
    mean = square = Fraction(0)
    for decision, chance in fate.chances.items():
        net = Fraction(net_of(bet, decision), bet.price())
        verdicts[decision.verdict] += chance
        mean += chance * net
        square += chance * net**2
    won, lost, pushed = (verdicts[each] for each in (Verdict.WON, Verdict.LOST, Verdict.PUSHED))
    return SpotOdds(outcome, won, lost, pushed, -mean, fate.throws, square - mean**2)


def point_chances(rules: Rules) -> dict[int, Fraction]:
    """The chance that the point is each number, given that one has been set."""
    ways = Counter(NEW_HAND.after(rules, throw).point for throw in ALL_THROWS)
    del ways[0]
    return {point: Fraction(ways[point], ways.total()) for point in sorted(ways)}


def open_states(rules: Rules, outcome: Outcome) -> list[GameState]:
    """A state for each point, or none, at which chips can be put straight on this spot."""
    states = (GameState(point) for point in (0, *rules.point_numbers))
    return [state for state in states if CrapsGame(rules, state).is_allowed(outcome)]


@lru_cache(maxsize=256)
def player_advantages(rules: Rules) -> tuple[Advantage, ...]:
    """The bets that a player may make directly at some moment, and that then favour the player."""
    found = []
    for outcome in OUTCOMES.values():
        gains = {s.point: expected_net(rules, outcome, s) for s in open_states(rules, outcome)}
        if good := {point: gain for point, gain in gains.items() if gain > 0}:
            least, most = min(good.values()), max(good.values())
            when = "" if 0 in good else ", made once the point is set,"
            span = percent(most) if least == most else f"{percent(least)} to {percent(most)}"
            sentence = f"{outcome}{when} favours the player by {span} of the stake."
            found.append(Advantage(outcome, most, sentence))
    return tuple(found)


def percent(share: Fraction, places: int = 2) -> str:
    return f"{float(share):,.{places}%}".replace("-", "\N{MINUS SIGN}")


def _mean_net(rules: Rules, bet: Bet, state: GameState) -> Fraction:
    chances = _fate(rules, bet.outcome, state).chances
    return Fraction(sum(chance * net_of(bet, end) for end, chance in chances.items()))


def _fate(rules: Rules, outcome: Outcome, state: GameState) -> Fate[Decision]:
    """Bets that follow the game take long to solve, and end the same ways whatever they pay."""
    paid_by = () if outcome.watches else outcome.paid_by
    payouts = tuple((key, getattr(rules, key)) for key in paid_by)
    chain, examples = _chain(outcome, rules.crapless, rules.bar, payouts)
    fate = chain.fate((outcome, outcome.view_of(state)))
    if paid_by == outcome.paid_by:
        return fate
    chances: dict[Decision, Fraction] = {}
    for usual, chance in fate.chances.items():
        decision = outcome.decide(rules, *examples[usual])
        chances[decision] = chances.get(decision, 0) + chance
    return Fate(chances, fate.throws)


@lru_cache(maxsize=1024)
def _chain(
    _outcome: Outcome, crapless: bool, bar: int, payouts: tuple[tuple[str, object], ...]
) -> tuple[Chain[_Position, Decision], dict[Decision, tuple[GameState, Throw]]]:
    """One spot's chain, and for each of its ends a throw that brings it about."""
    rules = Rules(offered=frozenset(), crapless=crapless, bar=bar, **dict(payouts))  # type: ignore[arg-type]
    examples: dict[Decision, tuple[GameState, Throw]] = {}

    def step(position: _Position, throw: Throw) -> _Position | End[Decision]:
        outcome, state = position
        decision = outcome.decide(rules, state, throw)
        if decision.moves_to:
            outcome = OUTCOMES[decision.moves_to]
        elif decision.verdict is not Verdict.UNDECIDED:
            examples[decision] = state, throw
            return End(decision)
        return outcome, outcome.view_of(state.after(rules, throw))

    return Chain(step), examples
