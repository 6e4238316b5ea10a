"""Every socket message, from every kind of person. See tests/support/access.py."""

from typing import get_args

from asgiref.sync import sync_to_async

from crapsgame.models import ChatLine
from crapsgame.realtime import messages
from tests.support.access import IN_CLASS, NIGHT_MESSAGES, ROLES, SEATED, TABLE_MESSAGES
from tests.support.cast import Cast
from tests.support.nights import arrange
from tests.support.players import fresh
from tests.support.staff import Staff


def types_of(union):
    return {
        name
        for model in get_args(union)
        for name in get_args(model.model_fields["type"].annotation)
    }


def test_every_message_has_an_expectation():
    assert types_of(messages.Incoming) == {*TABLE_MESSAGES, *NIGHT_MESSAGES}, (
        "See tests/support/access.py."
    )


async def refusal_of(tab, kind, keys):
    if kind not in ("sync", "ask", "seen", "wake"):
        return (await tab.ask(kind, **keys)).get("code", "")
    await tab.socket.send_json_to({"type": kind, **keys})
    if kind in ("seen", "wake"):  # they have no answers of their own
        await tab.socket.send_json_to({"type": "sync"})
    return (await tab.next("snapshot", "offers", "refused")).get("code", "")


async def test_a_table_takes_each_message_only_from_whom_it_should(clock, floor):
    cast = await sync_to_async(Cast)("practice")
    tabs = {role: await floor.watch(cast.table, cookie=cast.cookie(role)) for role in ROLES}
    assert {role for role, tab in tabs.items() if tab.first["me"]} == SEATED
    assert {role for role, tab in tabs.items() if tab.first["host"]} == {"host"}
    for kind, (senders, keys) in TABLE_MESSAGES.items():
        before = await sync_to_async(fresh)(cast.table)
        for role in set(ROLES) - senders:
            code = await refusal_of(tabs[role], kind, keys | {"roll": before.roll})
            lacks = {"not_shooter", "no_refill"} if role in SEATED else {"not_seated"}
            assert code in {"not_host", *lacks}, (kind, role)
        assert (await sync_to_async(fresh)(cast.table)).seq == before.seq, kind
        for role in senders:
            assert await refusal_of(tabs[role], kind, keys | {"roll": before.roll}) == "", kind


async def test_a_night_takes_each_message_only_from_whom_it_should(clock, floor):
    cast = await sync_to_async(Cast)()
    await sync_to_async(arrange)(cast.table, "shooters", 3, real=True)
    tabs = {role: await floor.watch(cast.table, cookie=cast.cookie(role)) for role in ROLES}
    for kind, (senders, keys) in NIGHT_MESSAGES.items():
        before = await sync_to_async(fresh)(cast.table)
        for role in set(ROLES) - senders - {"host"}:
            assert await refusal_of(tabs[role], kind, keys) == "not_host", (kind, role)
        assert (await sync_to_async(fresh)(cast.table)).seq == before.seq, kind
        for role in senders:
            assert await refusal_of(tabs[role], kind, keys) == "", kind
    assert (await tabs["player"].next("snapshot"))["host"]
    assert not (await tabs["host"].next("snapshot"))["host"]


async def test_a_classs_table_takes_sockets_only_from_its_class(floor):
    cast = await sync_to_async(Cast)()
    for role in ROLES:
        tab = await floor.watch(cast.class_table, cookie=cast.cookie(role))
        assert tab.first["type"] == ("snapshot" if role in IN_CLASS else "closed"), role


async def test_moderation_reaches_open_sockets(floor):
    boss, table = await sync_to_async(Staff.pit_boss)(), await floor.table()
    ann, bob = await floor.sit(table, "Ann"), await floor.sit(table, "Bob")
    await ann.ask("chat", text="Something rude")
    await bob.next("chat")
    line = await ChatLine.objects.aget()
    post = sync_to_async(boss.post)
    await post("/admin/crapsgame/chatline/", action="remove", _selected_action=line.id)
    assert (await bob.next("snapshot"))["chat"] == []

    await sync_to_async(boss.moderate)(ann.player, "suspend")
    assert (await ann.next("closed"))["code"] == 4401
    assert (await floor.watch(table, cookie=ann.cookie)).first["me"] is None
