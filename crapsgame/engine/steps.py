"""The three things that a player can do with chips, as data. The table checks their values."""

from typing import Any, NamedTuple


class Place(NamedTuple):
    spot: str
    cents: Any


class TakeDown(NamedTuple):
    spot: str
    cents: Any = None  # None takes it all


class Call(NamedTuple):
    spot: str
    working: bool | None


Step = Place | TakeDown | Call
