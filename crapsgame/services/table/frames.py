"""The shape of all that a table sends: its frames, its layout, and the broadcast behind them.

docs/protocol.md says what the keys mean. After a change here, `scripts/frame-types` rewrites the
browser's types.
"""

from collections.abc import Sequence
from typing import Any, Literal

# Before Python 3.12, pydantic can't read the standard library's.
from typing_extensions import TypedDict

from crapsgame.engine.kinds import Kind
from crapsgame.engine.limits import OddsCap
from crapsgame.models import Table, TableKind

from ..books.proofs import PastThrow

CentsBySpot = dict[str, int]
Verdict = Literal["won", "lost", "pushed", "moved", "off"]

# Why each action that would be refused would be, by the name of its command or shortcut.
WhyNot = dict[str, str]

# Parts of frames


class Hint(TypedDict):
    text: str
    spot: str | None


class MyBets(TypedDict):
    """The part of `me` that players with equal bets share."""

    bets: CentsBySpot
    calls: dict[str, bool]
    off: list[str]
    contract: list[str]
    odds: CentsBySpot
    uneven: CentsBySpot
    outlook: list[tuple[int, int]]
    hint: Hint
    needs_line_bet: bool


class Me(MyBets):
    seat: int
    name: str
    bankroll: int
    version: int
    ready: bool
    sitting_out: bool
    idle: bool
    stay_up: bool
    muted: bool
    can_undo: bool
    can_refill: bool
    broke: bool
    why_not: WhyNot
    repeat_waits: str


class Player(TypedDict):
    seat: int
    name: str
    bankroll: int | None
    bets: CentsBySpot
    ready: bool
    status: Literal["present", "sitting_out", "away"]
    bot: bool
    muted: bool


class ClosedSpots(TypedDict):
    why: str
    spots: list[str]


class NightView(TypedDict):
    phase: Table.NightPhase
    unit: Table.NightUnit
    length: int
    left: int | None
    left_ms: int | None
    first_roll: int
    results: int
    real_dice: bool
    bets_closed: bool
    host: int | None
    dealer: int | None
    refills: int | None


class TableView(TypedDict):
    name: str
    kind: TableKind
    status: Table.Status
    locked: bool
    chat: bool
    revision: int
    seats: int
    seated: int
    players: list[Player]
    crowd: CentsBySpot
    waiting_for: int
    betting_ms: int | None
    shooter_ms: int | None
    house_ms: int | None
    closed: list[ClosedSpots]
    points_made: list[int]
    totals_seen: list[int]
    commitment: str
    scripted: int
    auto_seconds: int
    resting: bool
    notice: str
    night: NightView | None


class Result(TypedDict):
    spot: str
    verdict: Verdict
    stake: int
    net: int
    paid: int
    stays: bool
    moved_to: str | None
    text: str
    expected: float


class TakenDown(TypedDict):
    """Stored like a `Result` in a player's history, and never sent."""

    spot: str
    verdict: Literal["taken_down"]
    stake: int
    net: int
    text: str
    expected: float


class ChatLine(TypedDict):
    id: int
    seat: int
    name: str
    text: str


class LogLine(TypedDict):
    number: int
    text: str
    mine: bool
    routine: bool
    unseats: bool


class Offer(TypedDict):
    cost: int | None
    why_not: str | None


class LastThrow(TypedDict):
    call: str
    results: list[Result]


class ThrowNews(PastThrow):
    """The part of a `throw` frame that is fixed when the dice land."""

    seq: int
    point: int
    call: str


class Position(TypedDict):
    seq: int
    roll: int
    point: int
    shooter: int | None
    table: TableView


# Frames


class SnapshotFrame(Position):
    type: Literal["snapshot"]
    me: Me | None
    host: bool
    history: list[PastThrow]
    last: LastThrow | None
    counts: list[int]
    chat: list[ChatLine]
    log: list[LogLine]
    why_not: WhyNot


class TableFrame(Position):
    type: Literal["table"]
    why_not: WhyNot


class EventsFrame(TypedDict):
    type: Literal["events"]
    seq: int
    lines: list[LogLine]


class OffersFrame(TypedDict):
    type: Literal["offers"]
    seq: int
    spot: str | None
    cents: int | None
    shortcuts: dict[str, Offer]
    steps: dict[str, Offer]


class SharedThrow(ThrowNews):
    """The part of a `throw` frame that is the same for every viewer."""

    type: Literal["throw"]
    shooter: int | None


class ThrowFrame(SharedThrow):
    results: list[Result]
    me: Me | None


class MeFrame(TypedDict):
    type: Literal["me"]
    seq: int
    me: Me | None


class ChatFrame(TypedDict):
    type: Literal["chat"]
    seq: int
    line: ChatLine


class AckFrame(TypedDict):
    type: Literal["ack"]
    id: str
    seq: int
    me: Me | None


class RefusedFrame(TypedDict):
    type: Literal["refused"]
    id: str | None
    code: str
    message: str


class GoodbyeFrame(TypedDict):
    type: Literal["goodbye"]
    message: str


class HeartbeatFrame(TypedDict):
    type: Literal["heartbeat"]
    seq: int


Frame = (
    SnapshotFrame
    | TableFrame
    | ThrowFrame
    | MeFrame
    | EventsFrame
    | OffersFrame
    | ChatFrame
    | AckFrame
    | RefusedFrame
    | GoodbyeFrame
    | HeartbeatFrame
)

# The roster, which pages fetch. It may change between releases.


class RosterEntry(Player):
    """`seat` is 0 for someone who has left."""

    id: int
    place: int
    net: int
    last_net: int
    won_on: list[str]


class Removed(TypedDict):
    id: int
    name: str


class Roster(TypedDict):
    roll: int
    removed: list[Removed]  # told only to the host
    players: list[RosterEntry]
    # What everyone together won or lost on each spot, on the last throw.
    decided: CentsBySpot


# The layout


class Spot(TypedDict):
    spot: str
    name: str
    kind: Kind
    number: int | None
    flat: str | None
    odds: str | None
    wins: str
    loses: str
    pays: str
    ratio: str | None
    house_edge: str
    percent: float
    minimum: int
    maximum: int | None
    unit: int
    units: dict[str, tuple[int, int]] | None
    callable: bool


class StoredLimits(TypedDict):
    minimum: int
    maximum: int | None
    prop_minimum: int
    prop_maximum: int | None
    odds: OddsCap
    limit: int | None


class StoredRules(TypedDict):
    offered: list[str]
    crapless: bool
    come_out_bets: str
    late_bets: str
    off_on_come_out: list[str]
    commission: str
    field_2: int
    field_12: int
    bar: int
    fire_pays: list[int]
    small_tall_pays: int
    all_pays: int
    any_7_pays: int
    any_craps_pays: int
    two_twelve_pays: int
    three_eleven_pays: int
    hard_4_10_pays: int
    hard_6_8_pays: int
    hop_hard_pays: int
    hop_easy_pays: int
    commission_rounding: str


class BotStrategy(TypedDict):
    name: str
    title: str


class Layout(TypedDict):
    code: str
    name: str
    kind: TableKind
    revision: int
    unit: Literal["dollars", "points"]
    limits: StoredLimits
    rules: StoredRules
    betting_seconds: int
    shooter_seconds: int
    numbers: Sequence[int]
    chips: list[int]
    placard: list[str]
    pending: list[str]
    spots: list[Spot]
    strategies: list[BotStrategy]


# The broadcast between processes, which no client sees

# Spot, stake, call and odds cap.
BetData = tuple[str, int, bool | None, OddsCap]
# The first fields of a `SeatState`, in order.
SeatData = tuple[int, int, str, float, bool, str, int, float, bool, int, str, bool, str]
# Player, bankroll, its version, and bets.
ChipsData = tuple[int, int, int, Sequence[BetData]]
# An `event_log.Entry`, with its event as a kind and fields.
EventData = tuple[int, int, str, dict[str, Any], int | None, str, bool]


class News(TypedDict, total=False):
    """What a change tells besides the table's state."""

    throw: ThrowNews
    results: list[tuple[int, str]]  # by player, a list of `Result` as JSON
    chat: list[ChatLine]
    events: list[EventData]
    reread: bool


class Change(News):
    """One commit at one table."""

    row: dict[str, Any]  # the columns that changed
    scripted: int
    left: list[int]
    seats: list[SeatData]
    chips: list[ChipsData]
