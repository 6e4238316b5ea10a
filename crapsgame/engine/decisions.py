"""What a throw does to a working bet, whatever its size. Each function here makes one rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from .dice import Throw, ways
from .rules import Rules
from .state import Event, GameState, event_of

FIRE_LEAST_POINTS = 4
FIRE_MOST_POINTS = 6


class Verdict(StrEnum):
    WON = "won"
    LOST = "lost"
    PUSHED = "pushed"
    MOVED = "moved"
    OFF = "off"
    UNDECIDED = "undecided"


@dataclass(frozen=True, slots=True)
class Decision:
    verdict: Verdict
    ratio: Fraction = Fraction(0)  # profit to stake, of a win
    moves_to: str | None = None


class Proposition(NamedTuple):
    totals: tuple[int, ...]
    setting: str  # the house rule that says what it pays


Decider = Callable[[Rules, GameState, Throw], Decision]

LOSE = Decision(Verdict.LOST)
PUSH = Decision(Verdict.PUSHED)
WAIT = Decision(Verdict.UNDECIDED)


def win(ratio: Fraction | int) -> Decision:
    return Decision(Verdict.WON, Fraction(ratio))


EVEN_MONEY = win(1)


@cache
def true_odds(number: int) -> Fraction:
    """The odds against this number coming before a 7."""
    return Fraction(ways(7), ways(number))


def number_before_seven(number: int, ratio: Fraction | int = 1) -> Decider:
    verdicts = {number: win(ratio), 7: LOSE}
    return lambda _rules, _state, throw: verdicts.get(throw.total, WAIT)


def seven_before_number(number: int, ratio: Fraction | int = 1) -> Decider:
    verdicts = {7: win(ratio), number: LOSE}
    return lambda _rules, _state, throw: verdicts.get(throw.total, WAIT)


def _with_the_dice(rules: Rules, point: int, total: int) -> Decision:
    event = event_of(rules, point, total)
    if event in (Event.NATURAL, Event.POINT_MADE):
        return EVEN_MONEY
    return LOSE if event in (Event.CRAPS, Event.SEVEN_OUT) else WAIT


def _against_the_dice(rules: Rules, point: int, total: int) -> Decision:
    if not point and total == rules.bar:
        return PUSH
    opposite = _with_the_dice(rules, point, total)
    if opposite is WAIT:
        return WAIT
    return EVEN_MONEY if opposite is LOSE else LOSE


def line(*, dont: bool) -> Decider:
    side = _against_the_dice if dont else _with_the_dice
    return lambda rules, state, throw: side(rules, state.point, throw.total)


def come_box(spot: str, *, dont: bool) -> Decider:
    """A line bet with a come-out of its own."""
    side = _against_the_dice if dont else _with_the_dice

    def decide(rules: Rules, _state: GameState, throw: Throw) -> Decision:
        decision = side(rules, 0, throw.total)
        if decision is WAIT:
            return Decision(Verdict.MOVED, moves_to=f"{spot}_{throw.total}")
        return decision

    return decide


def line_odds(*, dont: bool) -> Decider:
    flat = line(dont=dont)

    def decide(rules: Rules, state: GameState, throw: Throw) -> Decision:
        if not state.point:  # only if a program turned the point off under the bet
            return PUSH
        decision = flat(rules, state, throw)
        if decision is not EVEN_MONEY:
            return decision
        return win(1 / true_odds(state.point) if dont else true_odds(state.point))

    return decide


def hardway(number: int, setting: str) -> Decider:
    def decide(rules: Rules, _state: GameState, throw: Throw) -> Decision:
        if throw.total == number:
            return win(getattr(rules, setting)) if throw.hard else LOSE
        return LOSE if throw.total == 7 else WAIT

    return decide


def proposition(shares: Sequence[Proposition]) -> Decider:
    """A stake in equal shares: it pays what the winning shares do, less the shares that lose."""

    def decide(rules: Rules, _state: GameState, throw: Throw) -> Decision:
        nets = [
            getattr(rules, each.setting) if throw.total in each.totals else -1 for each in shares
        ]
        if sum(nets) == 0:
            return PUSH
        return win(Fraction(sum(nets), len(shares))) if sum(nets) > 0 else LOSE

    return decide


def field(rules: Rules, _state: GameState, throw: Throw) -> Decision:
    if throw.total in (2, 12):
        return win(rules.field_2 if throw.total == 2 else rules.field_12)
    return EVEN_MONEY if throw.total in (3, 4, 9, 10, 11) else LOSE


def hop(low: int, high: int, setting: str) -> Decider:
    faces = {(low, high), (high, low)}
    return lambda rules, _state, throw: (
        win(getattr(rules, setting)) if (throw.d1, throw.d2) in faces else LOSE
    )


def fire(rules: Rules, state: GameState, throw: Throw) -> Decision:
    event = event_of(rules, state.point, throw.total)
    made = len(state.points_made)
    if event is Event.POINT_MADE and len(state.points_made | {state.point}) == FIRE_MOST_POINTS:
        return win(rules.fire_pays[-1])
    if event is not Event.SEVEN_OUT:
        return WAIT
    return LOSE if made < FIRE_LEAST_POINTS else win(rules.fire_pays[made - FIRE_LEAST_POINTS])


def collection(totals: frozenset[int], pays: Callable[[Rules], int]) -> Decider:
    def decide(rules: Rules, state: GameState, throw: Throw) -> Decision:
        if throw.total == 7:
            return LOSE
        return win(pays(rules)) if totals <= state.totals_seen | {throw.total} else WAIT

    return decide
