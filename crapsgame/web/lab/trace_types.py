"""The shape of a watched session. After a change, `scripts/frame-types` rewrites the browser's."""

from typing import NotRequired

from typing_extensions import TypedDict

from crapsgame.services.table.frames import Spot, StoredRules, Verdict


class Move(TypedDict):
    spot: str
    rule: int
    from_cents: int
    to_cents: int
    misfit: str | None
    words: str


class Result(TypedDict):
    spot: str
    verdict: Verdict
    stake_cents: int
    net_cents: int
    stays: bool
    moved_to: str | None
    words: str


class Moment(TypedDict):
    """The betting before a throw, and the throw. The last has no dice."""

    shooter: int
    point: int
    moves: list[Move]
    bets: dict[str, int]
    off: list[str]
    dice: tuple[int, int] | None
    event: NotRequired[str]
    call: str
    results: list[Result]
    bankroll_cents: int
    worth_cents: int
    counts: dict[str, float]


class Cloth(TypedDict):
    rules: StoredRules
    numbers: list[int]
    spots: list[Spot]


class Trace(TypedDict):
    title: str
    conditions: str
    rules: list[str]
    warnings: list[str]
    start_cents: int
    moments: list[Moment]
    ending: str
    layout: Cloth
