import pytest

from crapsgame.lab.strategies import built_in
from tests.support.players import Sitter, fresh, open_table
from tests.support.staff import TABLES, errors_of
from tests.support.visitors import words


@pytest.fixture
def table():
    return open_table(seats=2)


def seat_bot(staff, table, **fields):
    return staff.post(f"{TABLES}{table.id}/bots/", **{"strategy": "pass"} | fields)


def unseat(staff, table, player_id):
    return staff.post(f"{TABLES}{table.id}/seats/remove/", player=player_id)


def test_a_built_in_bot_is_seated_and_removed(admin, table):
    assert "Iron cross has taken seat 1" in words(seat_bot(admin, table, strategy="iron-cross"))
    seat = table.taken_seats.get()
    assert seat.strategy == built_in("iron-cross").source and seat.player.is_bot
    assert "Iron cross has been removed" in words(unseat(admin, table, seat.player_id))
    assert not table.taken_seats.exists()
    record = admin.read(f"/admin/crapsgame/tablechange/?table={table.id}")
    assert "ada Bot seated Iron cross" in record and "ada Player removed Iron cross" in record


def test_a_pasted_strategy_is_used_instead_of_the_built_in(admin, table):
    source = built_in("field").source
    seat_bot(admin, table, source=source.replace("\n", "\r\n"))
    assert table.taken_seats.get().strategy == source


def test_a_bad_strategy_is_named_by_its_line_and_kept_in_the_box(admin, table):
    response = seat_bot(admin, table, source='title = "Mine"\nbets = [oops')
    assert errors_of(response)["source"].startswith("Line 2")
    assert "bets = [oops" in response.text and not table.taken_seats.exists()


def test_a_full_table_takes_no_bot(admin, table):
    Sitter(table, "Ann"), Sitter(table, "Bob")
    assert "no free seat" in words(seat_bot(admin, table))


def test_a_pit_boss_removes_a_person_whose_bets_come_down_but_not_a_bot(admin, boss, table):
    ann = Sitter(table, "Ann")
    ann.bet("field", 1000)
    seat_bot(admin, table)
    assert "Ann Shooter $990 $10" in boss.read(f"{TABLES}{table.id}/seats/")
    unseat(boss, table, ann.player.id)
    assert (ann.bankroll, ann.bets) == (100_000, {})
    assert "has left already" in words(unseat(boss, table, ann.player.id))
    assert unseat(boss, table, table.taken_seats.get().player_id).status_code == 403


def test_a_pit_boss_switches_chat_but_cannot_pause(boss, table):
    boss.switch(table, "chat_off")
    assert Sitter(table, "Ann").attempt("chat", text="hi") == "chat_off"
    assert boss.switch(table, "pause").status_code == 403
    boss.post(TABLES, action="pause_selected", _selected_action=table.id)
    assert fresh(table).status == "open"


def test_pausing_several_tables_leaves_out_those_that_cannot_be(admin, table):
    closed, lesson = open_table(), open_table(kind="class")
    admin.close(closed)
    ticked = [table.id, closed.id, lesson.id]
    page = words(admin.post(TABLES, action="pause_selected", _selected_action=ticked))
    assert [fresh(each).status for each in (table, closed, lesson)] == ["paused", "closed", "open"]
    assert "This table has closed" in page and "its teacher's to switch" in page
    admin.post(TABLES, action="resume_selected", _selected_action=ticked)
    assert fresh(table).status == "open"


def test_closing_asks_first(admin, table):
    Sitter(table, "Ann").bet("field", 1000)
    assert "Players have $10 on this table" in admin.read(f"{TABLES}{table.id}/close/")
    assert fresh(table).status == "open"


@pytest.mark.parametrize("number", ["999", "x", "9" * 30, "²", "-1"])
def test_an_address_that_names_no_table_is_not_found(admin, number):
    for path in (f"{TABLES}{number}/change/", f"{TABLES}add/?copy={number}"):
        assert admin.get(path).status_code == 404
    assert admin.get(f"/admin/crapsgame/transfer/?table={number}").status_code == 404


def test_a_table_is_found_by_name_or_code_in_any_case(admin, table):
    other = open_table()
    page = admin.read(f"{TABLES}?q=+{table.code.lower()}")
    assert table.code in page and other.code not in page
    assert other.code in admin.read(f"{TABLES}?q=TEST")
