"""A quiet table beside a class of cold phones, and beside a large class's table."""

import asyncio

from benchmarks import bench, classroom
from benchmarks.crowd import a_few_at_a_time, hang_up
from benchmarks.lessons import LESSONS
from benchmarks.stalls.quiet_table import REST_SECONDS, QuietTable, quiet_table
from casino.serving.garbage import SETTLE_SECONDS
from tests.support.class_client import ClassScreen
from tests.support.phones import Phone
from tests.support.server import Server

# Or one piece of work would count against the one before.
_APART_SECONDS = 0.2
# For what follows from a piece of work, such as tidying up.
_AFTERMATH_SECONDS = 1.0


async def measure(phones: int, seats: int, rest_seconds: float) -> bool:
    with bench.casino() as server:
        async with quiet_table(server, rest_seconds) as table:
            async with (
                classroom.at_the_felt(server) as room,
                table.beside(f"{phones:,} cold phones"),
            ):
                await room.arrive(phones)
            await _open_a_table(server, table, seats)
        return table.verdict()


async def _open_a_table(server: Server, table: QuietTable, seats: int) -> None:
    teacher = await ClassScreen.start(server.url)
    projector = await teacher.beside("projector").open()
    room = await a_few_at_a_time(Phone.scan(server.url, teacher.code) for _ in range(seats))
    async with table.beside(f"opening lesson 2, which seats {seats:,}"):
        await teacher.do("lesson", value=LESSONS["2"])
        for phone in room:
            await phone.until(lambda phone=phone: phone.frame["place"], "the lesson")
        await asyncio.sleep(_AFTERMATH_SECONDS)
    async with table.beside(f"{seats:,} felts opening"):
        await teacher.do("go", value=1)
        seated = {(await phone.at_table()).me["seat"] for phone in room}
    if len(seated) != seats:
        raise RuntimeError(f"{seats} students have {len(seated)} seats")
    await asyncio.sleep(_APART_SECONDS)
    async with table.beside(f"{seats:,} felts closing"):
        await teacher.do("go", value=0)
        for phone in room:
            await phone.until(lambda phone=phone: not phone.blocks("felt"), "the felt to go")
    await teacher.do("go", value=1)
    for phone in room:
        await phone.at_table()
    await asyncio.sleep(_APART_SECONDS)
    async with table.beside(f"{seats:,} phones hanging up"):
        await hang_up([teacher, projector, *room])
        await asyncio.sleep(SETTLE_SECONDS + _AFTERMATH_SECONDS)


if __name__ == "__main__":
    bench.run(
        measure,
        phones=(300, "that join lesson 2 at once"),
        seats=(1000, "students for whom the lesson's table opens"),
        rest_seconds=(REST_SECONDS, "for which the table is timed at rest"),
    )
