"""A whole class of cold phones joins lesson 2 from one address, and then plays the lessons."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from statistics import median
from time import perf_counter

from benchmarks import bench
from benchmarks.crowd import hang_up
from benchmarks.lessons import LESSONS, Sitting
from tests.support.class_client import ClassScreen
from tests.support.phones import Phone
from tests.support.server import CRAPS, Server

MOST_OF_THE_RELEASE = 1 / 5
JOIN_SECONDS = 10


@dataclass
class Class:
    server: Server
    teacher: ClassScreen
    projector: ClassScreen
    phones: list[Phone] = field(default_factory=list)

    async def arrive(self, students: int) -> tuple[float, float]:
        """All at once. Returns the seconds until the last felt is live, and the server's CPU."""
        url, code, projector = self.teacher.urls[0], self.teacher.code, self.projector

        async def reach_the_felt() -> float:
            self.phones.append(phone := await Phone.scan(url, code))
            await phone.at_table()
            return perf_counter() - started

        gc.disable()
        started, cpu = perf_counter(), bench.cpu_seconds(self.server)
        seconds = await asyncio.gather(*(reach_the_felt() for _ in range(students)))
        await projector.until(lambda: projector.frame["people"] == students, "everyone")
        cpu = bench.cpu_seconds(self.server) - cpu
        gc.enable()
        browsers = [phone.visitor for phone in self.phones]
        print(
            f"{students:,} phones, with {len(browsers[0].requests)} requests each on "
            f"{median(len(each.kept) for each in browsers):g} connections and 2 sockets: "
            f"{cpu:.2f} s of the server's CPU; "
            f"the median felt was live in {median(seconds):.1f} s, the last in {max(seconds):.1f} s"
        )
        return max(seconds), cpu

    async def play(self, number: str, pause: float) -> tuple[bool, float]:
        """Returns whether all came out right, and the server's CPU."""
        sitting, students = Sitting(self.teacher, self.projector, self.phones, pause), self.phones
        started, cpu = perf_counter(), bench.cpu_seconds(self.server)
        await sitting.play(LESSONS[number])
        seconds, cpu = perf_counter() - started, bench.cpu_seconds(self.server) - cpu
        print(f"lesson {number}: {seconds:.0f} s, and {cpu:.2f} s of the server's CPU")
        print(f"from a tap to its answer: {bench.spread(sitting.waits)}")
        matching, rows = await sitting.rows_that_match(LESSONS[number])
        verdicts = [
            bench.verdict(f"{len(sitting.refusals)} refusals", "none", not sitting.refusals),
            bench.verdict(
                f"{matching} of {rows} rows of results match what a phone did and saw",
                f"all {len(students)}",
                matching == rows == len(students),
            ),
            *(
                bench.verdict(f"{what}: {shown}", f"the phones' {theirs}", shown == theirs)
                for what, (shown, theirs) in sitting.totals.items()
            ),
        ]
        return all(verdicts), cpu


@asynccontextmanager
async def at_the_felt(server: Server, url: str = "") -> AsyncIterator[Class]:
    """A class with no students yet, whose table in lesson 2 is open."""
    teacher = await ClassScreen.start(url or server.url)
    room = Class(server, teacher, await teacher.beside("projector").open())
    await teacher.do("lesson", value=LESSONS["2"])
    await teacher.do("go", value=1)
    try:
        yield room
    finally:
        await hang_up([teacher, room.projector, *room.phones])


def flags(students: int = 300, lessons: int = 12345) -> dict[str, tuple[float, str]]:
    return {
        "students": (students, "in the class"),
        "pause": (0.1, "a student's mean seconds between taps"),
        "lessons": (lessons, "to play, a digit for each"),
    }


def chosen(lessons: int) -> list[str]:
    if not set(str(lessons)) <= LESSONS.keys():
        sys.exit(f"--lessons takes digits from 1 to {len(LESSONS)}, such as 13, not {lessons}.")
    return list(dict.fromkeys(str(lessons)))


def joined_in_time(seconds: float, most: float = JOIN_SECONDS) -> bool:
    return bench.verdict(f"all joined in {seconds:.1f} s", f"within {most} s", seconds <= most)


async def _arrival_cpu(name: str, program: Sequence[str], students: int) -> float:
    with bench.casino(program) as server:
        print(name, end=": ")
        async with at_the_felt(server) as room:
            return (await room.arrive(students))[1]


async def measure(students: int, pause: float, lessons: int, turns: int) -> bool:
    numbers, released, today = chosen(lessons), 0.0, 0.0
    with bench.release() as program:
        for _ in range(turns):
            released += await _arrival_cpu(f"Release {bench.RELEASE}", program, students)
            today += await _arrival_cpu("This checkout", CRAPS, students)
    met = bench.verdict(
        f"{today / released:.3f} of the release's CPU",
        f"at most {MOST_OF_THE_RELEASE}",
        today <= MOST_OF_THE_RELEASE * released,
    )
    with bench.casino() as server:
        async with at_the_felt(server) as room:
            await room.arrive(students)
            return all([met, *[(await room.play(each, pause))[0] for each in numbers]])


if __name__ == "__main__":
    bench.run(measure, **flags(), turns=(5, "arrivals on each side, each at a new server"))
