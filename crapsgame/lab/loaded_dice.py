"""Dice that favour some faces, for the lesson on testing them. No table ever throws these."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random

from crapsgame.engine import Throw
from crapsgame.engine.dice import ALL_THROWS, FACES, TOTALS

from . import chi_square


@dataclass(frozen=True)
class Loading:
    """Both dice are alike. `weights` are in proportion to the chances of the faces 1 to 6."""

    name: str
    title: str
    weights: tuple[int, ...]

    def face_chance(self, face: int) -> Fraction:
        return Fraction(self.weights[face - 1], sum(self.weights))

    @cached_property
    def total_chances(self) -> chi_square.Chances:
        """Of the totals 2 to 12."""
        chances = dict.fromkeys(TOTALS, Fraction(0))
        for throw in ALL_THROWS:
            chances[throw.total] += self.face_chance(throw.d1) * self.face_chance(throw.d2)
        return tuple(map(float, chances.values()))

    def throw(self, source: Random) -> Throw:
        return Throw(*source.choices(FACES, self.weights, k=2))

    def power(self, throws: int) -> float:
        return chi_square.power(self.total_chances, FAIR.total_chances, throws)

    def throws_to_detect(self) -> int | None:
        return chi_square.trials_to_detect(self.total_chances, FAIR.total_chances)


FAIR = Loading("fair", "Fair dice", (1, 1, 1, 1, 1, 1))
LOADINGS = {
    loading.name: loading
    for loading in (
        FAIR,
        Loading("heavy", "6 is three times as likely", (1, 1, 1, 1, 1, 3)),
        Loading("double", "6 is twice as likely", (1, 1, 1, 1, 1, 2)),
        Loading("mild", "6 is 50% more likely", (2, 2, 2, 2, 2, 3)),
        Loading("shaved", "1 and 6 are 25% more likely", (5, 4, 4, 4, 4, 5)),
        Loading("slight", "6 is 10% more likely", (10, 10, 10, 10, 10, 11)),
    )
}
