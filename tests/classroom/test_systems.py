import pytest

from crapsgame.classroom import simulations
from crapsgame.classroom.lessons import entrants, step_of
from tests.support.classes import Class
from tests.support.frames import blocks_in, stat

pytestmark = pytest.mark.django_db
PASS_AGAIN = 'format = 1\ntitle = "Rude words"\n[[bet]]\nspots = ["pass"]'


def picked(*picks):
    group = Class(len(picks), "systems")
    group.go("pick")
    for student, pick in zip(group.students, picks, strict=True):
        group.act(student, "build" if "=" in pick else "pick", pick)
    return group


def test_everyone_races_on_the_same_dice():
    group = picked("pass", PASS_AGAIN, "field")
    group.go("race", 4)
    paths = [each["values"] for each in blocks_in(group.projector, "lines")[0]["series"]]
    assert len(paths) == 4 and len({tuple(path) for path in paths}) == 3
    ada, bo, _ = group.students
    assert stat(group.phone(ada), "Pass line") == stat(group.phone(bo), "Your own system")


def test_the_projector_is_sent_no_throw_that_has_not_been_raced_and_nothing_a_student_typed():
    group = picked(PASS_AGAIN)
    group.go("race", 2)
    assert {len(each["values"]) for each in blocks_in(group.projector, "lines")[0]["series"]} == {
        51
    }
    assert f"{group.students[0].name}’s own" in str(group.projector)
    assert "Rude" not in str(group.projector)


def test_ten_thousand_sessions_show_that_ending_ahead_is_not_winning():
    group = picked("martingale")
    group.go("why")
    (row,) = group.csv("systems")
    assert float(row["Ends ahead (%)"]) > 50 and float(row["Expected"]) < 0
    assert "Systems that expect to gain: 0 of 2." in group.projector["slide"]["caption"]
    assert "Over 10,000 sessions" in str(group.phone(group.students[0]))


def test_a_strategy_that_cannot_be_read_is_refused_with_its_line():
    group = picked("pass")
    refusal = group.send(
        group.students[0], group.order("build", PASS_AGAIN.replace("pass", "psas"))
    )
    assert refusal.code == "bad_strategy" and refusal.message.startswith("Line 4")
    assert group.csv("systems")[0]["System"] == "Pass line"


def test_a_pick_stands_once_the_race_has_begun_and_a_late_one_changes_nobody_elses_result():
    group = picked("field")
    (ada,), late = group.students, group.join()
    group.go("race", 4)
    group.go("why")
    before = {row["Student"]: row for row in group.csv("systems")}
    assert before[late.name]["System"] == "Pass line (no pick)" and before[late.name]["Race result"]
    assert "You haven't picked" in str(group.phone(late))
    group.go("pick")
    assert group.attempt(ada, "pick", "martingale") == "too_late"
    group.act(late, "build", PASS_AGAIN)
    group.go("why")
    after = {row["Student"]: row for row in group.csv("systems")}
    assert after[ada.name] == before[ada.name]
    # Their own system is the pass line again, so on the same dice it gives the same figures.
    assert after[late.name] == before[late.name] | {"System": "Own"}


def test_a_job_for_dice_that_have_been_replaced_is_dropped():
    group = picked("pass")
    group.direct("go", 2)
    stale = step_of(group.state).job(group.state)
    group.direct("restart")
    group.direct("go", 2)
    simulations.finish(group.row.id, stale, stale.function(*stale.arguments))
    assert blocks_in(group.projector, "progress")


def test_racing_again_asks_first_uses_new_dice_and_keeps_the_earlier_race():
    group = picked("field")
    group.go("race", 4)
    first, result = blocks_in(group.projector, "lines"), group.csv("systems")[0]["Race result"]
    assert group.projector["shortcuts"][0]["confirm"]
    group.direct("again")
    group.go("race", 4)
    assert blocks_in(group.projector, "lines") != first
    assert group.csv("systems")[0]["Earlier race 1"] == result


def test_a_jump_past_the_race_settles_picks_and_votes_too(db, few_sessions):
    group = Class(1, "systems")
    [ada] = group.students
    group.act(ada, "vote", "yes")
    group.go("pick")
    group.act(ada, "pick", "martingale")
    group.go("why")
    group.go("pick")
    assert group.attempt(ada, "pick", "pass") == "too_late"
    group.go("belief")
    assert group.attempt(ada, "vote", "no") == "too_late"


def test_many_own_systems_share_their_sessions_and_the_bar_only_rises(monkeypatch):
    monkeypatch.setattr(entrants, "OWN_SESSIONS_IN_ALL", 6_500)
    monkeypatch.setattr(entrants, "SESSIONS_AT_ONCE", 10_000)
    monkeypatch.setattr(entrants, "PLAYED_AT_ONCE", 2)
    group = picked("pass", *(f"{PASS_AGAIN}\nunits = {units}" for units in (1, 2, 3)))
    group.go("race", 4)
    group.direct("go", 3)
    bars = []
    while job := step_of(group.state).job(group.state):
        bars += blocks_in(group.projector, "progress")
        simulations.finish(group.row.id, job, job.function(*job.arguments))
    assert [(bar["done"], bar["total"]) for bar in bars] == [(0, 5), (1, 5), (3, 5), (4, 5)]
    assert bars[2]["label"] == "Playing 2,000 sessions or more of each system: 3 of 5 done"
    assert "Over 10,000 sessions" in str(group.phone(group.students[0]))
    assert "Over 2,000 sessions" in str(group.phone(group.students[1]))
    ahead = [float(row["Ends ahead (%)"]) for row in group.csv("systems")]
    assert max(ahead) - min(ahead) < 5
