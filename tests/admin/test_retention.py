"""The setting for how long history is kept, and the pages that then start later."""

import re
import time

import pytest

from crapsgame.admin import floor
from crapsgame.models import Casino
from crapsgame.services.house import retention
from crapsgame.services.house.upkeep import DAY
from crapsgame.services.store.size import Size
from crapsgame.services.table import catch_up
from tests.support.folding import fold
from tests.support.players import Sitter, open_table
from tests.support.staff import TABLES, OpenForm, errors_of
from tests.support.visitors import words

SETTINGS = "/admin/crapsgame/casino/"


@pytest.fixture
def ann(clock):
    clock.time = time.time()
    ann = Sitter(open_table(), "Ann")
    ann.bet("pass", 500)
    for _ in range(4):
        clock.time += 1
        ann.throw(3, 4)
    return ann


def answer(admin, question, button):
    form = OpenForm(admin, "/admin/")
    form.path, form.values = SETTINGS, {}
    form.feed(question.text)
    return words(form.save(**{button: ""}))


def days():
    return Casino.current().history_days


def test_turning_it_on_says_what_will_go_and_asks_first(admin, ann, clock):
    assert days() is None
    assert "No throw is that old yet" in words(admin.form(SETTINGS).save(history_days=30))
    clock.time += 31 * DAY
    question = admin.form(SETTINGS).save(history_days=30, refill_cents="$7")
    assert re.search(r"Up to 4 throws from before \S+ \d+, 2\d+ will be removed", words(question))
    assert f"last {catch_up.THROWS_SHOWN} throws" in words(question)
    assert (days(), Casino.current().refill_cents) == (None, 100_000)
    assert "Keep detailed history: For ever → 30 days" in answer(admin, question, "fold")
    casino = Casino.current()
    assert (days(), casino.refill_cents, casino.refills, casino.sign_up) == (30, 700, True, True)
    assert "For ever → 30 days" in admin.read("/admin/")


def test_declining_saves_only_the_other_changes(admin):
    question = admin.form(SETTINGS).save(history_days=90, sign_up=[])
    assert "Save only my other changes" in words(question)
    answer(admin, question, "keep")
    assert (days(), Casino.current().sign_up) == (None, False)


def test_going_back_to_the_question_and_declining_says_that_folding_goes_on(admin):
    question = admin.form(SETTINGS).save(history_days=30)
    assert "already kept" not in answer(admin, question, "keep")
    answer(admin, question, "fold")
    assert "History is already kept for only 30 days" in answer(admin, question, "keep")


def test_sending_either_form_again_changes_nothing_and_says_what_stands(admin):
    form = admin.form(SETTINGS)
    question = form.save(history_days=30)
    answer(admin, question, "fold")
    for page in (answer(admin, question, "fold"), words(form.save(history_days=30))):
        assert "Nothing was changed" in page and "already kept for only 30 days" in page
    assert admin.read("/admin/").count("Keep detailed history:") == 1


def test_the_floor_says_when_folding_waits_and_agreeing_to_a_date_ends_the_wait(admin, clock):
    Casino.objects.create(id=1, history_days=365, believed_date=retention.cutoff(8))
    assert "history waits" not in admin.read("/admin/")
    list(retention.fold_old_history())
    admin.form(SETTINGS).save(history_days=730)
    assert "history waits until" in admin.read("/admin/")
    answer(admin, admin.form(SETTINGS).save(history_days=30), "fold")
    list(retention.fold_old_history())
    assert "history waits" not in admin.read("/admin/")


@pytest.mark.parametrize(("chosen", "asks"), [(30, True), (90, False), (365, False), ("", False)])
def test_only_shortening_it_asks(admin, chosen, asks):
    Casino.objects.create(id=1, history_days=90)
    assert ("What goes" in words(admin.form(SETTINGS).save(history_days=chosen))) == asks
    assert days() == (90 if asks else chosen or None)


def test_it_asks_when_someone_else_has_lengthened_it_meanwhile(admin):
    Casino.objects.create(id=1, history_days=30)
    form, untouched = admin.form(SETTINGS), admin.form(SETTINGS)
    Casino.objects.update(history_days=None)
    assert "What goes" in words(form.save(history_days=365))
    untouched.save(refill_cents="5")
    assert days() is None


@pytest.mark.parametrize("typed", ["0", "1", "-30", "x"])
def test_another_length_is_refused(admin, typed):
    assert "history_days" in errors_of(admin.form(SETTINGS).save(history_days=typed, fold=""))
    assert days() is None


def test_the_floor_gives_the_databases_size_and_how_long_history_is_kept(admin, boss):
    assert re.search(r"takes \d+\.\d MB.* kept for ever\. Change how long", admin.read("/admin/"))
    Casino.objects.create(id=1, history_days=max(retention.KEPT_FOR))
    page = boss.read("/admin/")
    assert "kept for 2 years" in page and "Change how long" not in page


def test_a_large_size_is_in_gigabytes_with_its_free_part(monkeypatch):
    monkeypatch.setattr(floor, "size", lambda: Size(19_000_000_000, 2_500_000))
    assert floor.database_size() == "19.00 GB, of which 2.5 MB is free for new history"


def test_the_lists_and_checks_say_that_they_start_later(admin, ann, monkeypatch):
    monkeypatch.setattr(catch_up, "THROWS_SHOWN", 1)
    lists = [f"/admin/crapsgame/{name}/" for name in ("transfer", "throw", "playerresult")]
    assert not any("folded" in admin.read(path) for path in lists)
    fold()
    untouched = open_table()
    for path in lists:
        assert "has been folded" in admin.read(path)
        assert "has been folded" in admin.read(f"{path}?table={ann.table.id}")
        assert "folded" not in admin.read(f"{path}?table={untouched.id}")
    bob = Sitter(untouched, "Bob").player
    for player, was_folded in ((ann.player, True), (bob, False)):
        for path in (
            f"{lists[0]}?bankroll={player.bankrolls.get().id}",
            f"{lists[2]}?player={player.id}",
            f"/admin/crapsgame/player/{player.id}/change/",
        ):
            assert ("has been folded" in admin.read(path)) == was_folded, path
    assert "Transfers checked 7 Of those, folded 3" in admin.read("/admin/books/")
    verified = admin.read(f"{TABLES}{ann.table.id}/verify/")
    assert "Throws checked 4" in verified and "Checked earlier, then folded 2" in verified
