from tests.support.players import open_table
from tests.support.staff import TABLES
from tests.support.visitors import words

SETTINGS = "/admin/crapsgame/casino/"
BELOW = "is below the minimum bet"


def test_a_bankroll_that_covers_no_bet_is_saved_with_a_warning(admin):
    open_table()
    page = words(admin.form(SETTINGS).save(starting_cents="4.99", refill_cents="5"))
    assert "Saved." in page and page.count(BELOW) == 1
    assert f"The starting bankroll of $4.99 {BELOW} at Test table ($5)." in page


def test_a_closed_table_and_a_refill_that_is_off_cause_no_warning(admin):
    open_table()
    admin.close(open_table(minimum=5000))
    form = admin.form(SETTINGS)
    page = words(form.save(starting_cents="10", refill_cents="1", refills=[]))
    assert "Saved." in page and BELOW not in page


def test_a_minimum_beyond_a_new_player_is_warned_of_once(admin):
    table = open_table()
    page = admin.change(table, minimum="2,000", maximum="")
    assert f"A refill of $1,000 {BELOW} at Test table ($2,000)." in page
    assert BELOW not in admin.change(table, seats="4")


def test_a_second_table_of_one_name_is_warned_of(admin):
    first = open_table()
    warning = f"another table called Test table ({first.code})"
    assert warning in words(admin.form(f"{TABLES}add/").save(name="test TABLE"))
    assert "another table" not in words(admin.form(f"{TABLES}add/").save(name="Other"))
