"""The rules of craps. Standard library only: no Django, clock, I/O or randomness.

The names below are the public interface. The modules behind them may change.
"""

from .bet import Bet
from .craps_table import CrapsTable
from .decisions import Verdict
from .dice import Throw
from .errors import InvalidBet, InvalidSetting
from .game import CrapsGame
from .limits import Limits
from .outcome import Outcome
from .rules import PRESETS, Rules
from .settlement import Result
from .table import Table

__all__ = [
    "PRESETS",
    "Bet",
    "CrapsGame",
    "CrapsTable",
    "InvalidBet",
    "InvalidSetting",
    "Limits",
    "Outcome",
    "Result",
    "Rules",
    "Table",
    "Throw",
    "Verdict",
]
