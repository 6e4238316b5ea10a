"""The two lessons that have a live table, and the scripted hand."""

import json
from decimal import Decimal

import pytest
from django.db import transaction

from crapsgame.classroom import actions, room
from crapsgame.classroom.lessons import scenes
from crapsgame.engine import PRESETS
from crapsgame.engine.money import points
from crapsgame.models import Bankroll, OpenBet, Seat, Throw
from crapsgame.services.books.proofs import replace_commitments
from crapsgame.services.classes import class_table, roster, state
from crapsgame.services.table import seating
from crapsgame.services.table.layout import layout
from tests.support.classes import Class
from tests.support.frames import blocks_in, stat
from tests.support.players import Sitter, assert_books_balance

pytestmark = pytest.mark.django_db


def at_table(students=2, lesson="one-table", step="line", **options):
    group = Class(students, lesson, **options)
    group.go(step)
    return group, *(Sitter(group.state.table, player=each.player) for each in group.students)


def throw(group, *dice):
    with state.locked(group.row.id) as live:
        class_table.script(live, [list(each) for each in dice])
    for _ in dice:
        group.direct("throw", group.state.table.roll)


def test_the_projector_shows_the_classs_chips_and_its_result_against_the_expected():
    group, ada, bo = at_table()
    ada.bet("pass", 49_500)
    bo.bet("field", 3600)
    chips = blocks_in(group.projector, "meters")[0]["rows"]
    assert [(row["label"], row["text"]) for row in chips] == [
        ("Pass Line", "495 pts"),
        ("Field", "36 pts"),
    ]
    throw(group, (3, 4))
    group.go("result")
    assert (
        group.projector["slide"]["caption"] == "Result +459 pts = expected −8 pts and luck +467 pts"
    )
    assert [each["values"] for each in blocks_in(group.projector, "lines")[0]["series"]] == [
        [0, -8],
        [0, 459],
    ]
    assert stat(group.phone(group.students[1]), "Your result") == "−36 pts"
    group.go("costs")
    assert blocks_in(group.projector, "table")[0]["rows"] == [
        ["Pass line", "495 pts", "1.41%", "−7 pts", "+495 pts"],
        ["Field", "36 pts", "2.78%", "−1 pt", "−36 pts"],
    ]
    assert sorted(Decimal(row["Result"]) for row in group.csv("one-table")) == [-36, 495]


def test_after_a_restore_a_students_result_is_that_of_the_new_dice():
    group, ada = at_table(students=1)
    ada.bet("field", 1000)
    for dice, result in (((1, 3), "+10 pts"), ((3, 3), "−10 pts")):
        with transaction.atomic():
            replace_commitments()
            throw(group, dice)
            group.go("result")
            assert stat(group.phone(group.students[0]), "Your result") == result
            transaction.set_rollback(True)


def test_a_class_is_seated_in_parts_and_all_of_it_before_the_teacher_is_answered(monkeypatch):
    parts, sit = [], seating.sit_together
    monkeypatch.setattr(class_table, "SEATED_AT_ONCE", 2)
    monkeypatch.setattr(
        seating, "sit_together", lambda *all_: parts.append(len(all_[1])) or sit(*all_)
    )
    group, *_ = at_table(5)
    assert parts == [2, 2, 1]
    seats = Seat.objects.filter(table=group.state.table).order_by("number")
    assert [(seat.number, seat.name) for seat in seats] == [
        (number, each.name) for number, each in enumerate(group.students, 1)
    ]
    assert_books_balance()


def test_a_latecomer_has_a_seat_and_the_layout_by_their_first_frame():
    group, *_ = at_table()
    late = roster.join(group.row.id)
    viewer = room.ClassViewer("student", late.id)
    frame = room.read(group.row.id, {viewer}, has_newcomers=True).frames[viewer]
    assert Seat.objects.filter(table=group.state.table, player=late.player).exists()
    given = json.loads(frame["blocks"][0]["layout"])
    assert given == json.loads(json.dumps(layout(group.state.table)))


def test_a_class_goes_on_when_an_admin_has_left_its_table_too_few_seats():
    group, *_ = at_table()
    with state.locked(group.row.id) as live:
        class_table.configure(live, lambda settings: settings.changed({"seats": 3}))
    viewers = {room.ClassViewer("student", roster.join(group.row.id).id) for _ in range(2)}
    reading = room.read(group.row.id, viewers, has_newcomers=True)
    assert reading.frames.keys() == viewers and not reading.has_chores
    assert Seat.objects.filter(table=group.state.table).count() == 3
    throw(group, (3, 3))
    assert group.state.table.point == 6


def test_by_default_a_class_has_points_no_chat_and_no_ranking():
    group, ada, _ = at_table()
    assert group.state.table.in_points and ada.attempt("chat", text="Hi") == "chat_off"
    group.go("result")
    assert group.students[0].name not in str(group.projector)
    group.direct("ranking", True)
    assert group.students[0].name in str(group.projector)
    assert stat(at_table(0, in_points=False)[0].projector, "The class so far") == "$0"


def test_bets_are_taken_only_at_a_betting_step_that_is_not_paused():
    group, ada, _ = at_table()
    for stop in (("paused", True), ("go", 3), ("lesson", "chance")):
        group.direct(*stop)
        assert ada.attempt("bet", spot="pass", cents=500) == "paused"
        group.direct("lesson", "one-table")
        group.go("line")
        ada.bet("pass", 500)


def test_the_teacher_sets_the_preset_and_limits_as_people_type_them():
    group, ada, _ = at_table()
    typed = {"preset": "casino", "minimum": " 10 pts", "maximum": "2,000"}
    group.direct("settings", fields=typed)
    assert ada.attempt("bet", spot="pass", cents=500) == "below_minimum"
    ada.bet("hard_8", 100)
    for wrong in ({"maximum": "5"}, {"minimum": "ten"}, {"minimum": "0"}):
        assert group.attempt(None, "settings", fields=typed | wrong) == "bad_setting"
    assert group.state.table.settings.limits.maximum == 200_000


def test_a_double_click_throws_once():
    group, *_ = at_table()
    assert [group.attempt(None, "throw", 1) for _ in range(2)] == ["", "moved_on"]
    assert Throw.objects.count() == 1


def test_the_dice_go_to_a_student_and_come_back_at_the_seven_out():
    group, ada, bo = at_table()
    group.direct("pace", fields={"pace": "10"})
    assert group.state.table.auto_seconds == 10
    group.direct("shooter", fields={"shooter": str(group.students[1].id)})
    assert group.state.table.auto_seconds == 0
    assert ada.attempt("throw", seed="x") == "not_shooter"
    bo.throw(2, 2)
    bo.throw(3, 4)
    assert group.state.table.shooter is None


def test_a_student_has_no_hosts_power_at_the_table():
    _, ada, _ = at_table()
    assert ada.attempt("set_dice", dice=[[3, 4]]) == ada.attempt("pause", on=True) == "not_host"


def chips_at(table):
    held = Bankroll.objects.filter(scope=table.scope_id).order_by("player")
    bets = OpenBet.objects.filter(table=table)
    return list(held.values_list("cents", flat=True)), list(bets.values_list("spot", "stake_cents"))


def test_reaching_or_resetting_one_lessons_table_leaves_the_others_chips_alone():
    group, ada, _ = at_table()
    first = group.state.table
    ada.bet("pass", 5000)
    throw(group, (2, 2))
    group.direct("lesson", "allowed")
    group.go("script")
    second = group.state.table
    Sitter(second, player=group.students[1].player).bet("field", 700)
    throw(group, (2, 2))
    assert chips_at(second) != ([100_000, 100_000], [])
    group.direct("reset")
    assert chips_at(second) == ([100_000, 100_000], [])
    assert chips_at(first) == ([95_000, 100_000], [("pass", 5000)])
    assert_books_balance()


def test_a_removed_students_bets_count_on_the_projector_and_in_the_spreadsheet():
    group, ada, bo = at_table()
    ada.bet("field", 2000)
    bo.bet("field", 500)
    throw(group, (3, 4))
    group.direct("remove", group.students[0].id)
    assert stat(group.projector, "The class so far") == "−25 pts"
    rows = {row["Removed"]: Decimal(row["Result"]) for row in group.csv("one-table")}
    assert rows == {"yes": -20, "no": -5}


@pytest.mark.parametrize(
    "typed",
    [
        {"minimum": "1,001", "maximum": "5,000"},
        {"maximum": "1"},
        {"minimum": "-5"},
        {"minimum": "ten"},
        {"minimum": ""},
        {"minimum": "0"},
        {"maximum": "9" * 15},
        {"minimum": "1.234"},
    ],
)
def test_a_limit_that_cannot_be_used_is_refused_in_points(typed):
    group, *_ = at_table()
    refusal = group.send(None, group.order("settings", fields=typed))
    assert refusal.code == "bad_setting" and "$" not in refusal.message


def test_a_change_of_rules_reaches_the_table_and_leaves_given_answers_as_they_were_marked():
    group, *_ = at_table(2, "allowed", "script")
    group.go("new-point")
    group.act(group.students[0], "vote", "yes")
    group.go("words")
    group.direct("rules", fields={"preset": "textbook"})
    assert sorted(row["Right answers"] for row in group.csv("allowed")) == ["0", "1"]
    group.go("new-point", 1)
    assert "Yes. 1 of 1 said so." in group.projector["slide"]["caption"]
    assert "casino rules" in str(group.projector["slide"])
    group.go("script")
    assert group.state.table.settings.rules == PRESETS["textbook"]


def test_a_question_is_never_put_in_the_present_beside_what_holds_after_the_throw():
    group = Class(1, "allowed")
    group.go("come-out", 2)
    for shown in (group.projector["slide"], group.phone(group.students[0])["blocks"]):
        assert "now?" not in str(shown) and "Allowed next?" in str(shown)
        assert "Before the throw, could you make a Come Line bet?" in str(shown)


def test_a_latecomer_is_seated_and_simulated_students_bet_only_while_watched():
    group, *_ = at_table(0)
    late = group.join()
    assert actions.has_chores(group.state, watched=False)
    actions.do_chores(group.row.id)
    assert Seat.objects.get().player == late.player
    group.direct("simulated", 4)
    assert not actions.has_chores(group.state, watched=False)
    assert actions.has_chores(group.state, watched=True)
    actions.do_chores(group.row.id)
    assert OpenBet.objects.count() == 4 and not actions.has_chores(group.state, watched=True)


@pytest.mark.parametrize(("preset", "place_on_come_out"), [("casino", "yes"), ("textbook", "no")])
def test_the_engine_answers_the_scripted_hands_questions(preset, place_on_come_out):
    answers = [played.answer for played in scenes.play(preset, points).values()]
    assert answers == ["no", "moved", "no", "stays", "no", "returned", place_on_come_out, "won"]


def test_come_odds_are_off_on_the_come_out_and_come_back_on_a_seven():
    group = Class(students=1, lesson="allowed")
    (ada,) = group.students
    group.go("come-odds")
    group.act(ada, "vote", "lost")
    assert "came back" not in str([group.phone(ada), group.projector])
    group.direct("stage", 1)
    working = blocks_in(group.projector, "card")[0]["lines"]
    assert {line["text"] for line in working if line["note"] == "off"} == {"Come Odds 9", "Place 8"}
    group.direct("stage", 2)
    for screen in (group.projector, group.phone(ada)):
        assert "Come Odds 9 were off, and came back: 20 pts" in str(screen)
        assert "Scripted dice" in str(screen)
    assert group.attempt(ada, "vote", "returned") == "too_late"


def test_scripted_throws_are_flagged_but_only_the_teacher_sees_what_they_are():
    group, *_ = at_table(1, "allowed", "script")
    group.direct("script", dice=[[6, 5], [1, 1]])
    assert "Scripted dice: 2" in str(group.projector)
    assert "6-5, 1-1" in str(group.teacher) and "6-5" not in str(group.projector)
    group.direct("throw", 1)
    assert Throw.objects.values_list("die_1", "die_2", "source").get() == (6, 5, "scripted")
