"""The shapes that blocks.py makes. After a change, run `scripts/frame-types`."""

from typing import Annotated, Literal, NotRequired

import pydantic
from typing_extensions import TypedDict

from crapsgame.web.chart_types import Chart


class _Keyed(TypedDict):
    key: NotRequired[str]  # a block whose key changes is drawn afresh


class OfferedOrder(TypedDict):
    type: str
    value: NotRequired[bool | int | str | None]


class _Offer(TypedDict):
    order: OfferedOrder
    closed: NotRequired[str]  # why the order would be refused
    only_if_open: NotRequired[bool]


class Button(_Offer):
    label: str
    primary: NotRequired[bool]
    pressed: NotRequired[bool]
    detail: NotRequired[str]
    confirm: NotRequired[str]
    style: NotRequired[str]


class Buttons(_Keyed):
    kind: Literal["buttons"]
    buttons: list[Button]
    stacked: bool


class Field(TypedDict):
    name: str
    label: str
    value: str
    control: Literal["text", "time", "select", "radio"]
    options: NotRequired[list[list[str]]]  # each one's value, title and any detail


class Form(_Keyed, _Offer):
    kind: Literal["form"]
    fields: list[Field]
    submit: str
    note: str
    eager: bool
    changes: bool
    confirm: str


class Slider(_Keyed, _Offer):
    kind: Literal["slider"]
    label: str
    value: float | None
    submit: str


class Builder(_Keyed, _Offer):
    kind: Literal["builder"]
    source: str | None


class DiceLog(_Keyed, _Offer):
    kind: Literal["dice_log"]


class Words(_Keyed):
    kind: Literal["text"]
    text: str
    style: str


class Stat(_Keyed):
    kind: Literal["stat"]
    label: str
    value: str
    note: str
    tone: str


class Progress(_Keyed):
    kind: Literal["progress"]
    label: str
    done: float
    total: float


class Dice(TypedDict):
    kind: Literal["dice"]
    throws: list[list[int]]
    key: str
    text: str
    tone: str


class Puck(_Keyed):
    kind: Literal["puck"]
    numbers: list[int]
    point: int


class Marks(_Keyed):
    kind: Literal["marks"]
    results: str
    total: int


class Line(TypedDict):
    text: str
    note: str
    tone: str
    active: bool


class Card(_Keyed):
    kind: Literal["card"]
    title: str
    lines: list[Line]
    late: NotRequired[bool]


class Meter(TypedDict):
    label: str
    value: float
    text: str
    tone: str


class Meters(_Keyed):
    kind: Literal["meters"]
    title: str
    rows: list[Meter]


class Table(_Keyed):
    kind: Literal["table"]
    head: list[str]
    rows: list[list[str]]
    marked: int | None


class When(_Keyed):
    kind: Literal["when"]
    text: str
    at: float | None


class Row(_Keyed):
    kind: Literal["row"]
    blocks: "list[Block]"


class Link(_Keyed):
    kind: Literal["link"]
    label: str
    href: str
    blocks: "list[Block]"


class Section(_Keyed):
    kind: Literal["section"]
    title: str
    blocks: "list[Block]"


class Folded(_Keyed):
    kind: Literal["folded"]
    title: str
    blocks: "list[Block]"


class Felt(_Keyed):
    kind: Literal["felt"]
    code: str
    layout: NotRequired[str]  # the table's, as JSON


class Invitation(_Keyed):
    kind: Literal["invitation"]


class Names(_Keyed):
    kind: Literal["names"]
    names: list[str]
    more: int


_Sending = Buttons | Form | Slider | Builder | DiceLog
_Showing = Words | Stat | Progress | Dice | Puck | Marks | Card | Meters | Table | When | Names
_Holding = Row | Link | Section | Folded | Felt | Invitation
Block = Annotated[_Sending | _Showing | _Holding | Chart, pydantic.Field(discriminator="kind")]
