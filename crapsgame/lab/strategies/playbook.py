"""A strategy made ready to play: what it wants on each spot, and what it remembers of a throw.

The table's player and the fast path both ask this, with numbers and with arrays.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from crapsgame.engine import Outcome
from crapsgame.engine.dice import TOTALS
from crapsgame.engine.limits import MAX_ODDS_MULTIPLE, THREE_FOUR_FIVE, most_odds
from crapsgame.engine.rules import CRAPLESS_POINT_NUMBERS
from crapsgame.engine.spots import OUTCOMES
from crapsgame.engine.state import GameState

from . import expressions as e
from . import grammar, vocabulary
from .expressions import LARGEST, NUMBERS, Expression, Maths, Source, Value, View
from .schema import BetRule, CountRule, Fault, Strategy
from .spot_groups import LINE_KINDS, flats_of, odds_of
from .tokens import Unreadable
from .values import MAX_UNITS
from .vocabulary import Term

# A float's error is far below this share of a cent, and any share that was meant is far above it.
_SPECK = 1e-4
_GRADED = [
    most_odds(THREE_FOUR_FIVE, 1, number, laid=False) if number in CRAPLESS_POINT_NUMBERS else 0
    for number in range(TOTALS.stop)
]


def game_view(state: GameState) -> View:
    return View(NUMBERS, 1, state.point, not state.hand_begun)


@dataclass(frozen=True, eq=False)
class Wager:
    """One spot of one `[[bet]]`."""

    index: int
    rule: BetRule
    outcome: Outcome
    condition: Expression | None  # beside those of `rule.holds_in`
    size: Expression | None  # None where the rule's progression gives it
    take_down: Expression | None
    # By odds spot: the multiple, or the units if the rule gives those. None is the most allowed.
    odds: dict[Outcome, Expression | None]
    words: dict[str, list[str]]  # by key, as its words were understood

    @property
    def expressions(self) -> Iterator[Expression]:
        return filter(None, (self.condition, self.size, self.take_down, *self.odds.values()))

    @cached_property
    def reads(self) -> frozenset[Source]:
        return frozenset().union(*(each.reads for each in self.expressions))

    def may_hold(self, state: GameState) -> bool:
        """False if the state of the game alone rules the bet out."""
        ruled_out = self.condition and self.condition.known(game_view(state)) is False
        return self.rule.holds_in(state, self.outcome) and not ruled_out

    def is_too_late(self, state: GameState) -> bool:
        """Line bets are for the come-out, even where late ones are taken, unless the rule asks."""
        if self.outcome.kind not in LINE_KINDS or not state.point or self.rule.when_point:
            return False
        come_outs = (game_view(GameState(hand_begun=begun)) for begun in (False, True))
        return not self.condition or any(self.condition.known(v) is not False for v in come_outs)

    def holds(self, view: View, in_this_state: Value) -> Value:
        return in_this_state & self.condition.value(view) if self.condition else in_this_state

    def size_cents(self, view: View, by_progression: Value) -> Value:
        return _rounded_up(self.size.value(view), view) if self.size else by_progression

    def cents(self, view: View, by_progression: Value) -> Value:
        """The size that is asked for, before the table's limits. At 0 the bet comes down."""
        cents = self.size_cents(view, by_progression)
        return view.maths.where(self.take_down.value(view), 0, cents) if self.take_down else cents

    def target(self, maths: Maths, stake: Value, holds: Value, standing: Value) -> Value:
        """What should stand, given the stake that the size comes to."""
        if holds is True:
            return stake
        if self.rule.otherwise == "take_down":
            return stake * holds
        return maths.where(holds | (stake == 0), stake, standing)

    def odds_cents(self, view: View, size: Value, flat: Value, ratio: tuple[Value, Value]) -> Value:
        """`ratio` is the stake that wins 1 where the odds are laid, and 1 where they are taken."""
        if self.rule.odds_units:
            return _rounded_up(size, view)
        multiple = view.maths.within(1.0 * size, 0, MAX_ODDS_MULTIPLE)
        return view.maths.floor(multiple * flat * ratio[0] / ratio[1] + _SPECK)


class Count(NamedTuple):
    rule: CountRule
    changes: list[Term]


class Playbook:
    """Raises Fault for words that can't be read."""

    def __init__(self, strategy: Strategy) -> None:
        self.played = frozenset(
            each.spot
            for rule in strategy.bets
            for outcome in rule.outcomes
            for each in (*flats_of(outcome), *(odds_of(outcome) if rule.has_odds else ()))
        )
        scope = grammar.Scope(self.played, tuple(rule.name for rule in strategy.counts))
        self.wagers = [
            [_wager(index, rule, scope._replace(spot=outcome)) for outcome in rule.outcomes]
            for index, rule in enumerate(strategy.bets)
        ]
        self.counts = [_count(index, rule, scope) for index, rule in enumerate(strategy.counts)]
        self.stop_when = None
        if strategy.stop_when:
            self.stop_when = _read(grammar.condition, strategy.stop_when, scope, "stop_when")
        used = [
            *(each for wagers in self.wagers for wager in wagers for each in wager.expressions),
            *(change.expression for count in self.counts for change in count.changes),
            *([self.stop_when.expression] if self.stop_when else []),
        ]
        self.reads = frozenset().union(*(each.reads for each in used))
        # What a player would be counting, by name.
        self.counted = {rule.name: grammar.counted(rule.name) for rule in strategy.counts}
        self.counted |= {name: part for each in used for name, part in each.counted}
        self._tallies = {tally.name: tally for each in used for tally in each.tallies}
        self.at_start = dict.fromkeys(self._tallies, 0.0) | {
            grammar.memory_key(rule.name): float(rule.start) for rule in strategy.counts
        }
        self._restarting = [
            *(name for name, tally in self._tallies.items() if tally.span == "shooter"),
            *(grammar.memory_key(r.name) for r in strategy.counts if r.restart_with_shooter),
        ]
        # Whether `after_throw` has anything to do.
        self.watches_throws = bool(self.at_start or self.stop_when)

    def after_throw(self, view: View) -> Value:
        """Bring `view.memory` up to date, and say whether the strategy now stops for good."""
        memory, maths = view.memory, view.maths
        for name, tally in self._tallies.items():
            memory[name] = tally.step(view) + (0.0 if tally.span == "throw" else memory[name])
        for count in self.counts:
            for change in count.changes:
                changed = maths.within(1.0 * change.expression.value(view), -LARGEST, LARGEST)
                memory[grammar.memory_key(count.rule.name)] = changed
        stops = self.stop_when.expression.value(view) if self.stop_when else False
        for name in self._restarting:
            memory[name] = maths.where(view.new_shooter, self.at_start[name], memory[name])
        return stops


@lru_cache(maxsize=512)
def playbook(strategy: Strategy) -> Playbook:
    return Playbook(strategy)


def _rounded_up(units: Value, view: View) -> Value:
    return -view.maths.floor(
        _SPECK - view.maths.within(1.0 * units, 0, MAX_UNITS) * view.unit_cents
    )


def _read(
    read: Callable[[str, grammar.Scope], Term],
    text: str,
    scope: grammar.Scope,
    key: str,
    **where: int,
) -> Term:
    try:
        return read(text, scope)
    except Unreadable as error:
        raise Fault(f"{key} {error}", key, **where) from None


def _count(index: int, rule: CountRule, scope: grammar.Scope) -> Count:
    def change(text: str, scope: grammar.Scope) -> Term:
        return grammar.change(text, rule.name, scope)

    return Count(
        rule, [_read(change, text, scope, "changes", count=index) for text in rule.changes]
    )


def _wager(index: int, rule: BetRule, scope: grammar.Scope) -> Wager:
    assert scope.spot
    words: dict[str, list[str]] = {}

    def read(key: str, text: str, scope: grammar.Scope = scope) -> Expression:
        kind = grammar.condition if key.endswith("when") else grammar.amount
        term = _read(kind, text, scope, key, bet=index)
        words.setdefault(key, []).append(term.meaning)
        return term.expression

    def odds_size(odds: Outcome) -> Expression | None:
        key, size = ("odds_units", rule.odds_units) if rule.odds_units else ("odds", rule.odds)
        flat = OUTCOMES[odds.flat or ""]
        if rule.odds == "max":
            return None
        if rule.odds == THREE_FOUR_FIVE and (number := grammar.number_of(flat)):
            return e.stage(_GRADED, number)
        if isinstance(size, str):
            return read(key, size, scope._replace(spot=flat))
        return e.constant(size)

    conditions = [read("when", text) for text in rule.when]
    come_bets = vocabulary.bets_on(vocabulary.GROUPS["come numbers"].spots)
    if rule.when_come_bets_under:
        conditions.append(e.is_under(come_bets, e.constant(rule.when_come_bets_under)))
    if rule.when_come_bets_at_least:
        conditions.append(e.is_at_least(come_bets, e.constant(rule.when_come_bets_at_least)))
    size = None
    if isinstance(rule.units, str):
        size = read("units", rule.units)
    elif rule.by:
        size = e.stage(rule.units, read("by", rule.by), cycling=rule.after_last == "restart")
    return Wager(
        index,
        rule,
        scope.spot,
        condition=e.all_of(*conditions) if conditions else None,
        size=size,
        take_down=read("take_down_when", rule.take_down_when) if rule.take_down_when else None,
        odds={odds: odds_size(odds) for odds in odds_of(scope.spot) if rule.has_odds},
        words=words,
    )
