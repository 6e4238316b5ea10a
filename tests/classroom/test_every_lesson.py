"""What holds at every step and stage of every lesson."""

import json
import weakref
from itertools import count

import pytest

from crapsgame.classroom.frames import ClassViewer, frame
from crapsgame.classroom.lesson import once_a_state
from crapsgame.classroom.lessons import LESSONS
from tests.support.classes import TEACHER, Class
from tests.support.players import assert_books_balance

pytestmark = pytest.mark.django_db
each_lesson = pytest.mark.parametrize("slug", LESSONS)


@each_lesson
def test_a_lesson_fits_fifty_minutes_with_notes_and_questions_for_each_step(slug):
    lesson = LESSONS[slug]
    assert 40 <= lesson.minutes <= 46
    assert list(lesson.notes["steps"]) == [step.slug for step in lesson.steps]
    for notes in lesson.plan:
        assert notes["do"] and notes["ask"]
        assert all("?" in question and answer for question, answer in notes["ask"])


@each_lesson
def test_a_lesson_runs_on_the_projector_alone_and_says_who_is_simulated(slug):
    group = Class(lesson=slug)
    group.direct("simulated", 4)
    for _ in group.walk():
        shown = group.projector
        assert shown["slide"]["main"] and (shown["people"], shown["simulated"]) == (0, 4)
    rows = group.csv(slug)
    assert [row["Student"] for row in rows] == [f"Simulated {n}" for n in range(1, 5)]
    assert all(row["Simulated"] == "yes" and all(row.values()) for row in rows)
    assert_books_balance()


@each_lesson
def test_a_latecomer_lands_on_the_current_step_and_never_sees_the_teachers_notes(slug):
    group = Class(lesson=slug)
    for _ in group.walk():
        teacher, phone = group.teacher, group.phone(group.join())
        assert phone["title"] == teacher["title"] and phone["blocks"]
        public = json.dumps([phone, group.projector], ensure_ascii=False)
        private = [*teacher["notes"]["do"], *(answer for _, answer in teacher["notes"]["ask"])]
        assert not [line for line in [*private, group.row.teacher_key] if line in public]


@each_lesson
def test_a_teacher_with_no_students_can_jump_to_any_step_and_back(slug):
    group = Class(lesson=slug)
    for step in reversed(LESSONS[slug].steps):
        group.go(step.slug)
        if "closed" in group.projector["next"]:
            group.direct("rest")
        group.go(step.slug, len(step.cues))
        assert group.teacher["notes"] == LESSONS[slug].notes["steps"][step.slug]
    assert group.csv(slug) == []


@each_lesson
def test_a_students_frames_do_not_grow_with_the_class(slug):
    def largest_frame(classmates):
        group = Class(students=1, lesson=slug)
        group.direct("simulated", classmates)
        if slug == "systems":  # nobody has picked, which keeps this quick
            group.go("race")
        return max(len(json.dumps(group.phone(group.students[0]))) for _ in group.walk())

    assert largest_frame(25) < largest_frame(1) + 60


@each_lesson
def test_drawing_its_screens_keeps_no_class_in_memory(slug, few_sessions):
    group = Class(students=1, lesson=slug)
    viewers = TEACHER, ClassViewer("projector"), ClassViewer("student", group.students[0].id)
    for _ in group.walk():
        state = group.state
        shown, still_there = [frame(state, viewer) for viewer in viewers], weakref.ref(state)
        del state
        assert all(shown) and still_there() is None


def test_what_is_worked_out_once_is_not_carried_into_another_run():
    turns = count()
    turn_of, state = once_a_state(lambda _: next(turns)), Class(lesson="chance").state
    assert [turn_of(state), turn_of(state.in_run(None)), turn_of(state)] == [0, 1, 0]


@each_lesson
def test_no_order_of_a_student_does_anything_that_is_the_teachers(slug):
    group = Class(students=2, lesson=slug)
    ada, bo = group.students
    orders = [
        *(("lesson", ""), ("go", 0), ("stage", 0), ("restart", None), ("retry", None)),
        *(("paused", True), ("locked", True), ("ranking", True), ("simulated", 5)),
        *(("rename", bo.id), ("remove", bo.id), ("end", None), ("erase", None)),
        *((kind, None) for kind in ("settings", "pace", "shooter", "reset", "script")),
        *((kind, None) for kind in ("choose", "rest", "again", "rules")),
    ]
    for step in LESSONS[slug].steps:
        group.go(step.slug)
        before = group.teacher
        for kind, value in orders:
            assert group.attempt(ada, kind, value) == "not_here", (step.slug, kind)
        if step.betting:
            assert group.attempt(ada, "throw", 1) == "not_here"
        assert group.teacher == before
