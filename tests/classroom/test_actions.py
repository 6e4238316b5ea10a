"""Leading a class, whatever the lesson."""

import json
import time

import pytest
from django.db import connection
from django.db.models import F

from crapsgame.models import Classroom, Player, Seat, Student, Table
from crapsgame.services.classes import lifetime, roster
from crapsgame.services.lobby import tables
from crapsgame.services.store.errors import Refusal
from tests.support.classes import Class
from tests.support.frames import blocks_in
from tests.support.players import Sitter, assert_books_balance, open_table

pytestmark = pytest.mark.django_db
DAY = 24 * 60 * 60


def test_back_undoes_each_press_of_next():
    group, seen = Class(lesson="chance"), []
    for _ in range(12):
        seen.append(group.projector["slide"])
        group.direct(*group.projector["next"]["order"].values())
    while back := group.projector["back"]:
        group.direct(*back["order"].values())
        assert group.projector["slide"] == seen.pop()
    assert not seen


def test_a_teachers_order_sent_twice_is_carried_out_once():
    group = Class(students=1, lesson="chance")
    pause = group.order("paused", True)
    group.send(None, pause)
    group.direct("paused", False)
    assert group.send(None, pause) is None
    assert not group.projector["paused"]


def test_an_order_meant_for_an_earlier_step_is_refused():
    group = Class(students=1, lesson="chance")
    group.go("predict")
    late = group.order("predict", 40)
    group.go("play")
    assert group.send(group.students[0], late).code == "moved_on"


def test_a_pause_stops_the_students_until_the_class_resumes():
    group = Class(students=1, lesson="chance")
    (ada,) = group.students
    group.go("play")
    group.direct("paused", True)
    assert group.phone(ada)["paused"] and group.attempt(ada, "throw", 0) == "paused"
    group.direct("paused", False)
    assert group.attempt(ada, "throw", 0) == ""


def test_a_lesson_is_kept_as_it_was_left_and_starting_again_keeps_the_earlier_run():
    group = Class(students=1, lesson="chance")
    group.go("predict")
    group.act(group.students[0], "predict", 40)
    group.direct("lesson", "fair-dice")
    group.direct("lesson", "chance")
    assert group.teacher["roster"][0]["done"]
    group.direct("restart")
    assert group.projector["step"] == 0 and group.csv("chance")[0]["Prediction (%)"] == ""
    assert group.csv("chance", run=1)[0]["Prediction (%)"] == "40"
    assert "What is the chance of winning? (earlier run 1)" in dict(group.teacher["files"])


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("go", 99),
        ("go", True),
        ("stage", -1),
        ("lesson", "poker"),
        ("paused", 1),
        ("simulated", 301),
    ],
)
def test_a_value_out_of_range_is_refused_and_changes_nothing(kind, value):
    group = Class(lesson="chance")
    before = group.teacher
    assert group.attempt(None, kind, value) == "malformed"
    assert group.teacher == before


def test_the_teacher_sees_who_is_there(clock):
    group = Class(students=2)
    clock.wait(20)
    roster.note_present([group.students[1].id])
    assert [each["here"] for each in group.teacher["roster"]] == [False, True]


def test_names_are_generated_and_distinct_unless_the_teacher_allows_typed_ones():
    group = Class(students=120)
    assert len({each.name for each in group.students}) == 120
    assert group.join("Ada").name != "Ada"
    group.direct("own_names", True)
    assert group.join("  Ada  L ").name == "Ada L"
    for typed, code in (
        ("ada l", "name_taken"),
        ("Simulated 1", "name_taken"),
        ("x" * 25, "malformed"),
    ):
        with pytest.raises(Refusal) as refused:
            group.join(typed)
        assert refused.value.code == code


def test_a_locked_class_admits_nobody_new():
    group = Class()
    group.direct("locked", True)
    with pytest.raises(Refusal, match="locked"):
        group.join()


def test_a_new_name_reaches_the_phone_and_the_table():
    group = Class(students=1, lesson="one-table")
    (ada,) = group.students
    group.direct("rename", ada.id, fields={"name": "Ada"})
    assert group.phone(ada)["name"] == Seat.objects.get(player=ada.player).name == "Ada"


def test_a_removed_student_is_shut_out_until_let_back_in_and_their_answers_stay():
    group = Class(students=3, lesson="one-table")
    ada, idle, _ = group.students
    group.act(ada, "vote", "ahead")
    for student in (ada, idle):
        group.direct("remove", student.id)
    assert group.attempt(ada, "vote", "even") == "removed"
    assert group.phone(ada)["title"] == "You are not in this class"
    rows = {(row["Forecast"], row["Removed"]) for row in group.csv("one-table")}
    assert rows == {("Ahead", "yes"), ("", "no")} and Seat.objects.count() == 1
    assert blocks_in(group.projector, "progress")[0]["label"] == "1 of 2 have voted"
    group.direct("restore", ada.id)
    assert group.attempt(ada, "vote", "even") == "" and Seat.objects.count() == 2


def test_a_teacher_cannot_touch_a_student_of_another_class():
    ours, theirs = Class(), Class(students=1)
    for kind in ("rename", "remove"):
        assert ours.attempt(None, kind, theirs.students[0].id) == "no_such_student"


def test_removing_the_simulated_students_asks_first_and_keeps_their_results_labelled():
    group = Class(students=1, lesson="chance")
    group.direct("simulated", 5)
    group.go("play")
    group.go("pool")
    before = [row["Rounds in order"] for row in group.csv("chance")]
    assert group.projector["simulate"]["confirm"]
    group.direct("simulated", 0)
    assert [row["Rounds in order"] for row in group.csv("chance")] == before
    assert (group.projector["simulated"], group.projector["simulated_play"]) == (0, True)
    group.direct("restart")
    assert len(group.csv("chance")) == 1 and not group.projector["simulated_play"]
    group.direct("simulated", 6)
    assert Student.objects.filter(removed=False).count() == Student.objects.count() == 7


def test_erasing_leaves_no_name_anywhere_and_the_books_balanced():
    group = Class(own_names=True, lesson="systems")
    zed = group.join("Zebedee")
    group.go("pick")
    group.act(zed, "build", 'format = 1\ntitle = "By Zebedee"\n[[bet]]\nspots = ["field"]')
    group.go("sessions")
    group.direct("chat", True)
    group.direct("lesson", "one-table")
    group.go("line")
    sitter = Sitter(group.state.table, player=zed.player)
    sitter.bet("pass", 1000)
    sitter.do("chat", text="Zebedee was here")
    group.direct("shooter", fields={"shooter": str(zed.id)})
    sitter.throw(2, 2)

    group.direct("erase")

    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            assert "zebedee" not in str(cursor.fetchall()).lower(), table
    (row,) = group.csv("systems")
    assert (row["Student"], row["System"]) == ("Student 1", "Own") and row["Race result"]
    assert "Student 1" not in json.dumps(group.phone(zed))
    assert group.state.row.erased and Table.objects.get().status == "closed"
    assert_books_balance()


def test_an_ended_class_keeps_its_results_and_takes_no_more_orders():
    group = Class(students=1, lesson="chance")
    group.direct("end")
    assert group.attempt(None, "lesson", "chance") == "closed"
    assert group.csv("chance")[0]["Student"] == group.students[0].name
    with pytest.raises(Refusal, match="ended"):
        group.join()


def test_a_class_expires_a_month_after_its_last_use():
    def days_pass(days):
        Classroom.objects.update(active_at=F("active_at") - days * DAY)

    old, used = Class(students=2, lesson="one-table"), Class(students=1)
    days_pass(29)
    used.direct("locked", True)
    assert lifetime.expire(time.time()) == 0
    days_pass(2)
    assert lifetime.expire(time.time()) == 1
    assert list(Classroom.objects.all()) == [used.row]
    assert all(Player.objects.get(id=each.player_id).erased for each in old.students)
    assert_books_balance()


def test_a_class_and_a_table_never_share_a_code(monkeypatch):
    codes = iter(["AAAAAA", "AAAAAA", "CCCCCC", "CCCCCC", "FFFFFF"])
    monkeypatch.setattr(tables, "new_code", lambda: next(codes))
    assert [open_table().code, Class().row.code, open_table().code] == [
        "AAAAAA",
        "CCCCCC",
        "FFFFFF",
    ]
