"""Rounds of one bet. Every throw is made, but rounds at the same point need only be counted."""

from collections.abc import Callable

import numpy as np

from crapsgame.engine import Outcome, Rules

from .dice import THROWS, draw
from .tables import spot_table

MOST_AT_ONCE = 1 << 18


def round_player(rules: Rules, outcome: Outcome, seed: int) -> Callable[[int], int]:
    """A function that plays so many more rounds, and returns how many of them were won."""
    table = spot_table(rules, outcome)
    states = len(table.track.games)
    bits = np.random.PCG64DXSM(seed)
    won, goes_on = table.numerator > 0, ~table.decided

    def play(rounds: int) -> int:
        wins = 0
        waiting = np.zeros(states, np.int64)  # rounds not yet decided, by state
        waiting[0] = rounds
        while waiting.any():
            thrown = np.zeros((states, THROWS), np.int64)
            for state in np.flatnonzero(waiting):
                thrown[state] = np.bincount(draw(bits, waiting[state]), minlength=THROWS)
            by_key = thrown.ravel()
            wins += int(by_key[won].sum())
            waiting[:] = 0
            np.add.at(waiting, table.track.following[goes_on], by_key[goes_on])
        return wins

    return play
