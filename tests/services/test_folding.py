"""What folding old history keeps, and what the checks still catch afterwards."""

import time
from itertools import islice

import pytest
from django.core.management import call_command
from django.db.models import F

from crapsgame.models import (
    Bankroll,
    Casino,
    Checkpoint,
    Command,
    Opening,
    Player,
    PlayerResult,
    Table,
    Throw,
    Total,
    Transfer,
)
from crapsgame.services.books import folding, proofs
from crapsgame.services.books.audit import audit
from crapsgame.services.classes import class_table, lifetime, state
from crapsgame.services.house import believed_date, retention, upkeep
from crapsgame.services.house.upkeep import DAY
from crapsgame.services.lobby import tables
from crapsgame.services.people.history import History
from crapsgame.services.table import catch_up, configuring, dispatch
from tests.support.folding import figures, fold, rows
from tests.support.nights import Party
from tests.support.players import Sitter, assert_books_balance, fresh, open_table

TAMPERS = True


@pytest.fixture(autouse=True)
def _now(clock, monkeypatch):
    clock.time = time.time()  # a table stamps itself with the real time
    monkeypatch.setattr(catch_up, "THROWS_SHOWN", 1)


def throw(sitter, clock, *throws):
    for dice in throws:
        clock.time += 1
        sitter.throw(*dice)


@pytest.fixture
def ann(clock):
    """Her pass bet and its odds stand at the checkpoint, which is before throw 4."""
    ann = Sitter(open_table(), "Ann")
    ann.bet("pass", 1000)
    ann.bet("field", 500)
    throw(ann, clock, (3, 4), (3, 3))
    ann.bet("pass_odds", 2000)
    throw(ann, clock, (2, 2), (2, 3), (4, 4))
    return ann


def long_chores():
    list(upkeep.long_chores())


def close(table):
    with dispatch.locked(table.id) as live:
        live.return_every_bet()
        configuring.close(live, "a test")


def rolls():
    return list(Throw.objects.order_by("roll").values_list("roll", flat=True))


def test_nothing_goes_until_an_admin_says_so_and_it_is_old_enough(ann, clock):
    before = rows()
    clock.time += 89 * DAY
    long_chores()
    Casino.objects.create(id=1, history_days=90)
    long_chores()
    assert rows() == before
    clock.time += 2 * DAY
    long_chores()
    assert rolls() == [4, 5]
    throw(ann, clock, (3, 3))
    assert ann.bankroll + sum(ann.bets.values()) == 103_900
    assert_books_balance()


def test_it_stops_when_the_setting_is_turned_off(ann, clock):
    Casino.objects.create(id=1, history_days=30)
    clock.time += 31 * DAY
    chores = upkeep.long_chores()
    list(islice(chores, 3))
    Casino.objects.update(history_days=None)
    partly = rows()
    list(chores)
    assert rows() == partly and rolls() == [1, 2, 3, 4, 5]


@pytest.fixture
def folding_is_on(ann):
    Casino.objects.create(id=1, history_days=30)
    long_chores()


def test_a_clock_that_is_years_ahead_for_some_hours_folds_nothing(folding_is_on, clock):
    before = rows()
    clock.run_years_ahead_for_a_day(long_chores)
    assert rows() == before and believed_date.doubted_until() is None


@pytest.mark.parametrize("days_later", [1, 40])
def test_a_casino_that_was_off_for_long_folds_from_the_next_day_it_runs(
    folding_is_on, clock, days_later
):
    clock.time += 40 * DAY
    long_chores()
    assert rolls() == [1, 2, 3, 4, 5]
    clock.time += days_later * DAY
    long_chores()
    assert rolls() == [4, 5]


@pytest.mark.parametrize("at_once", [2, 300])
def test_rows_from_a_clock_that_was_ahead_are_as_old_as_the_next(ann, clock, monkeypatch, at_once):
    monkeypatch.setattr(retention, "ROWS_AT_ONCE", at_once)
    for years in (10, -10):
        clock.time += years * 365 * DAY
        for _ in range(3):
            ann.bet("field", 500)
            throw(ann, clock, (2, 2))
        clock.time += 20 * DAY
    Table.objects.update(created_at=retention.cutoff(-3650))
    before = figures()
    fold(retention.cutoff(30))
    assert rolls() == [6, 7, 8, 9, 10, 11]
    fold(retention.cutoff(10))
    assert rolls() == [10, 11] and figures() == before
    assert Checkpoint.objects.get().until < retention.cutoff(10)


@pytest.mark.parametrize("clock_was_ahead", [0, 3650 * DAY])
def test_a_bet_that_waits_for_longer_than_history_is_kept_is_made_once(ann, clock, clock_was_ahead):
    clock.time += clock_was_ahead
    throw(ann, clock, (2, 2), (2, 2))
    clock.time -= clock_was_ahead
    bet = ann.request("bet", spot="field", cents=500)
    assert not dispatch.perform(bet).code
    clock.time += 31 * DAY
    fold(retention.cutoff(30))
    assert not dispatch.perform(bet).code
    assert ann.bets == {"pass": 1000, "pass_odds": 2000, "field": 500}
    assert_books_balance()


def test_no_choice_is_shorter_than_what_the_other_chores_read():
    assert min(retention.KEPT_FOR) * DAY >= upkeep.GUEST_KEPT_SECONDS > upkeep.REFUSAL_KEPT_SECONDS


def test_the_commands_say_how_much_was_folded(ann, capsys):
    def said():
        call_command("audit", "--replay")
        call_command("verify", ann.table.code)
        return capsys.readouterr().out.splitlines()

    balance, issued, verified = said()
    fold()
    assert said() == [
        *(balance, issued, "Transfers folded into opening balances: 5.", verified),
        "Those up to throw 3 were checked as they were folded, and are now gone.",
    ]


def test_a_step_that_dies_leaves_nothing_half_done(ann, monkeypatch):
    before, real_save, saves = figures(), Checkpoint.save, []

    def save(checkpoint, **options):
        saves.append(checkpoint)
        if len(saves) % 2 and not options:  # a step's last statement
            raise KeyboardInterrupt
        real_save(checkpoint, **options)

    monkeypatch.setattr(Checkpoint, "save", save)
    deaths = 0
    for _ in range(9):
        try:
            fold()
        except KeyboardInterrupt:
            deaths += 1
        assert figures() == before
        if not Checkpoint.objects.exists():
            Checkpoint.objects.create(table=ann.table)
    assert deaths >= 3 and rolls() == [4, 5]


def test_a_resend_changes_nothing_though_its_command_is_gone(clock):
    party = Party(real=True)
    bet, grant = (
        party.bob.request("bet", spot="field", cents=500),
        party.ann.request("grant", seat=2, amount=700),
    )
    assert not any(dispatch.perform(each).code for each in (bet, grant))
    for _ in range(2):
        for _ in range(3):
            clock.time += 1
            party.throw((3, 4))
        party.ann.do("fresh_start")
    fold()
    assert not Command.objects.filter(client_id=bet.action.id).exists()
    assert [dispatch.perform(each).code for each in (bet, grant)] == ["too_late", ""]
    assert (party.bob.bankroll, party.bob.bets) == (100_000, {})


def test_a_game_is_kept_whole_until_its_recap_is_written(clock):
    party = Party(real=True)
    for dice in ((1, 1), (3, 4), (2, 2), (6, 6)):
        party.bob.bet("field", 500)
        clock.time += 1
        party.throw(dice)
    before = rows()
    fold()
    assert rows() == before
    party.ann.do("end_night")
    recap = figures()["nights"]
    fold()
    assert rolls() == [3, 4] and figures()["nights"] == recap
    assert party.table.nights.get().places.get(player=party.bob.player).course[1] == 1000


def test_a_lessons_table_is_kept_for_as_long_as_its_class(clock):
    room = lifetime.start()
    with state.locked(room.id) as live:
        live.open_lesson("one-table")
        class_table.open_table(live, "Ours", "casino")
        for roll in (1, 2, 3):
            class_table.throw(live, roll)
        lifetime.end(live)
    fold()
    assert rolls() == [1, 2, 3]
    clock.time += 400 * DAY
    assert lifetime.expire(clock.time) == 1
    fold()
    assert rolls() == []
    assert_books_balance()


def test_a_closed_table_keeps_only_its_starting_chips_and_who_was_there(ann):
    close(ann.table)
    before = figures()
    fold()
    kept = {"Throw": 0, "PlayerResult": 0, "Transfer": 1, "Command": 0, "TableEvent": 1}
    assert rows() == kept and figures() == before
    assert not retention.tables_to_fold(retention.cutoff(-1)).exists()


def test_a_guest_whose_bets_were_folded_is_not_forgotten_as_idle(ann, clock):
    bob = Sitter(ann.table, "Bob")
    bob.bet("field", 500)
    bob.do("take_down", spot="field")
    never_bet = Sitter(ann.table, "Cy").player
    close(ann.table)
    fold()
    clock.time += 31 * DAY
    upkeep.forget_idle_guests(clock.time)
    assert list(Player.objects.filter(erased=True)) == [never_bet]


def test_a_slow_reader_cannot_save_a_tally_over_a_later_one(ann, clock):
    record = History(ann.player, None)
    slow = record.tally()
    throw(ann, clock, (3, 3))
    close(ann.table)
    fold()
    record._save(slow)
    assert record.tally().net_cents == 3900


def test_a_restores_new_commitment_is_followed_across_the_checkpoint(ann, clock):
    proofs.replace_commitments()
    for _ in range(3):
        throw(ann, clock, (2, 2))
        fold()
        assert proofs.verify(fresh(ann.table)).problems == []
    assert rolls() == [7, 8]


def _more(model, column):
    return lambda: model.objects.update(**{column: F(column) + 1})


def _forge_a_folded_win():
    _more(Bankroll, "cents")()
    Opening.objects.update(house_cents=F("house_cents") - 1, net_cents=F("net_cents") + 1)
    Table.objects.update(net_cents=F("net_cents") + 1)


def _raise_a_checkpoints_bet():
    checkpoint = Checkpoint.objects.get()
    checkpoint.engine["bets"][0][2] += 100
    checkpoint.save()


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (_more(Bankroll, "cents"), "holds $975.01, but its transfers come to $975."),
        (_more(Opening, "cage_cents"), "its transfers come to $974.99"),
        (_more(Opening, "felt_cents"), "the ledger has $30.01 on the felt"),
        (_more(Opening, "house_cents"), "but by the ledger -$4.99"),
        (_more(Opening, "net_cents"), "by its results the house has won -$5.01"),
        (_more(Opening, "replayed_cents"), "playing its commands again gives $975.01"),
        (_more(Total, "net_cents"), "the running total of Ann is $5.01"),
        (_forge_a_folded_win, "holds $975.01, but playing its commands again gives $975."),
        (_raise_a_checkpoints_bet, "its open bets are not those that its commands leave"),
        (lambda: Opening.objects.all().delete(), "its transfers come to $1,000"),
        (lambda: Checkpoint.objects.all().delete(), "playing its commands again gives"),
        (lambda: Throw.objects.filter(roll=4).delete(), "throws are not those of its commands"),
    ],
)
def test_the_audit_still_fails_after_folding(ann, spoil, told):
    fold()
    assert_books_balance()
    spoil()
    assert told in "\n".join(audit(replaying=True).problems)


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda: Throw.objects.filter(roll=4).delete(), "Throw 4 is missing."),
        (lambda: Checkpoint.objects.update(commitment="0" * 64), "Throw 4 doesn't use the commit"),
    ],
)
def test_the_proofs_still_fail_after_folding(ann, spoil, told):
    fold()
    spoil()
    assert proofs.verify(fresh(ann.table)).problems[0].startswith(told)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda: Transfer.objects.filter(reason="win").delete(),
        lambda: PlayerResult.objects.filter(throw__roll=1).update(net_cents=0),
        lambda: Command.objects.filter(moves__contains="field").delete(),
        lambda: Command.objects.filter(moves__contains='"pass"').delete(),
        lambda: Throw.objects.filter(roll=2).update(die_1=6),
        lambda: Throw.objects.filter(roll=2).update(secret="00"),
    ],
)
def test_folding_hides_nothing_that_was_wrong(ann, clock, spoil):
    def problems():
        return audit(replaying=True).problems + proofs.verify(fresh(ann.table)).problems

    sound = Sitter(open_table(), player=tables.new_guest("Bob"))
    sound.bet("dont_pass", 500)
    throw(sound, clock, (3, 3))
    close(sound.table)
    spoil()
    before = problems()
    fold()
    assert problems() == before != []
    assert not sound.table.throws.exists()


def test_one_step_plays_no_more_than_its_share(ann, monkeypatch):
    monkeypatch.setattr(folding, "WORK_AT_ONCE", 1)
    left = {Command.objects.count() for _ in retention.fold_before(retention.cutoff(-1))}
    assert left == set(range(2, 10))
