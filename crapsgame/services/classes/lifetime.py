"""Starting, finding, ending and forgetting a class."""

import secrets
from contextlib import suppress

from django.db.models import Exists, F, OuterRef
from pydantic_core import from_json

from crapsgame.models import ChatLine, Classroom, LessonRun, Player, Scope, Student, TableKind, Work
from crapsgame.models.casino import STARTING_CENTS
from crapsgame.models.classes import KEY_LENGTH

from ..lobby import tables
from ..lobby.questions import Visitor, require
from ..people.players import ERASED_NAME
from ..store import broadcast, clock, sql
from ..store.transactions import scrub_on_commit, writing
from ..table import dispatch, event_log
from . import class_table
from .state import LiveClass, locked

KEPT_FOR = {30: "30 days", 90: "3 months", 180: "6 months", 365: "a year"}
_DAY = 24 * 60 * 60
# The one key of a student's work under which a lesson may keep text that the student wrote.
OWN_WORDS = "own_words"


def start(
    visitor: Visitor | None = None,
    *,
    own_names: bool = False,
    in_points: bool = True,
    ask_id: bool = False,
) -> Classroom:
    require(visitor or Visitor(), "start_class")
    with writing():
        return Classroom.objects.create(
            code=tables.unused_code(),
            teacher_key=secrets.token_hex(KEY_LENGTH // 2),
            scope=Scope.objects.create(
                kind=TableKind.CLASS, starting_cents=STARTING_CENTS, in_points=in_points
            ),
            own_names=own_names,
            ask_id=ask_id,
            active_at=clock.now(),
        )


def find(typed_code: str) -> Classroom | None:
    return sql.first(Classroom, "code = %s", [tables.read_code(typed_code)])


def keep_for(live: LiveClass, days: int) -> None:
    live.row.kept_days = days


def end(live: LiveClass) -> None:
    """Its results can still be downloaded."""
    live.open_lesson("")
    live.row.ended, live.row.paused = True, False
    for table_id in class_table.ids_of_all(live):
        class_table.close(table_id)


def erase(live: LiveClass) -> None:
    """End the class and forget who was in it. Results and transfers stay, with no names."""
    end(live)
    row = live.row
    row.erased = True
    Player.objects.filter(student__classroom=row).update(name=ERASED_NAME, erased=True)
    people = list(row.students.filter(simulated=False))
    secrets.SystemRandom().shuffle(people)  # the order of joining would tell who was who
    for number, student in enumerate(people, start=1):
        student.name, student.likeness = f"Student {number}", secrets.token_hex(KEY_LENGTH // 2)
        student.ticket = student.personal_code = student.school_id = ""
        student.seen_at = 0
    private = ["name", "likeness", "ticket", "personal_code", "school_id", "seen_at"]
    Student.objects.bulk_update(people, private, 200)
    written = list(Work.objects.filter(run__classroom=row, data__contains=OWN_WORDS))
    for work in written:
        work.data = broadcast.encode(from_json(work.data) | {OWN_WORDS: None})
    Work.objects.bulk_update(written, ["data"], 200)
    event_log.forget(list(row.students.values_list("player_id", flat=True)), ERASED_NAME)
    for table_id in class_table.ids_of_all(live):
        with dispatch.locked(table_id) as table:
            ChatLine.objects.filter(table_id=table_id).delete()
            table.reread()  # hubs still hold names, in their history, chat and log
    live.reread_members()
    scrub_on_commit()


def expire(now: float) -> int:
    """Erase and delete the classes that nobody has used for their `kept_days`, and say how many.

    Homework's closing time counts as a use, so that a class outlasts what it has set.
    """
    day = float(_DAY)
    due = LessonRun.objects.filter(
        classroom=OuterRef("id"),
        classroom__ended=False,
        replaced=False,
        closes_at__gte=now - F("classroom__kept_days") * day,
    )
    old = Classroom.objects.filter(~Exists(due), active_at__lt=now - F("kept_days") * day)
    expired = 0
    for class_id in list(old.values_list("id", flat=True)):
        with suppress(Classroom.DoesNotExist), writing():  # another process may be first
            with locked(class_id) as live:
                if not old.filter(id=class_id).exists():
                    continue
                erase(live)
            live.row.delete()
            expired += 1
    return expired
