import pytest

from crapsgame.models import Classroom, Student
from crapsgame.services.classes import lifetime, roster
from tests.support.staff import PLAYERS

CLASSES = "/admin/crapsgame/classroom/"


@pytest.fixture
def student():
    joined = roster.join(lifetime.start(own_names=True).id, "Sylvia", roster.new_ticket())
    return Student.objects.get(id=joined.id)


@pytest.mark.parametrize(("order", "status"), [("end", "Ended"), ("erase", "Erased")])
def test_an_admin_sees_a_class_and_ends_it(admin, student, order, status):
    row = student.classroom
    assert f"{row.code} 1 Between lessons" in admin.read(CLASSES)
    admin.post(f"{CLASSES}{row.id}/end/", do=order)
    assert Classroom.objects.get().ended and f"{row.code} 1 {status}" in admin.read(CLASSES)
    assert (Student.objects.get().name == "Sylvia") == (order == "end")
    assert row.code in admin.read("/admin/")


@pytest.mark.parametrize("measure", ["remove", "suspend"])
def test_a_student_who_is_sent_away_leaves_the_class_too(boss, student, measure):
    assert "Sylvia Student" in boss.read(PLAYERS)
    boss.moderate(student.player, measure)
    assert Student.objects.get().removed


def test_an_erased_student_loses_their_name_in_the_class_too(admin, student):
    admin.post(f"{PLAYERS}{student.player_id}/erase/")
    student = Student.objects.get()
    assert student.removed and "Sylvia" not in student.name + student.player.name
