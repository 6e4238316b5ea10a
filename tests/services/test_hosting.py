"""A host's controls, practice tables and chat."""

import pytest

from crapsgame.models import ChatLine, Throw
from crapsgame.services.books import proofs
from crapsgame.services.lobby import tables
from crapsgame.services.people import players
from crapsgame.services.table import chat
from tests.support.players import Sitter, fresh, open_table


def hosted(kind):
    player = tables.new_guest("Host")
    table = open_table(kind=kind, host=player, betting_seconds=0, starting_cents=50_000)
    return Sitter(table, player=player)


@pytest.fixture
def host(clock):
    return hosted("private")


@pytest.fixture
def guest(host):
    return Sitter(host.table, "Guest")


def test_a_paused_table_takes_no_bet_and_its_clocks_stand_still(host, guest, clock):
    host.bet("pass", 500)
    assert guest.attempt("pause", on=True) == "not_host"
    host.do("pause", on=True)
    clock.wait(40, [host, guest])
    assert guest.attempt("bet", spot="pass", cents=500) == "paused"
    assert host.attempt("throw", seed="") == "paused"
    host.do("pause", on=False)
    assert host.attempt("throw", seed="") == ""


def test_a_removed_player_gets_their_chips_back(host, guest):
    guest.bet("field", 500)
    assert host.attempt("remove", seat=5) == "no_such_seat"
    host.do("remove", seat=2)
    assert (guest.me, guest.bankroll) == (None, 50_000)


def test_a_fresh_start_makes_everyone_equal_even_those_who_left(host, guest):
    host.bet("pass", 500)
    guest.bet("field", 1000)
    host.throw(2, 2)
    guest.do("leave")
    me = host.do("fresh_start")
    assert (me["bankroll"], me["bets"], guest.bankroll) == (50_000, {}, 50_000)
    assert fresh(host.table).point == 0


def test_the_dice_of_a_private_table_cannot_be_set(host):
    assert host.attempt("set_dice", dice=[[3, 4]]) == "not_here"


def test_a_practice_table_needs_no_line_bet_and_marks_set_dice(clock):
    learner = hosted("practice")
    learner.do("set_dice", dice=[[2, 2], [6, 5]])
    for _ in range(3):
        learner.do("throw", seed="")
    throws = list(Throw.objects.order_by("roll"))
    assert [(throw.die_1, throw.die_2, throw.secret) for throw in throws[:2]] == [
        (2, 2, ""),
        (6, 5, ""),
    ]
    assert [throw.source for throw in throws] == ["scripted", "scripted", "player"]
    assert list(proofs.problems(fresh(learner.table))) == []


def test_automatic_throws_keep_their_pace_and_stop_when_nobody_is_there(clock):
    learner = hosted("practice")
    learner.do("auto_throw", seconds=5)
    clock.wait(20, [learner])
    assert Throw.objects.count() == 4
    clock.wait(90)
    assert Throw.objects.count() == 4 + 5


def test_chat_is_tidied_and_bounded(host, guest):
    guest.do("chat", text="  hello\n<b>all</b> 🎲 ")
    assert chat.latest(host.table.id)[0]["text"] == "hello <b>all</b> 🎲"
    assert guest.attempt("chat", text="x" * 201) == "malformed"
    assert [guest.attempt("chat", text="hi") for _ in range(5)] == [""] * 4 + ["too_fast"]


def test_only_the_latest_chat_lines_are_kept(host, monkeypatch):
    monkeypatch.setattr(chat, "LINES_KEPT", 2)
    monkeypatch.setattr(chat, "BURST_SECONDS", 0)
    for text in "abc":
        host.do("chat", text=text)
    assert sorted(ChatLine.objects.values_list("text", flat=True)) == ["b", "c"]


def test_a_mute_outlasts_leaving_and_chat_can_be_switched_off(host, guest):
    host.do("mute", seat=2, on=True)
    guest.do("leave")
    assert Sitter(host.table, player=guest.player).attempt("chat", text="hi") == "muted"
    host.do("allow_chat", on=False)
    assert host.attempt("chat", text="hi") == "chat_off"


def test_an_erased_player_leaves_no_name_and_the_books_whole(host, guest):
    host.do("pass_dice")
    guest.bet("pass", 500)
    guest.throw(2, 2)
    guest.do("chat", text="hello")
    players.erase(guest.player)
    assert proofs.summaries(proofs.latest(host.table.id, 1, 2))[0]["thrower"] == "Former player"
    assert (chat.latest(host.table.id), guest.me, guest.bets) == ([], None, {"pass": 500})
