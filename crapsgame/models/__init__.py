from .casino import Audience, Casino
from .classes import Classroom, LessonRun, OwnLesson, Simulation, Student, Work
from .drills import Drill
from .history import Command, PlayerResult, TableEvent, Throw
from .ledger import Account, Transfer
from .nights import Night, NightPlace
from .players import Bankroll, Player, Scope, TableKind
from .table_settings import TableSettings
from .tables import ChatLine, OpenBet, Seat, Table, TableChange
from .totals import Checkpoint, Opening, SavedTally, Total

__all__ = [
    "Account",
    "Audience",
    "Bankroll",
    "Casino",
    "ChatLine",
    "Checkpoint",
    "Classroom",
    "Command",
    "Drill",
    "LessonRun",
    "Night",
    "NightPlace",
    "OpenBet",
    "Opening",
    "OwnLesson",
    "Player",
    "PlayerResult",
    "SavedTally",
    "Scope",
    "Seat",
    "Simulation",
    "Student",
    "Table",
    "TableChange",
    "TableEvent",
    "TableKind",
    "TableSettings",
    "Throw",
    "Total",
    "Transfer",
    "Work",
]
