"""Seeded dice. A throw is an index into the engine's ALL_THROWS.

They come from a bit generator's raw output, which NumPy keeps the same in every version.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.random import PCG64DXSM, BitGenerator, SeedSequence
from numpy.typing import NDArray

from crapsgame.engine import Throw
from crapsgame.engine.dice import ALL_THROWS

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]

THROWS = len(ALL_THROWS)


def draw(bits: BitGenerator, size: int) -> Ints:
    """Scales 58 random bits to 36 throws, which is even to one part in 10^15."""
    raw = bits.random_raw(size)
    raw >>= 6
    raw *= THROWS
    raw >>= 58
    return raw.view(np.int64)


def throws_at(seed: int, roll: int, sessions: range) -> Ints:
    """One roll of these sessions. A session's dice depend on the seed and its number alone."""
    bits = PCG64DXSM(SeedSequence(seed, spawn_key=(roll,)))
    bits.advance(sessions.start)
    return draw(bits, len(sessions))


def session_dice(seed: int, session: int = 0) -> Iterator[Throw]:
    """The same dice, for one session and without end."""
    for roll in count():
        yield ALL_THROWS[throws_at(seed, roll, range(session, session + 1))[0]]
