"""Amounts and conditions that work on numbers and on arrays alike.

A bot gives an expression one player's numbers, and the fast path gives it an array of each, with a
value for every session. So what a strategy's words mean is written once. Amounts are in units.
"""

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

# A number or a truth, or an array of them.
Value = Any

# Amounts are floats, so two that are closer than this count as equal.
TOLERANCE = 1e-9
LARGEST = 1e12


class Maths(NamedTuple):
    """The few operations that have no operator which numbers and arrays share."""

    where: Callable[[Value, Value, Value], Value]
    minimum: Callable[[Value, Value], Value]
    maximum: Callable[[Value, Value], Value]
    floor: Callable[[Value], Value]  # to a whole number
    pick: Callable[[Sequence[float], Value], Value]
    how_many: Callable[[Iterable[Value]], Value]  # of those that are true

    def within(self, value: Value, least: float, most: float) -> Value:
        return self.minimum(self.maximum(value, least), most)


NUMBERS = Maths(
    lambda test, yes, no: yes if test else no, min, max, math.floor, operator.getitem, sum
)


@dataclass(slots=True)
class View:
    """All that a strategy can look at. Money is in cents, and is by spot in the mappings."""

    maths: Maths
    unit_cents: int
    point: Value
    new_shooter: Value
    stakes: Mapping[str, Value] = field(default_factory=dict)
    memory: dict[str, Value] = field(default_factory=dict)
    net: Value = 0
    bankroll: Value = 0
    # Of the throw just made. Only a tally reads these.
    total: Value = 0
    point_set: Value = False
    point_made: Value = False
    gains: Mapping[str, Value] = field(default_factory=dict)


Source = Literal["game", "bets", "memory", "money", "bankroll"]


@dataclass(frozen=True, eq=False)
class Expression:
    value: Callable[[View], Value]
    reads: frozenset[Source] = frozenset()
    tallies: tuple["Tally", ...] = ()
    # For a condition that the game alone can sometimes settle, though it reads more.
    settle: Callable[[View], bool | None] | None = None
    # The parts of it that a player would be counting, by name.
    counted: tuple[tuple[str, "Expression"], ...] = ()

    def known(self, game: View) -> Value | None:
        """Its value in this state of the game, or None if that depends on the play so far."""
        if self.reads <= {"game"}:
            return self.value(game)
        return self.settle(game) if self.settle else None


class Tally(NamedTuple):
    """A sum that is kept of something about each throw, and how far back it reaches."""

    name: str
    step: Callable[[View], Value]
    span: Literal["throw", "shooter", "session"]


def constant(value: float) -> Expression:
    return Expression(lambda _view: value)


def reading(source: Source, value: Callable[[View], Value]) -> Expression:
    return Expression(value, frozenset({source}))


def remembered(name: str, *tallies: Tally) -> Expression:
    return Expression(lambda view: view.memory[name], frozenset({"memory"}), tallies)


def combined(
    function: Callable[..., Value],
    *parts: Expression,
    settle: Callable[[View], bool | None] | None = None,
) -> Expression:
    """`function` takes the view, and then the value of each part."""
    return Expression(
        _applied(function, [part.value for part in parts]),
        frozenset().union(*(part.reads for part in parts)),
        tuple(tally for part in parts for tally in part.tallies),
        settle,
        tuple(named for part in parts for named in part.counted),
    )


def _applied(
    function: Callable[..., Value], values: Sequence[Callable[[View], Value]]
) -> Callable[[View], Value]:
    """One or two parts are spelt out, since gathering them costs more than most functions do."""
    match values:
        case [only]:
            return lambda view: function(view, only(view))
        case [left, right]:
            return lambda view: function(view, left(view), right(view))
    return lambda view: function(view, *[value(view) for value in values])


def called(name: str, amount: Expression) -> Expression:
    """A trace shows it under this name, if it is a running count."""
    is_running = any(tally.span != "throw" for tally in amount.tallies)
    return replace(amount, counted=((name, amount),)) if is_running else amount


def in_units(cents: Expression) -> Expression:
    return combined(lambda view, value: value / view.unit_cents, cents)


def plus(left: Expression, right: Expression) -> Expression:
    return combined(lambda _view, a, b: a + b, left, right)


def minus(left: Expression, right: Expression) -> Expression:
    return combined(lambda _view, a, b: a - b, left, right)


def times(left: Expression, right: Expression) -> Expression:
    return combined(
        lambda view, a, b: view.maths.within(1.0 * a * b, -LARGEST, LARGEST), left, right
    )


def at_most(amount: Expression, most: Expression) -> Expression:
    return combined(lambda view, a, b: view.maths.minimum(a, b), amount, most)


def at_least(amount: Expression, least: Expression) -> Expression:
    return combined(lambda view, a, b: view.maths.maximum(a, b), amount, least)


def rounded_down(amount: Expression) -> Expression:
    def rounded(view: View, value: Value) -> Value:
        return view.maths.floor(view.maths.within(value, -LARGEST, LARGEST) + TOLERANCE)

    return combined(rounded, amount)


def either(condition: Expression, yes: Expression, no: Expression) -> Expression:
    return combined(lambda view, *values: view.maths.where(*values), condition, yes, no)


def stage(sizes: Sequence[float], by: Expression, *, cycling: bool = False) -> Expression:
    """The first size at 0, the second at 1, and so on: then the last, or round again."""

    def size(view: View, index: Value) -> Value:
        index = view.maths.maximum(index, 0)
        last = len(sizes) - 1
        return view.maths.pick(
            sizes, index % len(sizes) if cycling else view.maths.minimum(index, last)
        )

    return combined(size, rounded_down(by))


def is_over(left: Expression, right: Expression) -> Expression:
    return combined(lambda _view, a, b: a > b + TOLERANCE, left, right)


def is_under(left: Expression, right: Expression) -> Expression:
    return is_over(right, left)


def is_at_least(left: Expression, right: Expression) -> Expression:
    return combined(lambda _view, a, b: a >= b - TOLERANCE, left, right)


def is_at_most(left: Expression, right: Expression) -> Expression:
    return is_at_least(right, left)


def equals(left: Expression, right: Expression) -> Expression:
    return combined(lambda _view, a, b: abs(a - b) <= TOLERANCE, left, right)


def is_even(amount: Expression) -> Expression:
    return combined(lambda _view, whole: whole % 2 == 0, rounded_down(amount))


def negated(condition: Expression) -> Expression:
    def settle(game: View) -> bool | None:
        known = condition.known(game)
        return None if known is None else not known

    return combined(lambda _view, holds: holds ^ True, condition, settle=settle)


def all_of(*conditions: Expression) -> Expression:
    return _joined(conditions, operator.and_, deciding=False)


def any_of(*conditions: Expression) -> Expression:
    return _joined(conditions, operator.or_, deciding=True)


def _joined(
    conditions: Sequence[Expression], join: Callable[[Value, Value], Value], *, deciding: bool
) -> Expression:
    """One condition whose truth is `deciding` settles the whole."""

    def joined(_view: View, first: Value, *others: Value) -> Value:
        for other in others:
            first = join(first, other)
        return first

    def settle(game: View) -> bool | None:
        known = [condition.known(game) for condition in conditions]
        return deciding if deciding in known else None if None in known else not deciding

    return conditions[0] if len(conditions) == 1 else combined(joined, *conditions, settle=settle)
