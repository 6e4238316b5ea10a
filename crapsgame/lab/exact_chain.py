"""How a game of dice ends and how long it lasts, solved in fractions."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from crapsgame.engine.dice import ALL_THROWS, DISTINCT_THROWS, Throw

Position = TypeVar("Position", bound=Hashable)
Result = TypeVar("Result", bound=Hashable)

_WAYS = [(throw, 1 if throw.hard else 2) for throw in DISTINCT_THROWS]
_THROWS = "throws"


@dataclass(frozen=True, slots=True)
class End(Generic[Result]):
    result: Result


class Fate(NamedTuple, Generic[Result]):
    chances: Mapping[Result, Fraction]
    throws: Fraction  # the mean number, the last one included


def mixed(fates: Iterable[tuple[Fraction, Fate[Result]]]) -> Fate[Result]:
    """The fate of a game whose start is itself drawn, with these chances."""
    chances: dict[Result, Fraction] = {}
    throws = Fraction(0)
    for share, fate in fates:
        throws += share * fate.throws
        for result, chance in fate.chances.items():
            chances[result] = chances.get(result, 0) + share * chance
    return Fate(chances, throws)


class Chain(Generic[Position, Result]):
    """An absorbing Markov chain, given by where one throw leads from each position."""

    def __init__(self, step: Callable[[Position, Throw], Position | End[Result]]) -> None:
        self._step = step
        self._solved: dict[Position, dict[Hashable, Fraction]] = {}

    def fate(self, start: Position) -> Fate[Result]:
        terms = self._solve(start, frozenset())
        chances = {term.result: chance for term, chance in terms.items() if isinstance(term, End)}
        return Fate(chances, terms[_THROWS])

    def _solve(self, here: Position, path: frozenset[Position]) -> dict[Hashable, Fraction]:
        """This position as a weighted sum of ends, throws, and positions on the path to it.

        That is Gaussian elimination in depth-first order, which suits a game with few cycles.
        """
        if here in self._solved:
            return self._solved[here]
        path |= {here}
        moves: Counter[Position | End[Result]] = Counter()
        for throw, ways in _WAYS:
            moves[self._step(here, throw)] += ways
        sums: dict[Hashable, Fraction | int] = {_THROWS: len(ALL_THROWS)}
        for there, ways in moves.items():
            if isinstance(there, End) or there in path:
                sums[there] = sums.get(there, 0) + ways
                continue
            for term, weight in self._solve(there, path).items():
                sums[term] = sums.get(term, 0) + ways * weight
        leaving = Fraction(len(ALL_THROWS) - sums.pop(here, 0))
        terms = {term: weight / leaving for term, weight in sums.items()}
        if terms.keys().isdisjoint(path):
            self._solved[here] = terms
        return terms
