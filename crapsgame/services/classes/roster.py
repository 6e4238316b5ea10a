"""Who is in a class."""

import hashlib
import re
import secrets
from collections.abc import Collection

from crapsgame.models import Classroom, Player, Student
from crapsgame.models.classes import KEY_LENGTH, SCHOOL_ID_LENGTH
from crapsgame.models.players import NAME_LENGTH

from ..lobby import tables
from ..people import sign_outs
from ..store import clock, nicknames, sql, text
from ..store.errors import Refusal
from ..store.transactions import scrub_on_commit, writing
from . import class_table
from .state import ClassState, LiveClass, Member, announce

MOST_STUDENTS = 1000
MOST_SIMULATED = 300
SIMULATED_NAME = "Simulated"
PERSONAL_CODE_LENGTH = 8
_GUESSES = 5
_TICKET = re.compile(f"[0-9a-f]{{{KEY_LENGTH}}}")


def new_ticket() -> str:
    return secrets.token_hex(KEY_LENGTH // 2)


def why_not_join(row: Classroom) -> Refusal | None:
    if row.ended:
        return Refusal("closed", "This class has ended.")
    if row.locked:
        return Refusal("locked", "This class is locked. Ask your teacher to let you in.")
    ((people,),) = sql.select(
        Student, ["COUNT(*)"], "classroom_id = %s AND NOT simulated", [row.id]
    )
    if people >= MOST_STUDENTS:
        return Refusal("class_full", f"This class is full: it has {MOST_STUDENTS:,} students.")
    return None


def join(class_id: int, typed_name: str = "", ticket: str = "", typed_id: str = "") -> Student:
    """A whole room does this at once, so it reads as little of the class as it can."""
    ticket = ticket if _TICKET.fullmatch(ticket) else ""
    with writing():
        row = sql.locked(Classroom, class_id)
        if ticket and _has(row, "ticket", ticket):
            return row.students.get(ticket=ticket)
        if refusal := why_not_join(row):
            raise refusal
        own = row.own_names and typed_name.strip()
        name = _checked_name(row, typed_name) if own else _generated_name(row)
        school_id = _checked_id(row, typed_id) if row.ask_id else ""
        student = Student(
            classroom_id=row.id,
            player_id=sql.create(Player(name=name)).id,
            name=name,
            likeness=likeness(name),
            ticket=ticket,
            personal_code=_unused_personal_code(row),
            school_id=school_id,
            seen_at=clock.now(),
        )
        sql.create(student)
        sql.update(Classroom, {"seq": row.seq + 1}, "id = %s", [row.id])
        announce(row.id)
    return student


def find_by_code(row: Classroom, typed_code: str) -> Student:
    """A locked class still takes back those who have joined."""
    code = tables.read_code(typed_code)
    if code == row.code:
        raise Refusal("no_such_student", "That is the class's code. Type your personal one.")
    student = row.students.filter(personal_code=code).first() if code else None
    if student is None:
        said = "Nobody in this class has that personal code. Your teacher can look yours up."
        raise Refusal("no_such_student", said)
    return student


def written(personal_code: str) -> str:
    half = PERSONAL_CODE_LENGTH // 2
    return personal_code and f"{personal_code[:half]}-{personal_code[half:]}"


def why_not_change(state: ClassState, student_id: object) -> Refusal | None:
    """Why this student can't be renamed, removed or let back in."""
    member = state.members.get(student_id) if isinstance(student_id, int) else None
    if member is None:
        return Refusal("no_such_student", "That student isn't in this class.")
    if member.simulated:
        return Refusal("not_here", "Simulated students keep their names, and come and go together.")
    return None


def rename(live: LiveClass, member: Member, typed_name: str) -> None:
    """With nothing typed, the student gets a generated name."""
    row = live.row
    name = _checked_name(row, typed_name, member.id) if typed_name.strip() else _generated_name(row)
    Student.objects.filter(id=member.id).update(name=name, likeness=likeness(name))
    Player.objects.filter(id=member.player_id).update(name=name)
    member.name = name
    class_table.rename(live, member)


def why_not_identify(state: ClassState, member: Member, typed_id: str) -> Refusal | None:
    if not state.row.ask_id:
        return Refusal("not_here", "This class doesn't ask for student IDs.")
    if member.school_id and text.likeness(member.school_id) != text.likeness(typed_id):
        return Refusal("too_late", "You have given your student ID. Your teacher can correct it.")
    return None


def set_school_id(live: LiveClass, member: Member, typed_id: str) -> None:
    member.school_id = _checked_id(live.row, typed_id, member.id)
    Student.objects.filter(id=member.id).update(school_id=member.school_id)


def forget(live: LiveClass, member: Member) -> None:
    """Erase one student, who stays in the results under a generated name."""
    rename(live, member, "")
    Student.objects.filter(id=member.id).update(personal_code="", school_id="", ticket="")
    scrub_on_commit()


def set_removed(live: LiveClass, member: Member, removed: bool) -> None:
    """What a removed student has done stays in the results."""
    Student.objects.filter(id=member.id).update(removed=removed)
    member.removed = removed
    if removed:
        class_table.unseat(live, [member])
        sign_outs.close_sockets(member.player_id)


def set_simulated(live: LiveClass, wanted: int) -> None:
    """Have this many take part. The rest are only removed, so their results stay."""
    simulated = [member for member in live.members.values() if member.simulated]
    class_table.unseat(live, simulated[wanted:])
    for members, removed in ((simulated[:wanted], False), (simulated[wanted:], True)):
        Student.objects.filter(id__in=[member.id for member in members]).update(removed=removed)
    names = [f"{SIMULATED_NAME} {number}" for number in range(len(simulated) + 1, wanted + 1)]
    players = Player.objects.bulk_create(Player(name=name, is_bot=True) for name in names)
    Student.objects.bulk_create(
        Student(
            classroom=live.row, player=p, name=p.name, likeness=likeness(p.name), simulated=True
        )
        for p in players
    )
    live.reread_members()


def note_present(student_ids: Collection[int]) -> None:
    with writing():
        for chunk in sql.in_lists(student_ids):
            sql.update(Student, {"seen_at": clock.now()}, f"id IN ({sql.marks(chunk)})", chunk)


def likeness(name: str) -> str:
    # Folding can make a name many times longer, and its digest fits any column.
    return hashlib.sha256(text.likeness(name).encode()).hexdigest()[:KEY_LENGTH]


def _checked_name(row: Classroom, typed: str, student_id: int = 0) -> str:
    name = text.tidy(typed, "name", NAME_LENGTH)
    if text.likeness(name).startswith(text.likeness(SIMULATED_NAME)):
        raise Refusal("name_taken", "Names like that are kept for simulated students.")
    if _has(row, "likeness", likeness(name), besides=student_id):
        raise Refusal("name_taken", f"“{name}” is taken in this class. Add an initial.")
    return name


def _checked_id(row: Classroom, typed: str, student_id: int = 0) -> str:
    school_id = text.tidy(typed, "student ID", SCHOOL_ID_LENGTH)
    where = "classroom_id = %s AND school_id <> '' AND NOT removed AND id <> %s"
    others = sql.select(Student, ["school_id"], where, [row.id, student_id])
    if text.likeness(school_id) in {text.likeness(other) for (other,) in others}:
        said = "Someone in this class has that student ID. If it is you, use your personal code."
        raise Refusal("id_taken", said)
    return school_id


def _unused_personal_code(row: Classroom) -> str:
    while True:
        code = "".join(secrets.choice(tables.CODE_ALPHABET) for _ in range(PERSONAL_CODE_LENGTH))
        if not _has(row, "personal_code", code):
            return code


def _generated_name(row: Classroom) -> str:
    for _ in range(_GUESSES):  # far cheaper than reading every name, and it seldom fails
        if not _has(row, "likeness", likeness(name := secrets.choice(nicknames.NAMES))):
            return name
    return nicknames.generate(row.students.values_list("name", flat=True))


def _has(row: Classroom, column: str, value: str, besides: int = 0) -> bool:
    where = f"classroom_id = %s AND {column} = %s AND id <> %s"
    return bool(sql.select(Student, ["id"], where, [row.id, value, besides]))
