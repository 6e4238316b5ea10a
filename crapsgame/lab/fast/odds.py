"""How much goes behind flat bets.

A come bet's numbers are backed together, since NumPy's cost is mostly in the number of calls.
A `place` counts the spots of an Odds from 0, and a `case` is `place * states + state`.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from crapsgame.engine.limits import most_odds
from crapsgame.engine.money import MAX_CENTS

from ..exact import EVEN_STAKE
from ..setup import Setup
from ..strategies.choices import odds_ratio
from ..strategies.expressions import View
from ..strategies.playbook import game_view
from .dice import Ints
from .spot import Spot


class Odds:
    """Of one wager. The rows of `spots` follow one another, and so do those of their `flats`."""

    def __init__(self, spots: Sequence[Spot], flats: Sequence[Spot], setup: Setup) -> None:
        first = spots[0]
        self.outcomes = [spot.outcome for spot in spots]
        self.rows = slice(first.row, spots[-1].row + 1)
        self.flat_rows = slice(flats[0].row, flats[-1].row + 1)
        self.track, self.states = first.track, len(first.track.games)
        # The sizings of odds differ only in their steps.
        self.sizing, self._wager = first.sizing, first.wager
        self._size, self._cap = first.wager.odds[first.outcome], setup.limits.odds
        self.is_fixed = all(map(_is_fixed, spots))
        self.takes_all = self._size is None and self._cap is None
        self.has_edge = any(spot.has_edge for spot in spots)

        # By case.
        self.steps = np.concatenate([spot.steps for spot in spots])
        self.takes_chips = np.concatenate([spot.takes_chips for spot in spots])
        self.expected = np.concatenate([spot.table.expected for spot in spots])
        cases = [(outcome, game) for outcome in self.outcomes for game in self.track.games]
        numbers = [(outcome, outcome.number or game.point) for outcome, game in cases]
        most = [most_odds(self._cap, EVEN_STAKE, n, laid=o.dont) if n else 0 for o, n in numbers]
        self._most = _columns([Fraction(each, EVEN_STAKE).as_integer_ratio() for each in most])
        self._ratio = _columns([odds_ratio(o, n) if n else (0, 1) for o, n in numbers])
        self._fixed_sizes = None
        if self.is_fixed and self._size:
            sizes = ((self._wager.odds[outcome], game) for outcome, game in cases)
            self._fixed_sizes = np.array(
                [size.value(game_view(game.state)) for size, game in sizes if size], np.float64
            )

    def wanted(self, view: View, who: Ints, flats: Ints, cases: Ints) -> Ints:
        if self._cap is None:
            most = np.full_like(flats, MAX_CENTS)
        else:
            most = np.minimum(flats * self._most[0][cases] // self._most[1][cases], MAX_CENTS)
        if self._size is None:
            return most
        if self._fixed_sizes is not None:
            size = self._fixed_sizes[cases]
        elif np.ndim(size := self._size.value(view)):
            size = size[who]
        ratio = self._ratio[0][cases], self._ratio[1][cases]
        return np.minimum(most, self._wager.odds_cents(view, size, flats, ratio), out=most)


def odds_for(spots: Sequence[Spot], flats: Sequence[Spot], setup: Setup) -> Iterator[Odds]:
    """All of a wager's at once, unless the size of one might depend on those before it."""
    if spots and all(map(_is_fixed, spots)):
        yield Odds(spots, flats, setup)
    else:
        yield from (Odds([spot], [flat], setup) for spot, flat in zip(spots, flats, strict=True))


def _is_fixed(spot: Spot) -> bool:
    """Whether a flat bet that has all of these odds needs no second look."""
    size = spot.wager.odds[spot.outcome]
    return size is None or size.reads <= (set() if spot.outcome.number else {"game"})


def _columns(pairs: Sequence[tuple[int, int]]) -> list[Ints]:
    return [np.array(column, np.int64) for column in zip(*pairs, strict=True)]
