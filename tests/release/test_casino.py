"""The casino that the release wrote upgrades whole, and plays on."""

import json
import lzma
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest

from tests.release.recorded import HERE, cut_to, load, rows
from tests.release.tour import Browser, Tab
from tests.support import set_clock
from tests.support.class_client import ClassScreen
from tests.support.client import Visitor
from tests.support.server import ROOT, Server

RELEASED = load("casino")
PEOPLE, CLASS = RELEASED["people"], RELEASED["class"]
# An upgrade may add rows to these, and to no others.
BOOKKEEPING = (
    "django_migrations",
    "django_content_type",
    "auth_permission",
    "auth_group_permissions",
)


def unpack(path):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(lzma.decompress((HERE / "data/casino.sqlite3.xz").read_bytes()))
    return path


def casino_in(home):
    """With its clock at the moment of the backup, so that nothing in it has expired."""
    set_clock.set_ahead(home, RELEASED["written_at"] - time.time())
    settings = {"CRAPS_SECRET_KEY": RELEASED["secret_key"]}
    return Server(home, env=settings, program=set_clock.PROGRAM, cwd=ROOT)


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: [dict(row) for row in database.execute(f"SELECT * FROM {name} ORDER BY rowid")]
            for (name,) in names
            if not name.startswith("sqlite_")
        }


def with_json_read(row):
    """So that keys may be added inside a column too."""
    return {
        key: json.loads(value) if isinstance(value, str) and value[:2] in ('{"', "[{") else value
        for key, value in row.items()
    }


def assert_nothing_lost(released, today):
    for table, stored in released.items():
        old, new = ([*map(with_json_read, each)] for each in (stored, today[table]))
        assert cut_to(old, new[: len(old)] if table in BOOKKEEPING else new) == old, table


def check_books(casino, codes):
    """What `audit --replay` and then each `verify` print. One start of Django serves for all."""
    return casino.python(
        "from django.core.management import call_command\n"
        "call_command('audit', '--replay')\n"
        f"for code in {list(codes)}: call_command('verify', code)"
    )


@pytest.fixture(scope="module")
def serving(tmp_path_factory):
    """Started once. Each test plays as someone else, so they can run in any order."""
    home = tmp_path_factory.mktemp("released")
    unpack(home / "casino.sqlite3")
    with casino_in(home) as running:
        yield running


def test_an_upgrade_keeps_every_value_and_the_books_and_throws_check(tmp_path):
    database = unpack(tmp_path / "casino.sqlite3")
    released, casino = contents(database), casino_in(tmp_path)
    casino.craps("migrate")
    assert_nothing_lost(released, contents(database))
    said = "".join([RELEASED["audit"], *RELEASED["verify"].values()])
    assert check_books(casino, RELEASED["verify"]) == said.strip()


@pytest.mark.slow
def test_an_upgrade_by_a_clock_that_is_years_ahead_is_doubted_from_the_start(tmp_path):
    unpack(tmp_path / "casino.sqlite3")
    casino = casino_in(tmp_path)
    set_clock.set_ahead(tmp_path, 10 * 365 * 24 * 60 * 60)
    with casino:
        assert "clearing up waits a day" in casino.output


@pytest.mark.slow
def test_its_backup_restores_with_new_secrets_and_nothing_else_changed(tmp_path):
    backup, casino = unpack(tmp_path / "backup.sqlite3"), casino_in(tmp_path / "home")
    released = contents(backup)
    casino.craps("restore", backup)
    today = contents(casino.home / "casino.sqlite3")
    for old, new in zip(released["crapsgame_table"], today["crapsgame_table"], strict=True):
        assert old["secret"] != new["secret"]
    del released["crapsgame_table"]
    for table in ("crapsgame_command", "crapsgame_tablechange"):  # the new secrets are recorded
        today[table] = today[table][: len(released[table])]
    assert_nothing_lost(released, today)


@contextmanager
def sit_again(casino, name):
    """The player's tab, after checking that their old cookie shows them all that it did."""
    person = PEOPLE[name]
    browser, before = Browser(casino.url, person["cookies"]), person["snapshot"]
    history = rows(person["history"])
    assert cut_to(history, rows(browser.read("/history/csv/"))) == history
    proofs = json.loads(browser.read(f"/t/{person['table']}/proofs/"))
    assert cut_to(person["proofs"], proofs) == person["proofs"]
    with Tab(browser, person["table"]) as tab:
        now = tab.snapshot
        for key in ("roll", "point", "host", "history", "counts", "chat"):
            assert cut_to(before[key], now[key]) == before[key], key
        for key in ("seat", "name", "bankroll", "bets", "calls", "off", "contract", "odds"):
            assert now["me"][key] == before["me"][key], key
        for key in ("name", "kind", "status", "commitment", "points_made", "totals_seen"):
            assert now["table"][key] == before["table"][key], key
        yield tab


def worth(me):
    return me["bankroll"] + sum(me["bets"].values())


def test_a_hand_in_progress_is_played_out(serving):
    with sit_again(serving, "ann") as ann, sit_again(serving, "bo") as bo:
        before, resent = ann.snapshot["me"], {"spot": "big_8", "cents": 500}
        assert worth(ann.do("bet", **resent, id="sent-before-the-upgrade")["me"]) == worth(before)
        assert ann.sync()["me"]["bets"] == before["bets"]
        assert ann.attempt("take_down", spot="pass", id="refused-before")["code"] == "contract_bet"
        shooter = ann if ann.snapshot["shooter"] == before["seat"] else bo
        while (thrown := shooter.throw())["point"]:
            pass
        last = ann.sync()["last"]["results"]
    won = thrown["event"] == "point_made"
    nets = {each["spot"]: each["net"] for each in last}
    assert (nets["pass"], nets["pass_odds"]) == ((2500, 6000) if won else (-2500, -5000))
    check_books(serving, [ann.code])


def test_a_game_night_goes_on_with_its_bots_and_its_waiting_rules(serving):
    def bots(snapshot):
        players = snapshot["table"]["players"]
        return [(each["name"], each["bankroll"], each["bets"]) for each in players if each["bot"]]

    def bots_have_bet_again(frame):
        ready = (each["ready"] for each in frame["table"]["players"] if each["bot"])
        return frame["roll"] > before["roll"] and all(ready)

    before, path = PEOPLE["host"]["snapshot"], f"/t/{PEOPLE['host']['table']}/"
    assert json.loads(Browser(serving.url).read(f"{path}layout/"))["pending"]
    with sit_again(serving, "host") as host:
        assert bots(host.snapshot) == bots(before)
        # If the host was slow to come back, the dice have gone to a bot.
        if host.snapshot["shooter"] == before["me"]["seat"]:
            host.throw()
        host.until("table", where=bots_have_bet_again)
        host.browser.read(f"{path}settings/")
        host.do("fresh_start")
        assert worth(host.sync()["me"]) == 200_000
        layout = json.loads(host.browser.read(f"{path}layout/"))
    assert not layout["pending"] and "hard_8" not in [each["spot"] for each in layout["spots"]]
    check_books(serving, [host.code])


def test_sessions_passwords_and_the_teachers_link_still_let_people_in(serving):
    assert "Mid-hand" in Browser(serving.url, RELEASED["admin"]).read("/admin/crapsgame/table/")
    assert "/account/sign-out/" in Browser(serving.url, PEOPLE["ann"]["cookies"]).read("/account/")

    browser = Browser(serving.url)
    browser.read("/account/sign-in/")
    browser.submit("/account/sign-in/", {"username": "ann", "password": RELEASED["password"]})
    assert PEOPLE["ann"]["table"] in browser.read("/history/csv/")
    browser.read(browser.fetch(CLASS["key_path"]).headers["Location"])


async def test_a_class_keeps_its_results_and_each_lesson_opens_where_it_was_left(serving):
    code, browser = CLASS["code"], Browser(serving.url, CLASS["teacher"])
    for name, text in CLASS["results"].items():
        today = rows(browser.read(f"/c/{code}/results/{name}.csv"))
        assert cut_to(rows(text), today) == rows(text), name

    name, cookies = next(iter(CLASS["students"].items()))
    async with (
        ClassScreen(serving.url, code, Visitor(CLASS["teacher"]), "teacher") as teacher,
        ClassScreen(serving.url, code, Visitor(cookies), "student") as phone,
    ):
        assert phone.frame["name"] == name
        codes = {line["code"] for line in teacher.frame["roster"]}
        assert len(codes) == len(CLASS["students"]) and all(codes)
        for lesson, title in CLASS["steps_reached"].items():
            await teacher.do("lesson", value=lesson)
            await teacher.reaches(title)
            # Every step is drawn from what the release stored.
            for step in reversed(range(teacher.frame["steps"])):
                await teacher.do("go", value=step)
                await phone.until(lambda: phone.frame["place"] == teacher.frame["place"])
                assert teacher.frame["slide"]["main"] and phone.frame["blocks"]
    assert "Traceback" not in serving.output


FOLD = """
from crapsgame.models import PlayerResult, Total
from django.db.models import Count, Max, Min, Sum
from tests.support.folding import figures, fold, rows
sums = Count("id"), Sum("net_cents"), Min("id"), Max("id")
added_up = set(PlayerResult.objects.values_list("player", "table").annotate(*sums))
columns = "player", "table", "results", "net_cents", "first_id", "last_id"
assert set(Total.objects.values_list(*columns)) == added_up and added_up

from crapsgame.services.table import catch_up
catch_up.THROWS_SHOWN = 1
before, all_rows = figures(), rows()
fold()
assert figures() == before
print(*(name for name, count in rows().items() if count < all_rows[name]))
"""


@pytest.mark.slow
def test_it_gets_its_totals_and_folds_to_the_same_figures(tmp_path):
    unpack(tmp_path / "casino.sqlite3")
    casino = casino_in(tmp_path)
    casino.craps("migrate")
    assert casino.python(FOLD).startswith("Throw PlayerResult Transfer Command")
    said = check_books(casino, RELEASED["verify"]).splitlines()
    released = "".join([RELEASED["audit"], *RELEASED["verify"].values()]).splitlines()
    assert [line for line in said if "folded" not in line] == released != said
    with casino:
        teacher = Browser(casino.url, CLASS["teacher"])
        for name, text in CLASS["results"].items():
            today = rows(teacher.read(f"/c/{CLASS['code']}/results/{name}.csv"))
            assert cut_to(rows(text), today) == rows(text), name
        ann, bo = (Browser(casino.url, PEOPLE[name]["cookies"]) for name in ("ann", "bo"))
        with Tab(ann, PEOPLE["ann"]["table"]) as first, Tab(bo, first.code) as second:
            has_dice = first.snapshot["shooter"] == first.snapshot["me"]["seat"]
            while (first if has_dice else second).throw()["point"]:
                pass
    check_books(casino, RELEASED["verify"])
