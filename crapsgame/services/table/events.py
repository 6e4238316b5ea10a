"""What happens at a table, as types. `LiveTable.tell` stores them, and `wording` words them.

Bets, throws and chat lines are not repeated here: each has a record and a frame of its own.
An event is stored as its class's name and its fields, so neither may change once released.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal

WhyLeft = Literal["chose", "timed_out", "removed", "suspended", "made_room", "finished"]
NumberKey = Literal["betting_seconds", "shooter_seconds", "seats"]
# Staff are not named to players.
Actor = Literal["the host", "the teacher", "the house"]


def actor(by: str) -> Actor:
    return "the host" if by == "the host" else "the teacher" if by == "the teacher" else "the house"


@dataclass(frozen=True)
class Event:
    """Whom it is about is stored beside it, so equal events about several people can be merged."""

    # In a crowd or a class, it is told only to the person whom it is about.
    routine: ClassVar[bool] = False
    # It is told only to the person whom it is about, at any table.
    personal: ClassVar[bool] = False
    # It changes the table's terms, so it raises `revision` and becomes the `notice`.
    revises: ClassVar[bool] = False
    kinds: ClassVar[dict[str, type["Event"]]] = {}

    def __init_subclass__(cls) -> None:
        Event.kinds[cls.__name__] = cls


class Routine(Event):
    routine = True


class Revision(Event):
    revises = True


# About a person


class SatDown(Routine):
    pass


@dataclass(frozen=True)
class Left(Routine):
    why: WhyLeft
    by: Actor = "the house"


class ClosedOut(Routine):
    """They had a seat when the table closed."""

    personal = True


class LetBack(Routine):
    pass


@dataclass(frozen=True)
class Renamed(Routine):
    was: str


class WentAway(Routine):
    pass


class CameBack(Routine):
    pass


class SatOut(Routine):
    pass


class Rejoined(Routine):
    pass


@dataclass(frozen=True)
class Muted(Routine):
    on: bool
    by: Actor


@dataclass(frozen=True)
class Refilled(Routine):
    cents: int


@dataclass(frozen=True)
class Granted(Routine):
    cents: int  # negative when chips were taken
    by: Actor


# About the dice


class TookTooLong(Event):
    pass


class PassedDice(Event):
    pass


class KeptDice(Event):
    """They passed, but nobody else is playing, or has the chips for a line bet."""


class GotDice(Event):
    """About nobody when the dice are put down."""


class HouseThrew(Event):
    """To decide contract bets. A pace is told once, as `PaceSet`."""


@dataclass(frozen=True)
class PaceSet(Event):
    seconds: int


@dataclass(frozen=True)
class Resting(Event):
    on: bool


@dataclass(frozen=True)
class DiceSet(Event):
    throws: int


# About the table


@dataclass(frozen=True)
class StatusChanged(Event):
    status: str
    by: Actor


@dataclass(frozen=True)
class Switched(Event):
    key: Literal["locked", "chat"]
    on: bool
    by: Actor


@dataclass(frozen=True)
class ChatRemoved(Event):
    lines: int


class BetsReturned(Revision):
    pass


@dataclass(frozen=True)
class TableRenamed(Revision):
    name: str


@dataclass(frozen=True)
class FreshStart(Revision):
    cents: int


@dataclass(frozen=True)
class LimitsChanged(Revision):
    summary: str


@dataclass(frozen=True)
class SettingChanged(Revision):
    key: NumberKey
    value: int


@dataclass(frozen=True)
class RulesAnnounced(Revision):
    summary: str


class RulesKept(Revision):
    pass


@dataclass(frozen=True)
class RulesAdopted(Revision):
    summary: str


# About a game night


@dataclass(frozen=True)
class NightPlanned(Event):
    unit: str
    length: int


class NightStarted(Event):
    pass


@dataclass(frozen=True)
class NightExtended(Event):
    unit: str
    by: int


class LastHand(Event):
    pass


@dataclass(frozen=True)
class LastThrows(Event):
    throws: int


@dataclass(frozen=True)
class NightEnding(Event):
    by_host: bool


class NightOver(Event):
    pass


class WonNight(Event):
    pass


@dataclass(frozen=True)
class RealDice(Event):
    on: bool


class DealerNamed(Event):
    """About nobody when the host deals alone again."""


@dataclass(frozen=True)
class BetsClosed(Event):
    on: bool


class BecameHost(Event):
    pass


@dataclass(frozen=True)
class HostGave(Event):
    """Unlike an admin's grant, it is told to all in any crowd."""

    cents: int


@dataclass(frozen=True)
class RefillsSet(Event):
    each: int | None
