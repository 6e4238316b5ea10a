"""The probability tree of one pass-line round, found by asking the engine about all 36 throws."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from crapsgame.engine import CrapsGame, Rules, Throw, Verdict
from crapsgame.engine.dice import ALL_THROWS

from .one_round import PASS_LINE


class Branch(NamedTuple):
    """First throws that leave the same chance of winning."""

    totals: tuple[int, ...]
    ways: int  # of the 36 first throws
    # Of the 36 later throws, those that win and those that lose. Both are 0 if it is over at once.
    winning_ways: int
    losing_ways: int
    then_wins: Fraction

    @property
    def sets_point(self) -> bool:
        return bool(self.winning_ways)

    @property
    def chance(self) -> Fraction:
        """Of taking this branch and winning."""
        return Fraction(self.ways, len(ALL_THROWS)) * self.then_wins


@cache
def branches(rules: Rules) -> tuple[Branch, ...]:
    """A win at once, a loss at once, then the points from the hardest to the easiest."""
    alike: dict[tuple[int, int, Fraction], list[Throw]] = {}
    for throw in ALL_THROWS:
        alike.setdefault(_prospects(rules, throw), []).append(throw)
    found = (
        Branch(tuple(sorted({throw.total for throw in throws})), len(throws), *prospects)
        for prospects, throws in alike.items()
    )
    return tuple(sorted(found, key=lambda branch: (branch.winning_ways, -branch.then_wins)))


def _prospects(rules: Rules, first: Throw) -> tuple[int, int, Fraction]:
    game = CrapsGame(rules)
    verdict = game.decide(PASS_LINE, first).verdict
    if verdict is not Verdict.UNDECIDED:
        return 0, 0, Fraction(verdict is Verdict.WON)
    game.advance(first)
    later = [game.decide(PASS_LINE, throw).verdict for throw in ALL_THROWS]
    wins, losses = later.count(Verdict.WON), later.count(Verdict.LOST)
    # Every other throw leaves the round as it was, so only these matter.
    return wins, losses, Fraction(wins, wins + losses)
