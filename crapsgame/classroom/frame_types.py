"""The shape of each screen's frame. After a change, `scripts/frame-types` rewrites the browser's.

The server never imports this: the tests hold every frame that they see to it.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from .block_types import Block, Button


class _Snapshot(TypedDict):
    type: Literal["snapshot"]
    place: str
    title: str
    paused: bool


class StudentFrame(_Snapshot):
    name: str
    blocks: list[Block]
    ended: NotRequired[bool]
    ask_id: NotRequired[list[Block]]
    menu: NotRequired[list[Block]]
    # The rest are for homework.
    moves: NotRequired[list[Button]]
    step: NotRequired[int]
    steps: NotRequired[int]
    finished: NotRequired[bool]


class Slide(TypedDict):
    main: list[Block]
    side: list[Block]
    caption: str


class ProjectorFrame(_Snapshot):
    ended: bool
    lesson: str | None
    step: int
    steps: int
    slide: Slide
    people: int
    simulated: int
    simulated_play: bool
    locked: bool
    tools: list[Block]
    back: Button | None
    next: Button | None
    pause: Button | None
    shortcuts: list[Button]
    simulate: Button | None
    leave: Button | None
    end: Button | None
    lessons: list[Button]


class Notes(TypedDict):
    title: str
    minutes: int
    do: list[str]
    ask: list[tuple[str, str]]
    alone: NotRequired[str]


class Asking(TypedDict):
    key: str
    blocks: list[Block]


class Student(TypedDict):
    id: int
    name: str
    here: bool
    done: bool
    removed: bool
    code: str
    school_id: str
    orders: list[str]


class TeacherFrame(ProjectorFrame):
    plan: list[Button]
    asking: Asking | None
    restart: Button | None
    lock: Button | None
    switches: list[Button]
    keep: list[Block]
    erase: Button | None
    notes: Notes | None
    minutes_here: int
    has_task: bool
    roster: list[Student]
    files: list[tuple[str, str]]
    homework: list[Block]
    erased: bool


FRAMES = {"student": StudentFrame, "projector": ProjectorFrame, "teacher": TeacherFrame}
