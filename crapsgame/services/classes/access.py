"""Who a session is to a class: its teacher, one of its students, or a stranger."""

import secrets

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Q

from crapsgame.models import Classroom, Student

from ..people import identity
from ..store import sql
from ..store.transactions import writing
from . import roster

_TEACHES = "teaches"
_MOST_REMEMBERED = 100


def is_teacher(session: SessionBase, row: Classroom) -> bool:
    return row.scope_id in session.get(_TEACHES, ())


def is_teacher_key(row: Classroom, key: str) -> bool:
    return secrets.compare_digest(key.strip().lower().encode(), row.teacher_key.encode())


def student_in(session: SessionBase, row: Classroom) -> Student | None:
    """One who was removed is still known, and so can't simply join again."""
    player_id = session.get(identity.class_key(row.scope_id))
    if not player_id:
        return None
    return sql.first(Student, "classroom_id = %s AND player_id = %s", [row.id, player_id])


def remember_teacher(session: SessionBase, row: Classroom) -> None:
    if not is_teacher(session, row):
        _renew_key(session)
        session[_TEACHES] = [*session.get(_TEACHES, ()), row.scope_id][-_MOST_REMEMBERED:]
        session.setdefault(identity.class_key(row.scope_id), None)


def remember_student(session: SessionBase, row: Classroom, student: Student) -> None:
    _renew_key(session)
    session[identity.class_key(row.scope_id)] = student.player_id


def join(session: SessionBase, row: Classroom, name: str, ticket: str, school_id: str) -> None:
    """The student and their session share a commit."""
    with writing():
        remember_student(session, row, roster.join(row.id, name, ticket, school_id))
        session.save()


def classes_of(session: SessionBase) -> list[tuple[Classroom, bool]]:
    """Newest first, each with whether the session teaches it. Only a teacher keeps ended ones."""
    taught = session.get(_TEACHES, ())
    prefix = identity.class_key(0).removesuffix("0")
    players = [value for key, value in session.items() if key.startswith(prefix) and value]
    attended = Student.objects.filter(player_id__in=players, removed=False).values("classroom")
    rows = Classroom.objects.filter(Q(scope_id__in=taught) | Q(id__in=attended, ended=False))
    return [(row, row.scope_id in taught) for row in rows.order_by("-id")]


def _renew_key(session: SessionBase) -> None:
    if session.session_key:  # a key that someone else may know must not gain an identity
        session.cycle_key()
