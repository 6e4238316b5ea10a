"""What a header row says that its columns hold."""

import re
from enum import Enum, auto

from .cells import Cell, Row


class Holds(Enum):
    FACE = auto()
    TOTAL = auto()
    COUNT = auto()  # how often a total came
    THROW = auto()  # "Roll" may head the throws, or only number them
    LABEL = auto()


_COLOURS = "red|blue|green|white|black|yellow|left|right|first|second|1st|2nd"
_NAMES = {
    Holds.FACE: rf"(die|dice|d|face)(no|number)?([12ab]|one|two)|({_COLOURS})(die|dice|face)?",
    Holds.TOTAL: r"(dice|roll|throw)?(totals?|sums?|scores?)(of.*|rolled|thrown)?",
    Holds.COUNT: r"counts?|freq(uency)?|tally|times(rolled|thrown)?|observed.*|howmany.*"
    r"|numberof.*",
    Holds.THROW: r"(dice)?(rolls?|throws?|pairs?|results?|outcomes?|values?)|dice",
    Holds.LABEL: r"(student|group|team|pupil|trial|row|roll|throw)?(id|no|nr|number|name)?"
    r"|index|n|class|period|date|time|timestamp|notes?|comments?|expected.*",
}


def read_header(row: Row) -> dict[int, Holds] | None:
    """By column, or None unless the row names at least one column of throws."""
    named = {at: holds for at, cell in enumerate(row.cells) if (holds := _holds(cell))}
    if set(named.values()) <= {Holds.LABEL, Holds.COUNT}:
        return None
    # "Total, 350" is a sum under the data, but a header may have numbers among its other names.
    numbers = sum(bool(cell.numbers) for cell in row.cells)
    return named if numbers < len(named) else None


def _holds(cell: Cell) -> Holds | None:
    if not cell.text or cell.numbers:
        return None
    words = re.sub(r"\(.*\)", "", cell.text.casefold())
    key = re.sub(r"[\W_]", "", re.sub(r"#$", "no", words))
    return next((holds for holds, names in _NAMES.items() if re.fullmatch(names, key)), None)
