"""The one place that decides what each of the three screens is told."""

from typing import Literal, NamedTuple

from django.urls import reverse

from crapsgame.lab.sentences import counted
from crapsgame.realtime.priority import with_rests
from crapsgame.services.classes import roster
from crapsgame.services.classes.progress import place_of
from crapsgame.services.classes.state import ClassState, Data, Member

from . import blocks, controls, homework_screens, reports
from .blocks import Block, Slide
from .lesson import SIMULATED_PLAY, once_a_state
from .lessons import lesson_of, notes_of, step_of
from .lessons.own import asking
from .offers import checked

NAMES_ON_THE_PROJECTOR = 12

Screen = Literal["teacher", "projector", "student"]


class ClassViewer(NamedTuple):
    screen: Screen
    student_id: int | None = None
    # The lesson that a student is doing at their own pace.
    homework: str = ""


def frame(state: ClassState, viewer: ClassViewer) -> Data:
    """All that the screen shows. For homework, the state is that of its lesson.

    During a lesson, a student's doesn't grow with the class.
    """
    if viewer.screen == "student":
        member = state.members.get(viewer.student_id or 0)
        with state.at_pace_of(member if viewer.homework else None):
            shown = {"place": "", "paused": False, "name": ""} | _for_student(state, member)
    else:
        shown = _for_teacher(state) if viewer.screen == "teacher" else _for_projector(state)
    return {"type": "snapshot", **shown}


@once_a_state
def _heading(state: ClassState) -> Data:
    row, title = state.row, "This class has ended" if state.row.ended else "Join the class"
    if state.in_lesson:
        title = str(notes_of(state)["title"])
    return {"place": place_of(state), "title": title, "paused": row.paused, "ended": row.ended}


def _for_student(state: ClassState, member: Member | None) -> Data:
    if state.row.ended:
        erased = " Your name has been erased." if state.row.erased else ""
        thanks = blocks.text(f"Thank you for playing.{erased}")
        return {"title": "This class has ended", "blocks": [thanks]}
    if member is None or member.removed:
        said = "Your teacher has removed you from this class, and can let you back in."
        return {"title": "You are not in this class", "blocks": [blocks.text(said)]}
    own = _about_student(state, member)
    if state.alone:
        return own | homework_screens.page(state, member)
    if step := step_of(state):
        shown = checked(state, step.phone(state, member), member.id)
        return own | _heading(state) | {"blocks": shown}
    homework = homework_screens.own_list(state, member)
    lobby = [
        blocks.stat("Your name", member.name, tone="brass"),
        blocks.text("Keep this page open. The lesson will appear here.", "muted"),
        *([blocks.section("Homework", *homework)] if homework else ()),
        _personal_code(member),
    ]
    return own | {"title": "You're in", "blocks": lobby}


def _about_student(state: ClassState, member: Member) -> Data:
    """What a student's name opens, and the form that asks for their student ID."""
    homework, urls = _links(state)
    ask = blocks.form(
        "identify", "Send", blocks.field("school_id", "Your teacher asks for your student ID")
    )
    return {
        "name": member.name,
        "ask_id": checked(state, [ask | {"only_if_open": True}], member.id),
        "menu": [
            _personal_code(member),
            blocks.text(member.school_id and f"Student ID: {member.school_id}", "muted"),
            *homework,
            *(urls if state.alone else urls[1:]),
        ],
    }


@once_a_state
def _links(state: ClassState) -> tuple[list[Block], list[Block]]:
    homework, row = homework_screens.open_links(state), state.row
    return [blocks.section("Homework", *homework)] if homework else [], [
        blocks.link("Back to the class", row.get_absolute_url()),
        blocks.link("Not you? Use another personal code", reverse("class-code", args=[row.code])),
    ]


def _personal_code(member: Member) -> Block:
    note = "Note it down, and keep it to yourself. With it you can carry on from another device."
    return blocks.stat("Your personal code", roster.written(member.personal_code), note)


def _for_projector(state: ClassState) -> Data:
    step, students = step_of(state), state.attending
    simulated = sum(each.simulated for each in students)
    lesson = lesson_of(state) if step else None
    return _heading(state) | {
        "lesson": lesson and lesson.title,
        "step": state.run.step if step else 0,
        "steps": len(lesson.steps) if lesson else 0,
        "slide": (step.projector(state) if step else _between_lessons(state))._asdict(),
        "people": len(students) - simulated,
        "simulated": simulated,
        "simulated_play": bool(step) and _has_simulated_play(state),
        "locked": state.row.locked,
        "tools": checked(state, [*step.public_tools(state), asking.saved_form(state)])
        if step
        else [],
        **controls.on_both_screens(state),
    }


def _has_simulated_play(state: ClassState) -> bool:
    return bool(state.facts.get(SIMULATED_PLAY)) or any(each.simulated for each in state.students)


def _between_lessons(state: ClassState) -> Slide:
    if state.row.ended:
        return Slide([blocks.text("Thank you for playing.", "lead")])
    people = [each.name for each in state.attending if not each.simulated]
    latest = people[-NAMES_ON_THE_PROJECTOR:]
    return Slide(
        [blocks.invitation()],
        [
            blocks.stat("Joined", counted(len(people), "student"), tone="brass"),
            blocks.names(latest, len(people) - len(latest)),
        ],
    )


def _for_teacher(state: ClassState) -> Data:
    row, step = state.row, step_of(state)
    has_task = bool(step and step.has_task)
    people = [
        {
            "id": each.id,
            "name": each.name,
            "here": state.is_present(each),
            "done": bool(step and has_task and step.is_done(state, each)),
            "removed": each.removed,
            "code": roster.written(each.personal_code),
            "school_id": each.school_id,
            "orders": controls.for_student(state, each),
        }
        for each in with_rests(state.members.values())
        if not each.simulated
    ]
    return _for_projector(state) | {
        **controls.on_teachers_screen(state),
        "notes": notes_of(state) if step else None,
        "minutes_here": int(state.now - state.run.step_since) // 60 if step else 0,
        "has_task": has_task,
        "roster": people,
        "files": reports.files(state),
        "homework": [] if step or row.ended else checked(state, homework_screens.overview(state)),
        "erased": row.erased,
    }
