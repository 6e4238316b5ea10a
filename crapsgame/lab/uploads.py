"""The reading of what people send to the lab's pages. A job does it, unless it is short."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from crapsgame.engine import InvalidSetting

from .dice_log import AmbiguousLog, DiceLog, LoggedThrow, read_dice_log
from .progress import Progress
from .recorded import throws_for
from .strategies import Strategy, read_strategy

MAX_WEB_ROLLS = 10_000
LONGEST = f"A session here has at most {MAX_WEB_ROLLS:,}; the craps simulate command takes more."


class Uploads(NamedTuple):
    own: list[Strategy]
    log: DiceLog | None


def read_uploads(
    sources: Sequence[str], dice: str | None, columns: str, _progress: Progress
) -> Uploads:
    with blaming("strategy"):
        own = [read_strategy(source) for source in sources]
    with blaming("dice"):
        return Uploads(own, None if dice is None else _playable(dice, columns))


def read_back(content: bytes, columns: str, _progress: Progress) -> dict[str, Any]:
    """How recorded throws were understood, or why they weren't."""
    try:
        log = _playable(content, columns)
    except ValueError as error:
        return {"words": str(error), "ambiguous": isinstance(error, AmbiguousLog)}
    first = ", ".join(map(_typed, log.in_order[:5]))
    words = f"{log} They begin {first}." if log.throws > 1 else str(log)
    heading = "dice" if log.in_order[0].faces else "total"
    return {"words": words, "throws": "\n".join([heading, *map(_typed, log.in_order)])}


@contextmanager
def blaming(key: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InvalidSetting(key, str(error)) from None


def _playable(content: bytes | str, columns: str) -> DiceLog:
    """A ValueError says why these throws can't be played here by any strategy."""
    log = read_dice_log(content, columns)
    throws_for(log, ())
    if log.throws > MAX_WEB_ROLLS:
        raise ValueError(f"That is {log.throws:,} throws. {LONGEST}")
    return log


def _typed(throw: LoggedThrow) -> str:
    return "-".join(map(str, throw.faces or [throw.total]))
