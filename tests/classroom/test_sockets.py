"""A class over real sockets."""

import asyncio
import json

import pytest

from tests.support.class_client import ClassScreen
from tests.support.client import Visitor
from tests.support.frames import stat
from tests.support.server import Server, wait_until


async def test_a_socket_opens_only_for_its_own_screen_of_its_own_class(server):
    async with (
        await ClassScreen.start(server.url) as teacher,
        await ClassScreen.start(server.url) as other_teacher,
        await ClassScreen.student(server.url, teacher.code) as student,
        await ClassScreen.student(server.url, other_teacher.code) as other_student,
    ):
        everything = ("teacher", "projector", "student")
        for visitor, screens in (
            (student.visitor, ("teacher", "projector")),
            (other_teacher.visitor, everything),
            (other_student.visitor, everything),
            (Visitor(), everything),
        ):
            for screen in screens:
                intruder = ClassScreen(server.url, teacher.code, visitor, screen)
                with pytest.raises(ConnectionError, match="4404"):
                    await intruder.open()
                assert intruder.frame is None
        assert await student.attempt("lesson", value="chance") == "not_here"


async def test_a_malformed_order_is_answered_and_the_socket_lives_on(server):
    async with await ClassScreen.start(server.url) as teacher:
        refusals = []
        teacher.listeners.append(
            lambda frame: frame["type"] == "refused" and refusals.append(frame)
        )
        wrong = [
            "not json",
            json.dumps({"id": "a"}),
            json.dumps({"type": "script", "id": "b", "dice": [[7, 1]]}),
            json.dumps({"type": "rename", "id": "c", "fields": {"name": "\0"}}),
            json.dumps({"type": "simulated", "id": "d", "value": 10**40}),
        ]
        for text in wrong:
            await teacher.send(text)
        await teacher.do("locked", value=True)
        assert [frame["code"] for frame in refusals] == ["malformed"] * len(wrong)
        assert '"dice.0.0"' in refusals[2]["message"]


async def test_a_class_survives_a_kill_with_every_answered_throw_counted_once(own_server):
    async with (
        await ClassScreen.start(own_server.url) as teacher,
        await ClassScreen.student(own_server.url, teacher.code) as phone,
    ):
        await teacher.do("lesson", value="chance")
        await teacher.do("go", value=2)
        await phone.reaches("Play 20 rounds")
        answered = phone.order_of(phone.button("Throw until this round ends"))
        await phone.submit(answered)
        before = phone.frame
        await asyncio.to_thread(own_server.restart)
        assert (await phone.submit(answered))["type"] == "ack"
        assert phone.close_codes and phone.frame == before
        await teacher.do("paused", value=True)
        assert stat(teacher.frame, "Rounds won").endswith(" of 1")


async def test_a_class_spread_over_two_servers_is_one_class(tmp_path, postgres, redis):
    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    env["CRAPS_SECRET_KEY"] = "shared by both servers " * 3
    with Server(tmp_path / "a", env=env) as one, Server(tmp_path / "b", env=env) as two:
        teacher = await ClassScreen.start(one.url)
        projector = await teacher.beside("projector", two.url).open()
        joins = (ClassScreen.student(each.url, teacher.code) for each in (one, two) * 3)
        phones = await asyncio.gather(*joins)
        await teacher.do("lesson", value="chance")
        await teacher.do("go", value=2)

        async def play(phone):
            await phone.reaches("Play 20 rounds")
            while button := phone.button("Throw until this round ends"):
                await phone.press(button)

        await asyncio.gather(*map(play, phones))
        await projector.until(lambda: projector.blocks("progress")[0]["done"] == 6)
        assert stat(projector.frame, "Rounds won").endswith(" of 120")

        # Both servers have a teacher's screen, so both run the race. They must show the same one.
        await projector.do("lesson", value="systems")
        await projector.do("go", value=2)
        await projector.do("stage", value=4)
        await projector.until(lambda: projector.blocks("lines"), "the race")
        await teacher.until(lambda: teacher.frame["slide"] == projector.frame["slide"])
        await projector.do("lesson", value="one-table")
        await projector.do("erase")
        await phones[0].reaches("This class has ended")
        await asyncio.gather(*(screen.close() for screen in (teacher, projector, *phones)))
        one.craps("audit")
        assert " ERROR " not in one.output + two.output


async def test_a_long_sheet_is_shown_refused_and_used_as_a_short_one_is(server):
    async with await ClassScreen.start(server.url) as teacher:

        async def send(text, **more):
            path = f"/c/{teacher.code}/dice/"
            answer = await teacher.visitor.fetch(server.url, path, {"text": text} | more)
            return json.loads(answer.body)

        await teacher.do("lesson", value="fair-dice")
        sheet = "3-4\n6-6\n" * 500
        assert (await send(sheet))["chart"]["values"] == [0, 0, 0, 0, 0, 500, 0, 0, 0, 0, 500]
        refused = await send(f"{sheet}3-7", confirm="yes")
        assert refused["message"].startswith("Line 1001") and "used" not in refused
        assert (await send(sheet, confirm="yes"))["used"]
        await teacher.until(lambda: "1,000" in str(teacher.frame), "the throws")


@pytest.mark.slow
async def test_a_simulation_under_way_is_finished_though_the_teachers_screen_closes(server):
    teacher = await ClassScreen.start(server.url)
    await teacher.do("lesson", value="systems")
    stored = "from crapsgame.models import Simulation; print(Simulation.objects.count())"
    before = server.python(stored)
    await teacher.do("go", value=2)
    await teacher.until(lambda: teacher.blocks("progress"), "the bar")
    await teacher.close()
    await asyncio.to_thread(wait_until, lambda: server.python(stored) != before, "the race")
