"""The operations of a strategy's expressions, for arrays."""

from collections.abc import Iterable

import numpy as np

from ..strategies.expressions import Maths
from .dice import Flags, Ints


def _how_many(all_flags: Iterable[Flags]) -> Ints | int:
    """Added as bytes, which is several times quicker. There are fewer than 256 spots."""
    total = None
    for flags in all_flags:
        total = flags.view(np.uint8) if total is None else total + flags.view(np.uint8)
    return 0 if total is None else total.astype(np.int64)


ARRAYS = Maths(
    where=np.where,
    minimum=np.minimum,
    maximum=np.maximum,
    floor=lambda values: np.floor(values).astype(np.int64),
    pick=lambda sizes, index: np.array(sizes)[index],
    how_many=_how_many,
)
