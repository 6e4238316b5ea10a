"""The shape of the drill's JSON. After a change, `scripts/frame-types` rewrites the browser's."""

from typing import NotRequired

from typing_extensions import TypedDict

from crapsgame.services.table.commands import BetStep, CallStep, TakeDownStep


class DrillMove(TypedDict):
    step: BetStep | TakeDownStep | CallStep
    brief: str
    words: str
    rule: int | None


class Departure(TypedDict):
    throw: int
    words: list[str]


class Drill(TypedDict):
    title: str
    unit_cents: int
    rules: list[str]
    roll: int  # the throw that `moves` are for
    moves: list[DrillMove]
    misfits: list[str]
    matches: bool  # whether the player's bets are the strategy's
    finished: bool
    counts: dict[str, float]
    throws: int
    followed: int
    departures: list[Departure]  # newest first


class Coaching(TypedDict):
    """It has either `why_not` or the other two."""

    why_not: NotRequired[str]
    families: NotRequired[dict[str, list[tuple[str, str]]]]  # each strategy's name and title
    drill: NotRequired[Drill | None]
