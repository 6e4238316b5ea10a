"""Two processes on one PostgreSQL and one Redis serve the same tables, with no sticky routing."""

import asyncio
from contextlib import AsyncExitStack
from itertools import pairwise

import psutil
import pytest

from crapsgame.classroom.lessons import LESSONS
from crapsgame.web.aside import MOST_READ_AT_ONCE
from tests.support.class_client import ClassScreen
from tests.support.client import Client, Visitor
from tests.support.server import Server, wait_until

_PRACTICE_TABLE = """
from crapsgame.models import Player
from crapsgame.services.lobby.tables import open_table
host = Player.objects.get(name={host!r})
print(open_table("Practice", by="a test", kind="practice", host=host).code)
"""
_THROW_TIMES = """
from crapsgame.models import Throw
throws = Throw.objects.filter(table__code={code!r}).order_by("roll")
print(*(each.at.timestamp() for each in throws))
"""


@pytest.fixture(scope="module")
def pair(tmp_path_factory, postgres, redis):
    """As on two machines: they share the services and the secret key, and no folder."""
    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    env["CRAPS_SECRET_KEY"] = "the same on both " * 4
    with (
        Server(tmp_path_factory.mktemp("east"), env=env) as east,
        Server(tmp_path_factory.mktemp("west"), env=env) as west,
    ):
        yield east, west
        east.craps("audit", "--replay")
        assert " ERROR " not in east.output + west.output


@pytest.fixture
async def enter():
    """Connects a client, and closes it after the test."""
    async with AsyncExitStack() as stack:
        yield stack.enter_async_context


async def seat_apart(enter, joins_at, plays_at, code, name, visitor=None):
    visitor = visitor or Visitor()
    await visitor.join(joins_at.url, code, name)
    return await enter(Client(plays_at.url, code, visitor))


async def practice_table(pair, enter, name):
    """Its host, who is on the first server, and a spectator on the second."""
    east, west = pair
    visitor = Visitor()
    await visitor.join(east.url, east.table(), name)
    code = east.python(_PRACTICE_TABLE.format(host=name))
    host = await seat_apart(enter, west, east, code, name, visitor)
    return host, await enter(Client(west.url, code))


def bets_shown(client):
    return {player["name"]: player["bets"] for player in client.table["players"]}


async def see_the_same_game(ann, bob):
    await ann.do("bet", spot="pass", cents=1000)
    await bob.do("bet", spot="field", cents=500)
    await bob.do("chat", text="Good luck")
    both = {"Ann": {"pass": 1000}, "Bob": {"field": 500}}
    for each in (ann, bob):
        await each.until(lambda each=each: bets_shown(each) == both and each.chat)
    assert await bob.attempt("throw", seed="mine") == "not_shooter"

    thrown, seen = await ann.throw(), await bob.sees_throw(1)

    assert (seen["dice"], seen["proof"]) == (thrown["dice"], thrown["proof"])
    (result,) = seen["results"]
    assert result["net"] == {2: 1000, 12: 1500, 5: -500, 6: -500, 7: -500, 8: -500}.get(
        sum(seen["dice"]), 500
    )
    await ann.until(lambda: ann.table["commitment"] != thrown["proof"]["commitment"])
    await bob.until(lambda: bob.table == ann.table)


async def test_players_on_different_servers_see_the_same_game(pair, enter):
    east, west = pair
    code = east.table(betting_seconds=0, shooter_seconds=0)
    ann = await seat_apart(enter, west, east, code, "Ann")
    bob = await seat_apart(enter, east, west, code, "Bob")
    await see_the_same_game(ann, bob)


async def test_players_on_different_workers_see_the_same_game(tmp_path, postgres, redis):
    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    with Server(tmp_path, "--workers", "2", env=env) as server:

        def worker_of(client):
            port = client.socket.local_address[1]
            for worker in psutil.Process(server.process.pid).children():
                if any(each.raddr and each.raddr.port == port for each in worker.net_connections()):
                    return worker
            return None

        code = server.table(betting_seconds=0, shooter_seconds=0)
        async with await Client.join(server.url, code, "Ann") as ann:
            bob = Client(server.url, code)
            await bob.visitor.join(server.url, code, "Bob")
            first = wait_until(lambda: worker_of(ann))
            first.suspend()  # so that the other one accepts Bob
            try:
                opening = asyncio.create_task(bob.open())
                await asyncio.to_thread(wait_until, lambda: bob.socket, "Bob to be accepted")
            finally:
                first.resume()
            async with await opening:
                assert worker_of(bob) not in (first, None)
                await see_the_same_game(ann, bob)
        server.craps("audit", "--replay")


async def test_a_command_sent_to_both_servers_at_once_happens_once(pair, enter):
    east, west = pair
    here = await seat_apart(enter, east, east, east.table(), "Cy")
    there = await enter(Client(west.url, here.code, here.visitor))
    for _ in range(10):
        command = here.command("bet", spot="pass", cents=500)
        answers = await asyncio.gather(here.submit(command), there.submit(command))
        assert [answer["type"] for answer in answers] == ["ack", "ack"]
    assert here.me["bets"] == there.me["bets"] == {"pass": 5000}

    throws = (each.attempt("throw", seed=each.urls[0], roll=1) for each in (here, there))
    assert sorted(await asyncio.gather(*throws)) == ["", "too_late"]


async def test_a_bankroll_spent_on_one_server_changes_on_the_other(pair, enter):
    east, west = pair
    first, second = east.tables(2)
    here = await seat_apart(enter, east, east, first, "Di")
    there = await seat_apart(enter, west, west, second, "Di", here.visitor)
    await here.do("bet", spot="pass", cents=2500)
    await there.until(lambda: there.me["bankroll"] == 97_500)
    assert there.me["bets"] == {}


async def test_the_houses_timer_fires_once_although_both_servers_sweep(pair, enter):
    host, watcher = await practice_table(pair, enter, "Ed")
    await host.do("auto_throw", seconds=2)
    await watcher.sees_throw(3)
    await host.do("auto_throw", seconds=0)

    times = [float(at) for at in pair[0].python(_THROW_TIMES.format(code=host.code)).split()]
    assert len(times) >= 3
    assert all(later - earlier > 1.99 for earlier, later in pairwise(times))


async def test_an_idle_shooter_is_sat_out_and_the_dice_move_one_seat(pair, enter):
    east, west = pair
    code = east.table(betting_seconds=0, shooter_seconds=3)
    watcher = await enter(Client(west.url, code))
    await seat_apart(enter, east, east, code, "Fay")
    gus = await seat_apart(enter, west, west, code, "Gus")

    await watcher.until(lambda: watcher.shooter == 2)

    assert [player["status"] for player in watcher.table["players"]] == ["sitting_out", "present"]
    await gus.until(lambda: gus.has_dice)
    await gus.do("bet", spot="pass", cents=500)
    assert (await gus.throw())["roll"] == 1


async def test_a_bot_bets_once_a_throw_and_shoots_for_both_servers(pair, enter):
    host, watcher = await practice_table(pair, enter, "Hal")
    await host.do("set_dice", dice=[[3, 4], [2, 2], [1, 3]])
    await host.do("add_bot", strategy="pass")
    await host.do("sit_out", on=True)

    throws = [await watcher.sees_throw(roll) for roll in (1, 2, 3)]
    await host.do("pause", on=True)

    assert [throw["dice"] for throw in throws] == [[3, 4], [2, 2], [1, 3]]
    await watcher.until(lambda: watcher.table["status"] == "paused")
    bot = next(player for player in watcher.table["players"] if player["bot"])
    assert {throw["thrower"] for throw in throws} == {bot["name"]}
    results = pair[1].python(
        "from crapsgame.models import PlayerResult\n"
        f"rows = PlayerResult.objects.filter(table__code={host.code!r}, throw__roll__lte=3)\n"
        "print(*(row.net_cents for row in rows.order_by('id') if row.net_cents))"
    )
    assert results == "500 500"


async def test_long_sheets_of_real_dice_do_not_use_up_the_connections(pair, enter):
    east, _ = pair
    teacher = await enter(await ClassScreen.start(east.url))
    await teacher.do("lesson", value="fair-dice")
    steps = LESSONS["fair-dice"].steps
    await teacher.do("go", value=["real_dice" in each.teacher_orders for each in steps].index(True))
    sheet = {"text": "3-4\n" * MOST_READ_AT_ONCE, "confirm": "on"}
    for _ in range(21):  # the pool has 20
        answer = await teacher.visitor.fetch(east.url, f"/c/{teacher.code}/dice/", sheet)
        assert b'"used": true' in answer.body


async def test_a_class_shares_one_table_across_servers(pair, enter):
    east, west = pair
    teacher = await enter(await ClassScreen.start(east.url))
    phones = [await enter(await ClassScreen.student(each.url, teacher.code)) for each in pair]
    await teacher.do("lesson", value="one-table")
    await teacher.do("go", value=[step.slug for step in LESSONS["one-table"].steps].index("line"))

    students = []
    for phone, server in zip(phones, (west, east), strict=True):
        (felt,) = await phone.until(lambda phone=phone: phone.blocks("felt"), "the table")
        students.append(await enter(Client(server.url, felt["code"], phone.visitor)))
        await students[-1].do("bet", spot="pass", cents=1000)
    await teacher.until(lambda: teacher.blocks("felt"), "the table")
    await teacher.do("throw", value=1)

    first, second = [await student.sees_throw(1) for student in students]
    assert (first["dice"], first["results"]) == (second["dice"], second["results"])
    assert first["me"]["seat"] != second["me"]["seat"]
    await students[0].until(lambda: students[0].table["commitment"] != first["proof"]["commitment"])
    await students[1].until(lambda: students[1].table == students[0].table)
