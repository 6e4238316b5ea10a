"""The shapes that svg_charts.py makes. After a change, run `scripts/frame-types`."""

from typing import Literal

from typing_extensions import TypedDict


class Axis(TypedDict):
    low: float
    high: float
    ticks: list[tuple[float, str]]


class Mark(TypedDict):
    at: float
    label: str
    tone: str


class _Titled(TypedDict):
    summary: str
    title: str


class Dots(_Titled):
    kind: Literal["dots"]
    axis: Axis
    stacks: list[list[int]]
    marks: list[Mark]


class Bars(_Titled):
    kind: Literal["bars"]
    labels: list[str]
    values: list[float]
    texts: list[str]
    expected: list[float]
    tones: list[str]
    marks: list[Mark]


class Span(TypedDict):
    label: str
    note: str
    tone: str
    low: float
    high: float
    value: float
    ring: float | None


class Spans(_Titled):
    kind: Literal["spans"]
    axis: Axis
    rows: list[Span]
    marks: list[Mark]


class Series(TypedDict):
    values: list[float]
    tone: str
    name: str
    dashed: bool


class Lines(_Titled):
    kind: Literal["lines"]
    series: list[Series]
    axis: Axis
    up: Axis
    lap: int
    at: list[int]


class Branch(TypedDict):
    cells: list[str]
    ways: str
    tone: str


class Tree(TypedDict):
    kind: Literal["tree"]
    summary: str
    heads: list[str]
    branches: list[Branch]


Chart = Dots | Bars | Spans | Lines | Tree
