"""Whatever another person can notice at a table is told, in words."""

import ast
from pathlib import Path

import pytest

import crapsgame
from crapsgame.engine.money import dollars
from crapsgame.models import TableEvent
from crapsgame.realtime.table_log import TableLog, Telling
from crapsgame.services.lobby import tables
from crapsgame.services.people import players
from crapsgame.services.table import catch_up, dispatch, event_log, hosting, seating, wording
from crapsgame.services.table import events as e
from crapsgame.services.table.layout import layout
from crapsgame.services.table.stored import CROWD
from crapsgame.services.table.view import Viewpoint
from tests.support.evening import Evening
from tests.support.players import Sitter, configure, fresh, open_table

SEATING = (e.SatDown, e.Left)
# For each thing that an onlooker sees, the events that account for a change in it.
TOLD_BY = {
    "name": (e.TableRenamed,),
    "status": (e.StatusChanged,),
    "locked": (e.Switched,),
    "chat": (e.Switched,),
    "seats": (e.SettingChanged,),
    "betting_seconds": (e.SettingChanged,),
    "shooter_seconds": (e.SettingChanged,),
    "limits": (e.LimitsChanged,),
    "rules": (e.RulesAdopted,),
    "pending": (e.RulesAnnounced, e.RulesKept, e.RulesAdopted),
    "revision": (e.Revision,),
    "notice": (e.Revision,),
    "auto_seconds": (e.PaceSet,),
    "resting": (e.Event,),  # test_rest.py follows it
    "seated": (*SEATING, e.StatusChanged),
    "shooter": (e.GotDice, e.StatusChanged),
    "player.name": (e.Renamed,),
    "player.status": (e.WentAway, e.CameBack, e.SatOut, e.TookTooLong, e.Rejoined),
    "player.muted": (e.Muted,),
    "player.worth": (e.Refilled, e.Granted, e.FreshStart, "throw"),
    "scripted": (e.DiceSet, "throw"),
    "commitment": ("throw",),
    "closed": ("throw", e.Revision),
    "points_made": ("throw", e.Revision),
    "totals_seen": ("throw", e.Revision),
}
# Chips and clocks move in plain sight, and the rest of the layout follows from its settings.
UNSPOKEN = {"crowd", "waiting_for", "betting_ms", "shooter_ms", "house_ms"}
UNSPOKEN |= {"night"}  # test_night_walk.py follows it
UNSPOKEN |= {"player.bets", "player.ready", "player.bankroll"}


def in_sight(evening):
    state, view = evening.copy, evening.viewpoint().table(0)
    drawn = layout(fresh(evening.table))
    seen = {(key, None): value for key, value in view.items() if key != "players"}
    seen |= {(key, None): drawn[key] for key in drawn.keys() & TOLD_BY.keys()}
    seen["shooter", None] = state.shooter and state.shooter.player_id
    for shown in view["players"]:
        who = state.seat_numbered(shown["seat"]).player_id
        seen |= {(f"player.{key}", who): shown[key] for key in shown.keys() - {"seat"}}
        on_felt = sum(bet.price() for bet in state.engine.bets_of(who).values())
        seen["player.worth", who] = shown["bankroll"] + on_felt
    return seen


@pytest.mark.parametrize(("seed", "kind"), [(4, "house"), (5, "private"), (6, "practice")])
def test_every_change_that_others_can_notice_is_told(seed, kind, clock, monkeypatch):
    evening, numbers = Evening(seed, kind, clock, monkeypatch), []
    before = in_sight(evening)
    for number in range(200):
        evening.close() if number == 190 else evening.move()
        after, told = in_sight(evening), evening.events
        threw = any("throw" in change for change in evening.changes)
        for key, who in before.keys() | after.keys():
            if key in UNSPOKEN or before.get((key, who)) == after.get((key, who)):
                continue
            came_or_went = (key, who) not in before or (key, who) not in after
            causes = (*SEATING, e.StatusChanged) if came_or_went else TOLD_BY[key]
            kinds = tuple(cause for cause in causes if cause != "throw")
            about = [each.event for each in told if who is None or each.player_id in (who, None)]
            assert any(isinstance(each, kinds) for each in about) or (
                threw and "throw" in causes
            ), (number, key, who)
        for viewer in (None, *evening.copy.seats):
            assert bool(wording.lines(told, viewer, dollars, 5)) == bool(told)
        before = after
        numbers += [entry.number for entry in told]
    assert numbers == list(range(1, len(numbers) + 1)) and len(numbers) > 25
    assert numbers == list(TableEvent.objects.order_by("number").values_list("number", flat=True))


def test_only_the_live_table_changes_its_row():
    def writes(path):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            stored = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            if stored and ast.unparse(node.value) in ("row", "live.row", "table.row"):
                yield f"{path.name}: {ast.unparse(node)}"

    services = Path(crapsgame.__file__).parent / "services"
    found = {
        line
        for path in services.glob("*/*.py")
        if path.parent.name != "classes"
        for line in writes(path)
    }
    assert {line.partition(":")[0] for line in found} == {"live.py", "stored.py", "catch_up.py"}
    assert [line for line in found if line.startswith("catch_up")] == [
        "catch_up.py: live.row.secret"
    ]


def log(table, viewer=None):
    telling = Telling(event_log.latest(table.id, 0), dollars, 30)
    return [line["text"] for line in telling.to(viewer and viewer.player.id)]


def test_an_idle_shooter_and_the_next_are_told_in_one_line(clock):
    table = open_table()
    dee, eve = Sitter(table, "Dee"), Sitter(table, "Eve")
    clock.wait(21, [dee, eve])
    assert log(table) == [
        "Dee sat down. Dee has the dice.",
        "Eve sat down.",
        "Dee took too long. Eve has the dice.",
    ]
    assert log(table, eve)[-1] == "Dee took too long. You have the dice."
    assert log(table, dee)[-1].startswith("You took too long to throw, and are sitting out")


def test_a_second_fresh_start_is_told_and_so_is_one_saved_with_a_new_limit():
    host = tables.new_guest("Ann")
    table = open_table(kind="private", host=host)
    ann = Sitter(table, player=host)
    ann.do("fresh_start")
    ann.do("fresh_start")
    assert log(table)[1:] == ["A fresh start: everyone has $1,000."] * 2
    with dispatch.locked(table.id) as live:
        hosting.fresh_start(live, "the host")
        live.rename("Friday", "the host")
    assert (
        fresh(table).notice
        == "A fresh start: everyone has $1,000. This table is now called Friday."
    )


def test_the_suspended_are_told_so_and_others_that_they_were_removed():
    table = open_table()
    Sitter(table, "Ann")
    bob = Sitter(table, "Bob")
    players.set_suspended(bob.player, True, "root")
    assert log(table)[-1] == "The house removed Bob."
    assert log(table, bob)[-1] == "You have been suspended from this casino."


def test_an_erased_name_leaves_the_log():
    table = open_table()
    bob = Sitter(table, "Bob")
    tables.join(table, bob.player, "Robert")
    players.erase(bob.player)
    assert log(table) and "ob" not in " ".join(log(table)).replace("Nobody", "")
    assert "Bob" not in str(list(TableEvent.objects.values()))


def test_comings_and_goings_are_merged_and_in_a_crowd_left_out():
    table = open_table(seats=200)
    Sitter(table, "First")
    for number in range(CROWD - 1):
        with dispatch.locked(table.id) as live:
            seating.sit(live, tables.new_guest("x").id, f"P{number}")
    assert log(table)[1:] == [f"P0, P1 and {CROWD - 3} others sat down."]
    late = Sitter(table, "Late")
    configure(table, seats=300)
    assert log(table)[2:] == ["Seats: 300."]
    assert log(table, late)[2:] == ["You sat down.", "Seats: 300."]


def test_why_a_seat_was_lost_is_a_line_of_its_own_for_whoever_lost_it():
    table = open_table()
    ann, _ = Sitter(table, "Ann"), Sitter(table, "Bob")
    players.unseat(ann.player, "root")
    assert log(table)[-1] == "The house removed Ann. Bob has the dice."
    assert log(table, ann)[-2:] == ["The house removed you.", "Bob has the dice."]


def test_only_the_suspended_are_told_that_they_cannot_practise():
    view = Viewpoint(catch_up.read_table(open_table().id).state)
    assert view.why_not(None) == {}
    assert view.why_not(None, suspended=True).keys() == {"sit", "practise"}


def test_dice_that_nobody_can_take_are_not_said_to_have_been_passed():
    table = open_table()
    ann = Sitter(table, "Ann")
    ann.do("pass_dice")
    assert log(table, ann)[-1] == "Nobody else can take the dice. You keep them."
    bob = Sitter(table, "Bob")
    bob.bet("field", 100_000)
    ann.do("pass_dice")
    assert ann.has_dice, "Bob can't afford a line bet"
    assert log(table)[-1] == "Nobody else can take the dice. Ann keeps them."


def test_a_host_is_not_said_to_close_a_table_that_the_house_closes():
    host = tables.new_guest("Ann")
    table = open_table(kind="private", host=host)
    Sitter(table, "Bob")
    players.erase(host)
    assert log(table)[-1] == "The house is closing the table. The table has closed."


def test_in_a_crowd_the_log_keeps_how_a_seat_was_lost_for_its_loser_alone(monkeypatch):
    monkeypatch.setattr("crapsgame.services.table.stored.CROWD", 1)
    table = open_table()
    ann, bob = Sitter(table, "Ann"), Sitter(table, "Bob")
    with dispatch.locked(table.id) as live:
        seating.leave(live, live.seats[ann.player.id], "timed_out")
    whole = TableLog(dollars, event_log.latest(table.id), 0).whole()
    last = [line for line in whole.to(ann.player.id) if line["mine"]][-1]
    assert last["unseats"] and last["text"] == "You were away too long, and lost your seat."
    assert not any("away" in line["text"] or line["unseats"] for line in whole.to(bob.player.id))
