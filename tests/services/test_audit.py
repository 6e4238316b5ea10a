"""`craps audit` against books that have been tampered with."""

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from crapsgame.models import Bankroll, OpenBet, Player, PlayerResult, Table, Transfer
from tests.support.players import Sitter, open_table
from tests.support.staff import Staff

TAMPERS = True


@pytest.fixture
def ann():
    """Has won $10 and lost $5, and has $30 on the table."""
    ann = Sitter(open_table(), "Ann")
    ann.bet("pass", 1000)
    ann.bet("field", 500)
    ann.throw(3, 4)
    ann.throw(3, 3)
    ann.bet("pass_odds", 2000)
    return ann


@pytest.fixture
def problems(capsys):
    def failing_audit(*options):
        capsys.readouterr()
        with pytest.raises(CommandError, match="don't balance") as failure:
            call_command("audit", *options)
        assert failure.value.returncode == 1
        return capsys.readouterr().out

    return failing_audit


def test_sound_books_pass(ann, capsys):
    call_command("audit", "--replay")
    out = capsys.readouterr().out
    assert "Issued $1,000 = $975 in bankrolls + $30 on tables + -$5 won by the house" in out


def test_a_bankroll_tampered_by_one_cent_is_caught(ann, problems):
    Bankroll.objects.update(cents=F("cents") + 1)
    assert "(Ann) holds $975.01, but its transfers come to $975." in problems()


@pytest.mark.parametrize(
    ("reason", "told"),
    [
        ("start", "its transfers come to -$25"),
        ("bet", "the ledger has $10 on the felt"),
        ("win", "its transfers come to $965"),
        ("loss", "the ledger has $35 on the felt"),
    ],
)
def test_a_missing_transfer_is_caught(ann, problems, reason, told):
    Transfer.objects.filter(reason=reason).latest("id").delete()
    assert told in problems()


def test_a_missing_transfer_is_caught_though_the_bankroll_was_made_to_match(ann, problems):
    Transfer.objects.get(reason="win").delete()
    Bankroll.objects.update(cents=F("cents") - 1000)
    assert "the house has won -$5, but by the ledger $5" in problems()


def test_a_bet_that_nobody_paid_for_is_caught(ann, problems):
    OpenBet.objects.create(table=ann.table, player=ann.player, spot="field", stake_cents=500)
    assert "the open bets of Ann come to $35, but the ledger has $30" in problems()


def test_a_bet_whose_player_has_no_bankroll_is_caught(ann, problems):
    ghost = Player.objects.create(name="Ghost")
    OpenBet.objects.create(table=ann.table, player=ghost, spot="field", stake_cents=500)
    assert "the open bets of a player with no chips come to $5" in problems()


def test_a_bet_that_has_vanished_is_caught(ann, problems):
    OpenBet.objects.filter(spot="pass_odds").delete()
    assert "the open bets of Ann come to $10, but the ledger has $30" in problems()


def test_odds_orphaned_from_their_flat_bet_are_caught(ann, problems):
    OpenBet.objects.filter(spot="pass").update(spot="field")
    assert "bet on pass_odds has no flat bet" in problems()


def test_a_bet_left_on_a_closed_table_is_caught(ann, problems):
    Table.objects.update(status="closed")
    assert "bet on pass stands although the table has closed" in problems()


def test_a_forged_win_that_balances_is_caught_by_the_replay(ann, problems):
    for model, column in ((Bankroll, "cents"), (Table, "net_cents")):
        model.objects.update(**{column: F(column) + 100})
    Transfer.objects.filter(reason="win").update(cents=F("cents") + 100)
    PlayerResult.objects.filter(throw__roll=1).update(net_cents=F("net_cents") + 100)
    call_command("audit")
    assert "playing its commands again gives $975" in problems("--replay")


def test_the_admin_page_makes_the_same_check(ann):
    admin = Staff.admin()
    assert "The books balance" in admin.read("/admin/books/")
    Bankroll.objects.update(cents=0)
    page = admin.read("/admin/books/")
    assert "The books don't balance" in page and "(Ann) holds $0" in page
