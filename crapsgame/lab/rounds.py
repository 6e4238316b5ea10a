"""Many pass-line rounds, and how near their share of wins comes to the exact chance."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from crapsgame.engine import PRESETS

from .exact import spot_odds
from .one_round import PASS_LINE, craps
from .progress import Progress, unwatched
from .statistics import Interval, log_spaced, wilson

MAX_ROUNDS = 10**10
RULES = PRESETS["casino"]


def exact_chance() -> Fraction:
    return spot_odds(RULES, PASS_LINE).win


@dataclass(frozen=True)
class Rounds:
    seed: int
    # The wins so far, after each of these numbers of rounds. The last of each is the result.
    counts: list[int]
    running_wins: list[int]

    @property
    def rounds(self) -> int:
        return self.counts[-1]

    @property
    def wins(self) -> int:
        return self.running_wins[-1]

    @property
    def estimate(self) -> float:
        return self.wins / self.rounds

    @property
    def interval(self) -> Interval:
        return wilson(self.wins, self.rounds)

    def as_data(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "rounds": self.rounds,
            "wins": self.wins,
            "estimate": self.estimate,
            "interval": list(self.interval),
            "exact": str(exact_chance()),
        }


def play_rounds(rounds: int, seed: int, progress: Progress = unwatched) -> Rounds:
    """On the fast path, in constant memory."""
    from .fast.rounds import MOST_AT_ONCE, round_player

    return _tally(round_player(RULES, PASS_LINE, seed), MOST_AT_ONCE, rounds, seed, progress)


def play_rounds_with_randint(rounds: int, seed: int, progress: Progress = unwatched) -> Rounds:
    """As a student's program would: `random.seed(seed)`, then `craps()` for each round."""
    random.seed(seed)
    return _tally(lambda size: sum(craps() for _ in range(size)), 5_000, rounds, seed, progress)


def _tally(
    play: Callable[[int], int], most_at_once: int, rounds: int, seed: int, progress: Progress
) -> Rounds:
    if not 1 <= rounds <= MAX_ROUNDS:
        raise ValueError(f"The number of rounds must be from 1 to {MAX_ROUNDS:,}.")
    counts, running_wins = log_spaced(rounds), []
    done = wins = 0
    for count in counts:
        while done < count:
            size = min(most_at_once, count - done)
            wins += play(size)
            done += size
            progress(done / rounds)
        running_wins.append(wins)
    return Rounds(seed, counts, running_wins)
