"""The classroom benchmark as on Windows, where every phone holds all that a browser may."""

import asyncio
import sys

from benchmarks import bench, classroom
from tests.support.page_loads import KEPT_CONNECTIONS
from tests.support.phones import Phone
from tests.support.server import Server

JOIN_SECONDS = 30
# A browser would let them lapse after a minute. Here they are kept for the whole lesson.
REUSE_SECONDS = 40


async def measure(students: int, pause: float, lessons: int) -> bool:
    with bench.casino((sys.executable, "-m", "tests.support.select_only")) as server:
        return await hold_full_class(server, students, pause, lessons)


async def hold_full_class(server: Server, students: int, pause: float, lessons: int = 1) -> bool:
    numbers, is_over = classroom.chosen(lessons), asyncio.Event()
    ended = asyncio.create_task(is_over.wait())

    async def keep(phone: Phone) -> int:
        """Returns how many of its connections and sockets it has had to open again."""
        lost = 0
        while not is_over.is_set():
            await asyncio.wait([ended], timeout=REUSE_SECONDS)
            lost += await phone.visitor.use_every_connection()
        return lost + len(phone.close_codes)

    async with classroom.at_the_felt(server) as room:
        seconds, _ = await room.arrive(students)
        await asyncio.gather(*(phone.visitor.use_every_connection() for phone in room.phones))
        keeping = asyncio.gather(*map(keep, room.phones))
        met = [classroom.joined_in_time(seconds, JOIN_SECONDS)]
        met += [(await room.play(each, pause))[0] for each in numbers]
        is_over.set()
        wanted = students * (KEPT_CONNECTIONS + 1)
        held = wanted - sum(await keeping)
    told = f"{held:,} of {wanted:,} connections held"
    return all([*met, bench.verdict(told, "all", held == wanted)])


if __name__ == "__main__":
    bench.run(measure, **classroom.flags(lessons=1))
