"""A class that lasts: personal codes, student IDs, the term's spreadsheet and a year's keeping."""

import time

import pytest
from django.db.models import F
from django.test import Client

from crapsgame.models import Classroom, LessonRun, Student
from crapsgame.services.classes import access, lifetime
from crapsgame.services.store.errors import Refusal
from tests.support.class_client import ClassScreen
from tests.support.classes import Class
from tests.support.frames import stat

DAY = 24 * 60 * 60


def carry_on(group, typed, browser=None):
    browser = browser or Client()
    response = browser.post(f"/c/{group.row.code}/code/", {"personal_code": typed})
    return response, access.student_in(browser.session, group.row)


def test_a_personal_code_carries_a_student_to_another_device_however_it_is_typed(db):
    group = Class(2, "one-table")
    ada, bo = group.students
    code = stat(group.phone(ada), "Your personal code")
    assert code == group.teacher["roster"][0]["code"]
    assert code not in str([group.phone(bo), group.projector])
    group.direct("locked", True)
    for typed in (code, f" {code.lower().replace('-', ' ')} ", code.replace("-", "")):
        browser = Client()
        response, student = carry_on(group, typed, browser)
        assert (response.url, student) == (f"/c/{group.row.code}/", ada)
    assert browser.get(f"/t/{group.state.table.code}/layout/").status_code == 200
    assert carry_on(group, bo.personal_code, browser)[1] == bo


def test_a_wrong_code_names_nobody(db):
    group, other = Class(1), Class(1)
    group.direct("simulated", 1)
    for typed in ("", "-", "<b>", "é" * 500, other.students[0].personal_code, group.row.code):
        response, student = carry_on(group, typed)
        assert response.status_code == 400 and student is None and "<b>" not in response.text
    assert "That is the class" in response.text


def test_guessing_codes_is_slowed_down(db):
    group, browser = Class(1), Client()
    carry_on(group, group.students[0].personal_code, browser)
    assert 429 in {carry_on(group, "AAAA-AAAA", browser)[0].status_code for _ in range(45)}


def test_a_student_id_is_asked_for_on_joining_and_of_those_who_joined_before(db):
    group = Class(1)
    (early,) = group.students
    assert not group.phone(early)["ask_id"] and group.join(school_id="x").school_id == ""
    group.direct("ask_id", True)
    ada = group.join(school_id="  S 0042 ")
    for typed, code in (("", "malformed"), ("s0042", "id_taken"), ("9" * 33, "malformed")):
        with pytest.raises(Refusal) as refused:
            group.join(school_id=typed)
        assert refused.value.code == code
    assert group.phone(early)["ask_id"] and not group.phone(ada)["ask_id"]
    group.act(early, "identify", fields={"school_id": "=7"})
    assert group.attempt(early, "identify", fields={"school_id": "8"}) == "too_late"
    group.direct("set_id", ada.id, fields={"school_id": "S43"})
    group.direct("lesson", "chance")
    assert "S43" not in str([group.projector, group.phone(early)])
    for name in ("term", "chance"):
        assert {row["Student ID"] for row in group.csv(name)} == {"'=7", "S43", ""}


def test_erasing_removes_student_ids_and_personal_codes(db):
    group = Class(lesson="chance", ask_id=True)
    ada = group.join(school_id="S42")
    group.direct("erase")
    assert Student.objects.values_list("school_id", "personal_code").get() == ("", "")
    assert "Student ID" not in group.csv("term")[0]
    assert carry_on(group, ada.personal_code)[1] is None


def test_one_spreadsheet_has_each_students_completion_and_right_answers_for_every_run(db):
    group = Class(2, "allowed")
    ada, bo = group.students
    for slug, answers in (("come-out", ("no", "yes")), ("travel", ("moved",))):
        group.go(slug)
        for student, answer in zip(group.students, answers, strict=False):
            group.act(student, "vote", answer)
    group.direct("restart")
    group.direct("lesson", "chance")
    group.go("predict")
    group.act(bo, "predict", 40)
    group.direct("remove", bo.id)
    rows = {row.pop("Student"): row for row in group.csv("term")}
    assert list(rows[ada.name])[2::3] == [
        "What is the chance of winning?: completed (%)",
        "Allowed and working: completed (%)",
        "Allowed and working (earlier run 1): completed (%)",
    ]
    assert " ".join(rows[ada.name].values()) == "no no 0 0 0 0 0 8 25 2 8"
    assert " ".join(rows[bo.name].values()) == "no yes 50 0 0 0 0 8 12 0 8"


def test_a_teacher_can_keep_a_class_for_up_to_a_year_even_after_ending_it(db):
    def days_pass(days):
        Classroom.objects.update(active_at=F("active_at") - days * DAY)

    group = Class(1, "chance")
    group.direct("end")
    assert group.attempt(None, "keep", fields={"days": "366"}) == "malformed"
    group.direct("keep", fields={"days": "365"})
    days_pass(364)
    assert lifetime.expire(time.time()) == 0
    days_pass(2)
    assert lifetime.expire(time.time()) == 1


def test_a_class_outlasts_the_homework_that_it_has_set(db):
    def days_pass(days):
        Classroom.objects.update(active_at=F("active_at") - days * DAY)
        LessonRun.objects.update(closes_at=F("closes_at") - days * DAY)

    group = Class(1)
    group.assign("chance", int(group.state.now) + 42 * DAY)
    days_pass(71)
    assert lifetime.expire(time.time()) == 0
    days_pass(2)
    assert lifetime.expire(time.time()) == 1


@pytest.mark.slow
async def test_erased_names_leave_the_databases_files_at_once(own_server):
    def found():
        files = own_server.home.glob("casino.sqlite3*")
        return {each.name for each in files if b"Zebedee" in each.read_bytes()}

    async with await ClassScreen.start(own_server.url) as teacher:
        for _ in range(12):
            await (await ClassScreen.student(own_server.url, teacher.code)).close()
        await teacher.do("lesson", value="one-table")
        await teacher.do("ask_id", value=True)
        for line in teacher.frame["roster"]:
            await teacher.do("rename", value=line["id"], fields={"name": f"Zebedee {line['id']}"})
            typed = {"school_id": f"Zebedee-{line['id']}"}
            await teacher.do("set_id", value=line["id"], fields=typed)
        assert found()
        await teacher.do("erase")
        assert not found()
