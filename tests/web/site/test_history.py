import csv
import io
from decimal import Decimal

import pytest
from django.db import transaction

from crapsgame.models import SavedTally
from crapsgame.services.people import history
from crapsgame.services.people.history import History, Tally
from crapsgame.web.site import history as page
from tests.support.players import Sitter, open_table
from tests.support.visitors import Visitor, table_at

PASS_EDGE = 7 / 495


@pytest.fixture
def ann():
    return Visitor()


def practice_seat(visitor):
    return Sitter(table_at(visitor.post("/practice/")), player=visitor.player)


def download(visitor, **query):
    text = visitor.get("/history/csv/", query).getvalue().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_a_winning_pass_bet_was_predicted_to_lose_and_the_rest_is_luck(ann):
    seat = ann.join(open_table(), "Ann")
    seat.bet("pass", 49_500)
    seat.throw(3, 3)
    seat.bet("pass_odds", 10_000)
    seat.throw(4, 2)
    text = ann.read("/history/")
    assert "Your result +$615 The odds predicted −$7 Luck +$622" in text
    assert "$100 at 6:5 pays $120" in text


def test_set_dice_count_as_neither_odds_nor_luck(ann):
    seat = practice_seat(ann)
    seat.bet("field", 3600)
    seat.throw(1, 2)
    seat.do("set_dice", dice=[[6, 6]])
    seat.do("throw", seed="any")
    text = ann.read("/history/")
    assert "Your result +$144 The odds predicted −$1 Luck +$37 Set dice +$108" in text
    assert "Fair dice decided $36 of your bets. On average those bets lose $1," in text
    columns = ("dice", "result", "predicted", "luck", "set_dice")
    assert [[row[key] for key in columns] for row in download(ann)] == [
        ["fair", "36.00", "-1.000000", "37.000000", "0"],
        ["set", "108.00", "0", "0", "108.00"],
    ]


def test_a_set_point_is_owned_up_to_though_it_decided_nothing(ann):
    seat = practice_seat(ann)
    seat.bet("pass", 500)
    seat.throw(3, 4)
    assert "Some throws here were set" not in ann.read("/history/")
    seat.do("set_dice", dice=[[3, 3]])
    seat.do("throw", seed="any")
    assert "Some throws here were set" in ann.read("/history/")


def test_taking_down_a_dont_bet_books_the_advantage_that_was_given_up(ann):
    seat = ann.join(open_table(), "Ann")
    seat.bet("dont_pass", 66_000)
    seat.throw(2, 2)
    seat.do("take_down", spot="dont_pass")
    # It was worth -3/220 when it was made, and +1/3 when it came down.
    assert "Your result $0 The odds predicted −$229 Luck +$229" in ann.read("/history/")
    assert download(ann)[0]["verdict"] == "taken_down"


def test_each_set_of_chips_has_its_own_history(ann):
    first, second = open_table(), open_table()
    for seat, cents in ((ann.join(first, "Ann"), 500), (ann.join(second), 700)):
        seat.bet("pass", cents)
        seat.throw(3, 4)
    alone = practice_seat(ann)
    alone.bet("pass", 2000)
    alone.throw(1, 1)
    assert "Your result −$20" in ann.read("/history/")
    assert "Your result +$12" in ann.read("/history/", table="house")
    assert "Your result +$7" in ann.read("/history/", table=f" {second.code.lower()}")
    assert [row["result"] for row in download(ann, table="house")] == ["5.00", "7.00"]


def test_nobody_else_sees_my_bets(ann):
    table = open_table()
    seat = ann.join(table, "Ann")
    seat.bet("pass", 500)
    seat.throw(3, 4)
    assert "Your result" in ann.read("/history/", table=table.code)
    other, stranger = Visitor(), Visitor()
    other.join(table, "Bea")
    for visitor in (other, stranger):
        assert "No bets" in visitor.read("/history/", table=table.code)
        assert download(visitor, table=table.code) == []
    assert ann.get("/history/", {"table": "NOSUCH"}).status_code == 404


def test_pages_lead_through_every_bet_and_back(ann, monkeypatch):
    monkeypatch.setattr(page, "PAGE_SIZE", 2)
    seat = practice_seat(ann)
    seat.bet("field", 500)
    for _ in range(5):
        seat.throw(1, 2)

    def look(**query):
        context = ann.get("/history/", query).context
        return [each.throw.roll for each in context["results"]], context["newer"], context["older"]

    first = look()
    second = look(before=first[2])
    third = look(before=second[2])
    assert (first[:2], second[0], third[0], third[2]) == (([5, 4], None), [3, 2], [1], None)
    assert (look(after=third[1]), look(after=second[1])) == (second, first)
    for mangled in ("0", "-1", "x", "9" * 40, "²"):
        assert look(before=mangled) == first


def test_a_tally_that_is_carried_on_equals_one_counted_afresh(ann, monkeypatch):
    monkeypatch.setattr(history, "_ROWS_A_QUERY", 1)
    monkeypatch.setattr(history, "RESULTS_UNSAVED", 2)
    seat = practice_seat(ann)
    record = History(seat.player, seat.table)
    seat.bet("pass", 500)
    for _ in range(3):
        seat.throw(5, 6)
        carried = record.tally()
    assert SavedTally.objects.all().delete()[0] == 1
    assert carried == record.tally()
    assert carried.now.predicted_cents == pytest.approx(-1500 * PASS_EDGE)
    assert carried.now.results == 3


def test_a_tally_is_not_carried_over_a_restore_that_took_its_results_away(ann):
    seat = practice_seat(ann)
    seat.bet("pass", 500)
    with transaction.atomic():
        seat.throw(5, 6)
        assert "Your result +$5" in ann.read("/history/")
        transaction.set_rollback(True)
    seat.throw(1, 1)
    assert "Your result −$5" in ann.read("/history/")


def test_a_long_history_is_charted_from_few_points_that_keep_both_ends():
    tally = Tally()
    for count in range(1, 10_002):
        tally.add(500, 1, -7.0, 1000 + count, "player")
    assert history.CHART_POINTS / 2 <= len(tally.points) <= history.CHART_POINTS + 1
    assert all(point.worth_cents == 1000 + point.results for point in tally.points)
    assert (tally.points[0].results, tally.points[-1].results) == (0, 10_001)


def test_the_charts_hold_each_result_between_round_ticks(ann):
    seat = practice_seat(ann)
    for dice in ((3, 4), (3, 4), (1, 2)):
        seat.bet("field", 3600)
        seat.throw(*dice)
    bankroll, luck = ann.get("/history/").context["charts"].values()
    assert bankroll["summary"] == "Your bankroll went from $1,000 to $964"
    assert (bankroll["at"], bankroll["axis"]["high"]) == ((0, 1, 2, 3), 3)
    assert bankroll["series"][0]["values"] == [1000, 964, 928, 964]
    assert [line["values"] for line in luck["series"]] == [[0, -1, -2, -3], [0, -36, -72, -36]]
    assert [label for _, label in luck["up"]["ticks"]] == ["−$80", "−$60", "−$40", "−$20", "$0"]


def test_the_download_adds_up_and_keeps_a_tables_name_as_text(ann):
    table = ann.open_table(name='=1+1,"é🎲"')
    seat = Sitter(table, player=ann.player)
    seat.bet("pass", 1000)
    seat.bet("field", 500)
    for dice in ((2, 2), (3, 4)):
        seat.throw(*dice)
    rows = download(ann)
    assert {row["table"] for row in rows} == {"'" + table.name}
    assert sum(Decimal(row["result"]) for row in rows) == -10
    assert sum(Decimal(row["predicted"]) + Decimal(row["luck"]) for row in rows) == -10
    assert rows[-1]["bankroll_after"] == "990.00"
