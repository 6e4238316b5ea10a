"""The path of a command: ids, rolls, the order of refusals, and what it costs."""

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from crapsgame.models import Command, Throw, Transfer
from crapsgame.services.books import ledger
from crapsgame.services.table import dispatch
from tests.support.players import Sitter, fresh, open_table, seed_for


@pytest.fixture
def ann():
    return Sitter(open_table(betting_seconds=0), "Ann")


def test_a_resend_gets_the_same_outcome_and_todays_me(ann):
    bet = ann.request("bet", spot="pass", cents=500)
    dispatch.perform(bet)
    ann.throw(3, 4)
    seq = fresh(ann.table).seq
    again = dispatch.perform(bet)
    assert (again.code, again.me["bankroll"], again.seq) == ("", 100_000, seq)
    assert ann.bets == {"pass": 500}


def test_a_resent_refusal_stays_refused_although_it_would_now_be_accepted(ann):
    take = ann.request("take_down", spot="field")
    first = dispatch.perform(take)
    ann.bet("field", 500)
    assert dispatch.perform(take)[:2] == first[:2] == ("no_such_bet", "You have no bet on Field.")
    assert ann.bets == {"field": 500}


def test_a_resent_throw_is_made_once(ann):
    ann.bet("pass", 500)
    throw = ann.request("throw", seed="s")
    assert [answer.code for answer in dispatch.execute([throw, throw]).answers] == ["", ""]
    assert Throw.objects.count() == 1


def test_an_id_cannot_be_used_for_something_else_here_or_at_another_table(ann):
    ann.do("bet", id="x", spot="pass", cents=500)
    assert ann.attempt("bet", id="x", spot="pass", cents=600, roll=9) == "id_reused"
    elsewhere = Sitter(open_table(), player=ann.player)
    assert elsewhere.attempt("bet", id="x", spot="pass", cents=500) == "id_reused"
    assert Sitter(ann.table, "Bob").attempt("bet", id="x", spot="pass", cents=500) == ""


def test_a_bet_queued_behind_the_throw_is_too_late(ann):
    bob = Sitter(ann.table, "Bob")
    ann.bet("pass", 500)
    early, late = (bob.request("bet", spot=spot, cents=500) for spot in ("field", "pass"))
    throw = ann.request("throw", seed=seed_for(ann.table, 1, 2))
    answers = dispatch.execute([early, throw, late]).answers
    assert [answer.code for answer in answers] == ["", "", "too_late"]
    assert (bob.bets, bob.bankroll) == ({"field": 500}, 100_000)


@pytest.mark.parametrize("cents", [-5, 0, 1.5, 500.0, True, "10", None, [], {}, 10**13, 10**400])
def test_any_wrong_amount_is_bad_amount_and_changes_nothing(ann, cents):
    seq, transfers = fresh(ann.table).seq, Transfer.objects.count()
    assert ann.attempt("bet", spot="pass", cents=cents) == "bad_amount"
    assert (fresh(ann.table).seq, Transfer.objects.count()) == (seq, transfers)


def test_refusals_come_in_their_order(ann):
    bob = Sitter(ann.table, "Bob")
    assert bob.attempt("throw", seed="", roll=7) == "too_late"
    assert bob.attempt("throw", seed="") == "not_shooter"
    bob.do("leave")
    assert bob.attempt("bet", spot="nowhere", cents=0, roll=7) == "not_seated"


def test_a_batch_succeeds_or_fails_as_a_whole(ann):
    steps = [{"type": "bet", "spot": spot, "cents": 600} for spot in ("pass", "place_6", "come")]
    assert ann.attempt("batch", steps=steps) == "not_now"
    assert (ann.bets, ann.bankroll) == ({}, 100_000)
    assert ann.do("batch", steps=steps[:2])["bets"] == {"pass": 600, "place_6": 600}


def test_a_refusal_does_not_spoil_the_commands_that_share_its_commit(ann):
    other = Sitter(open_table(), player=ann.player)
    requests = [
        ann.request("bet", spot="pass", cents=60_000),
        other.request("bet", spot="pass", cents=60_000),
        other.request("bet", spot="pass", cents=40_000),
    ]
    codes = [answer.code for answer in dispatch.execute(requests).answers]
    assert (codes, ann.bankroll) == (["", "not_enough_chips", ""], 0)


def test_a_failed_write_changes_nothing_and_the_command_can_be_sent_again(ann, monkeypatch):
    bob = Sitter(open_table(), "Bob")
    save = ledger.Ledger.save

    def fail_for_ann(self):
        save(self)
        if ann.player.id in self.changed:
            raise OperationalError("disk I/O error")

    requests = [each.request("bet", spot="pass", cents=500) for each in (ann, bob)]
    with monkeypatch.context() as patch:
        patch.setattr(ledger.Ledger, "save", fail_for_ann)
        assert [answer.code for answer in dispatch.execute(requests).answers] == ["unavailable", ""]
    assert (ann.bankroll, Command.objects.filter(player=ann.player).count()) == (100_000, 0)
    assert [answer.me["bankroll"] for answer in dispatch.execute(requests).answers] == [99_500] * 2


def statements(requests):
    with CaptureQueriesContext(connection) as captured:
        assert not any(answer.code for answer in dispatch.execute(requests).answers)
    return [query["sql"] for query in captured if "SAVEPOINT" not in query["sql"]]


@pytest.mark.parametrize("players", [2, 60])
def test_the_queries_of_a_bet_and_a_throw_do_not_grow_with_the_players(players):
    table = open_table(seats=players, betting_seconds=0)
    sitters = [Sitter(table, f"P{number}") for number in range(players)]
    one_bet = statements([sitters[1].request("bet", spot="field", cents=500)])
    all_bets = statements([each.request("bet", spot="pass", cents=500) for each in sitters])
    throw = statements([sitters[0].request("throw", seed=seed_for(table, 3, 4))])
    assert (len(one_bet), len(all_bets), len(throw)) == (12, 12, 16)
