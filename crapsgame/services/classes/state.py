"""A class in memory: read as it stands, or changed under its lock and stored as one change."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from pydantic_core import from_json

from crapsgame.engine.money import MoneyFormat, dollars, points
from crapsgame.models import (
    Classroom,
    LessonRun,
    OwnLesson,
    PlayerResult,
    Scope,
    Simulation,
    Student,
    Table,
    Work,
)

from ..store import broadcast, clock, sql
from ..store.transactions import writing

PRESENT_SECONDS = 15
# The key of a student's work that says where they are in a lesson set as homework.
PACE = "_pace"

Data = dict[str, Any]


@dataclass(slots=True)
class Member:
    """A student's row."""

    id: int
    player_id: int
    name: str
    simulated: bool
    removed: bool
    seen_at: float
    personal_code: str
    school_id: str


_MEMBER_COLUMNS = tuple(field.name for field in fields(Member))


class ClassState:
    """The class in its current lesson, or in the one that is named."""

    def __init__(self, row: Classroom, lesson: str | None = None) -> None:
        self.row = row
        self.now = clock.now()
        ((in_points,),) = sql.select(Scope, ["in_points"], "id = %s", [row.scope_id])
        self.money: MoneyFormat = points if in_points else dollars
        # The student whose own pace counts just now, in place of the class's.
        self.alone: Member | None = None
        current = sql.instances(LessonRun, "classroom_id = %s AND NOT replaced", [row.id])
        self.runs = {run.lesson: run for run in current}
        self._read_run(self.runs.get(row.lesson if lesson is None else lesson))

    def in_run(self, run: LessonRun | None) -> "ClassState":
        """The same class at the same moment, in any of its runs. It is only for reading."""
        other = copy(self)
        other.alone = None
        other._read_run(run)
        return other

    @contextmanager
    def at_pace_of(self, member: Member | None) -> Iterator[None]:
        self.alone = member
        try:
            yield
        finally:
            self.alone = None

    @property
    def run(self) -> LessonRun:
        if self._run is None:
            raise RuntimeError("The class is between lessons.")
        return self._run

    @property
    def in_lesson(self) -> bool:
        return self._run is not None

    @property
    def facts(self) -> Data:
        facts: Data = self.run.facts
        return facts

    @property
    def step(self) -> int:
        return int(self.pace_of(self.alone).get("step", 0)) if self.alone else self.run.step

    @property
    def students(self) -> list[Member]:
        """Everyone in the results, in the order of joining. What a removed one did still counts."""
        return [
            each
            for each in self.members.values()
            if not each.removed or self.work_of(each) or each.player_id in self._bettors
        ]

    @property
    def attending(self) -> list[Member]:
        return [member for member in self.members.values() if not member.removed]

    @cached_property
    def members(self) -> dict[int, Member]:
        """Read when first asked for: seating a newcomer, under the lock, needs none of them."""
        return self._read_members()

    @cached_property
    def own_lessons(self) -> list[OwnLesson]:
        return list(self.row.own_lessons.order_by("id"))

    def reread_members(self) -> None:
        self.members = self._read_members()

    def work_of(self, member: Member) -> Data:
        return self._work.get(member.id, {})

    def pace_of(self, member: Member) -> Data:
        """Empty until they begin the homework."""
        pace: Data = self.work_of(member).get(PACE, {})
        return pace

    def is_present(self, member: Member) -> bool:
        return member.simulated or member.seen_at > self.now - PRESENT_SECONDS

    def _read_members(self) -> dict[int, Member]:
        rows = sql.select(Student, _MEMBER_COLUMNS, "classroom_id = %s ORDER BY id", [self.row.id])
        return {row[0]: Member(*row) for row in rows}

    def _read_run(self, run: LessonRun | None) -> None:
        rows = sql.select(Work, ("student_id", "data"), "run_id = %s", [run.id]) if run else []
        self._run = run
        # What screens have worked out from this state.
        self.worked_out: dict[object, Any] = {}
        self._work: dict[int, Data] = {student: from_json(data) for student, data in rows}
        self.table = sql.get(Table, run.table_id) if run and run.table_id else None
        self._bettors: set[int] = set()
        where = "classroom_id = %s AND removed"
        if self.table and (rows := sql.select(Student, ["player_id"], where, [self.row.id])):
            removed = [player_id for (player_id,) in rows]
            results = PlayerResult.objects.filter(table=self.table, player__in=removed)
            self._bettors = set(results.values_list("player_id", flat=True).distinct())


class LiveClass(ClassState):
    """Made by `locked`. Change `row`, `run` and `facts` in place, and work through `edit`."""

    def __init__(self, class_id: int, lesson: str | None = None) -> None:
        super().__init__(sql.locked(Classroom, class_id), lesson)
        self._edited: set[int] = set()

    def edit(self, member: Member) -> Data:
        self._edited.add(member.id)
        return self._work.setdefault(member.id, {})

    def open_lesson(self, lesson: str) -> None:
        """Go back to where the class left this lesson, or begin it. "" is between lessons."""
        self._save_run()
        self.row.lesson = lesson
        self._read_run(self.run_of(lesson) if lesson else None)

    def run_of(self, lesson: str) -> LessonRun:
        """Its current run, begun now if there is none."""
        if lesson not in self.runs:
            self.runs[lesson] = self.row.runs.create(lesson=lesson, step_since=self.now)
        return self.runs[lesson]

    def keep_simulation(self, key: str, result: Data) -> None:
        Simulation.objects.get_or_create(key=key, defaults={"run": self.run, "result": result})

    def save(self) -> None:
        self._save_run()
        self.row.seq += 1
        self.row.save()
        announce(self.row.id)

    def _save_run(self) -> None:
        edited, self._edited = [each for each in self._edited if each in self.members], set()
        if self._run is not None:
            self._run.save()
            rows = [(self._run.id, each, broadcast.encode(self._work[each])) for each in edited]
            sql.insert(Work, ("run_id", "student_id", "data"), rows, key=["run_id", "student_id"])


@contextmanager
def locked(class_id: int, lesson: str | None = None) -> Iterator[LiveClass]:
    """A class is locked before its table. An exception undoes everything."""
    with writing():
        live = LiveClass(class_id, lesson)
        yield live
        live.save()


def read(class_id: int, lesson: str | None = None) -> ClassState:
    # The row comes first, so its seq is never newer than the rest.
    state = ClassState(sql.get(Classroom, class_id), lesson)
    state.reread_members()
    return state


def marks(class_id: int, table_id: int | None) -> tuple[int | None, int | None]:
    """The seqs of the class and of its table, which are None for one that isn't there."""
    classes = sql.select(Classroom, ["seq"], "id = %s", [class_id])
    tables = sql.select(Table, ["seq"], "id = %s", [table_id])
    return classes[0][0] if classes else None, tables[0][0] if tables else None


def group(class_id: int) -> str:
    return f"class.{class_id}"


def announce(class_id: int) -> None:
    """Tell every process to look at the class again."""
    broadcast.on_commit([broadcast.message(group(class_id))])
