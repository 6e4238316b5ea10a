"""A throw of two dice."""

from dataclasses import dataclass

from .money import is_whole
from .words import quoted

FACES = range(1, 7)
TOTALS = range(2, 13)


@dataclass(frozen=True, slots=True)
class Throw:
    d1: int
    d2: int

    def __post_init__(self) -> None:
        for face in (self.d1, self.d2):
            if not is_whole(face) or face not in FACES:
                raise ValueError(f"A die shows a whole number from 1 to 6, not {quoted(face)}.")

    @property
    def total(self) -> int:
        return self.d1 + self.d2

    @property
    def hard(self) -> bool:
        return self.d1 == self.d2


ALL_THROWS = tuple(Throw(d1, d2) for d1 in FACES for d2 in FACES)
# No bet depends on which die shows which face, so these 21 stand for all 36.
DISTINCT_THROWS = tuple(throw for throw in ALL_THROWS if throw.d1 <= throw.d2)


def ways(total: int) -> int:
    """How many of the 36 throws make this total."""
    return 6 - abs(total - 7)
