"""What a throw does to all of a strategy's spots on one track, so that one pass settles them.

A `place` counts those spots from 0, and a `case` is `place * keys + key`.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from .dice import Floats, Ints
from .maths import ARRAYS
from .spot import Spot


class Payouts:
    """The rows of `spots` follow one another. Cases are always given in the order of places."""

    def __init__(self, spots: Sequence[Spot], by_name: Mapping[str, Spot]) -> None:
        self.spots, self.track = spots, spots[0].track
        self.rows, self.keys = slice(spots[0].row, spots[-1].row + 1), len(self.track.following)
        # By place and key. Odds go when their flat bet is decided: with it, or returned if off.
        self.ends = np.array([by_name[s.outcome.flat or s.outcome.spot].in_play for s in spots])
        # By place: the rule whose progression the result moves, counted from 1. Odds move none.
        self.rules = np.array([0 if s.outcome.flat else s.wager.index + 1 for s in spots])
        self.may_stay = any(spot.may_stay for spot in spots)

        # By case.
        self.in_play = np.concatenate([spot.in_play for spot in spots])
        self.may_return = bool((self.ends.ravel() & ~self.in_play).any())
        self.stays = np.concatenate([~spot.table.lost & spot.may_stay for spot in spots])
        self._numerator = np.concatenate([spot.numerator for spot in spots])
        self._denominator = np.concatenate([spot.table.denominator for spot in spots])
        self._pays_whole = bool((self._denominator == 1).all())
        self._expected_after = np.concatenate(
            [spot.table.expected[self.track.following] for spot in spots]
        )

        self._with_commission = [spot for spot in spots if spot.has_commission]
        self._up_front = [spot for spot in spots if spot.sizing.up_front]
        self._edge_by_stake = [s for s in spots if s.may_stay and s.edge_depends_on_stake]

    def net(self, stakes: Ints, cases: Ints) -> Ints:
        net: Ints = stakes * self._numerator[cases]
        if not self._pays_whole:
            net //= self._denominator[cases]
        for spot, its, keys in self._parts(self._with_commission, cases):
            net[its] -= spot.sizing.commission(stakes[its], ARRAYS) * spot.pays_commission[keys]
        return net

    def prices(self, stakes: Ints, cases: Ints) -> Ints:
        prices = stakes.copy() if self._up_front else stakes
        for spot, its, _keys in self._parts(self._up_front, cases):
            prices[its] = spot.price(stakes[its])
        return prices

    def expected(self, staying: Ints, cases: Ints) -> Floats:
        """What the stakes that stay up add to the expected result, since each is a new bet."""
        added: Floats = staying * self._expected_after[cases]
        for spot, its, keys in self._parts(self._edge_by_stake, cases):
            after = staying[its]
            added[its] = spot.expected(np.zeros_like(after), after, self.track.following[keys])
        return added

    def _parts(self, spots: Sequence[Spot], cases: Ints) -> Iterator[tuple[Spot, slice, Ints]]:
        """Each of these spots that has any of the cases, with where they lie, and their keys."""
        for spot in spots:
            first = (spot.row - self.rows.start) * self.keys
            start, stop = cases.searchsorted((first, first + self.keys)).tolist()
            if start < stop:
                yield spot, slice(start, stop), cases[start:stop] - first
