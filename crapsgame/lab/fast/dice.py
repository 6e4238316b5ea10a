"""Seeded dice. A throw is an index into the engine's ALL_THROWS.

They come from a bit generator's raw output, which NumPy keeps the same in every version.
"""

from collections.abc import Iterator
from functools import lru_cache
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
# For so few sessions, seeding is most of the cost, and the next strategy wants the same dice.
_MOST_SESSIONS_KEPT = 2_000


def draw(bits: BitGenerator, size: int) -> Ints:
    """Scales 58 random bits to 36 throws, which is even to one part in 10^15."""
    raw = bits.random_raw(size)
    raw >>= 6
    raw *= THROWS
    raw >>= 58
    return raw.view(np.int64)


def throws_at(seed: int, roll: int, sessions: range) -> Ints:
    """One roll of these sessions. A session's dice depend on the seed and its number alone."""
    return (_kept if len(sessions) <= _MOST_SESSIONS_KEPT else _drawn)(seed, roll, sessions)


@lru_cache(maxsize=256)
def _kept(seed: int, roll: int, sessions: range) -> Ints:
    throws = _drawn(seed, roll, sessions)
    throws.flags.writeable = False
    return throws


def _drawn(seed: int, roll: int, sessions: range) -> Ints:
    bits = PCG64DXSM(SeedSequence(seed, spawn_key=(roll,)))
    bits.advance(sessions.start)
    return draw(bits, len(sessions))


def session_dice(seed: int, session: int = 0) -> Iterator[Throw]:
    """The same dice, for one session and without end."""
    for roll in count():
        yield ALL_THROWS[throws_at(seed, roll, range(session, session + 1))[0]]
