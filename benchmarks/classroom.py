"""A whole class joins from one address, then plays the first lesson to its end."""

import asyncio
import csv
import io
import json
import random
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import perf_counter

from benchmarks import bench
from tests.support.class_client import ClassScreen
from tests.support.frames import stat
from tests.support.server import Server

ROUNDS_EACH = 20
JOIN_SECONDS = 10
# One order in this many is sent twice, as a phone does when it reconnects before the answer.
RESENT_ONE_IN = 10


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    largest_frame: int = 0

    def note(self, frame: dict) -> None:
        self.largest_frame = max(self.largest_frame, len(json.dumps(frame)))
        if frame["type"] == "refused":
            self.refusals.append(frame["code"])


async def measure(students: int, pause: float) -> bool:
    with bench.casino() as server:
        return await hold_class(server, server.url, students, pause)


async def hold_class(
    server: Server,
    url: str,
    students: int,
    pause: float,
    arrive: Callable[[str, str], Awaitable[ClassScreen]] = ClassScreen.student,
    join_seconds: float = JOIN_SECONDS,
) -> bool:
    # Every phone asks at once, and not a few at a time.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(students))
    tally, chance = Tally(), random.Random(1)
    teacher = await ClassScreen.start(url)
    projector = await teacher.beside("projector").open()
    started, cpu = perf_counter(), bench.cpu_seconds(server)
    joins = (arrive(url, teacher.code) for _ in range(students))
    phones = await asyncio.gather(*joins)
    await projector.until(lambda: projector.frame["people"] == students, "everyone")
    joining = perf_counter() - started
    print(f"server CPU while joining: {bench.cpu_seconds(server) - cpu:.1f} s")
    for phone in phones:
        phone.listeners.append(tally.note)

    started, cpu = perf_counter(), bench.cpu_seconds(server)
    playing = asyncio.gather(*(_take_part(phone, tally, chance, pause) for phone in phones))
    shown = await _teach(teacher, projector, students)
    seen = dict(await playing)
    seconds, cpu = perf_counter() - started, bench.cpu_seconds(server) - cpu
    print(f"the lesson: {seconds:.0f} s, with the server using {cpu / seconds:.0%} of a core")
    print(f"from a tap to its answer: {bench.spread(tally.waits)}")
    print(f"largest frame to a student: {tally.largest_frame:,} bytes")

    stored = await _download(server, teacher)
    await asyncio.gather(*(screen.close() for screen in (teacher, projector, *phones)))
    rounds, wins = students * ROUNDS_EACH, sum(each.count("W") for each, _ in seen.values())
    agreeing = sum(stored.get(name) == own for name, own in seen.items())
    verdicts = [
        bench.verdict(
            f"{students} joined in {joining:.1f} s",
            f"within {join_seconds} s",
            joining <= join_seconds,
        ),
        bench.verdict(f"{len(tally.refusals)} refusals", "none", not tally.refusals),
        bench.verdict(
            f"{agreeing} of {len(stored)} rows of results match the throws that a phone made",
            f"all {students}",
            agreeing == len(stored) == students,
        ),
        bench.verdict(
            f"the projector counted {shown} rounds won",
            f"the phones' {wins:,} of {rounds:,}",
            shown == f"{wins:,} of {rounds:,}",
        ),
    ]
    return all(verdicts)


async def _teach(teacher: ClassScreen, projector: ClassScreen, students: int) -> str:
    """Presses Next whenever everyone is done. Returns the projector's count of the rounds."""
    await teacher.do("lesson", value="chance")
    counted = ""
    while teacher.frame["next"]["order"]["type"] != "lesson":
        if teacher.frame["has_task"]:
            await teacher.until(
                lambda: all(each["done"] for each in teacher.frame["roster"]), "the class", 900
            )
        if teacher.frame["title"] == "Play 20 rounds":
            await projector.until(lambda: projector.blocks("progress")[0]["done"] == students)
            counted = stat(projector.frame, "Rounds won")
        await teacher.press(teacher.frame["next"])
    return counted


async def _take_part(
    phone: ClassScreen, tally: Tally, chance: random.Random, pause: float
) -> tuple[str, tuple[str, int]]:
    """Returns the student's name, with their rounds as they follow from the dice, and throws."""

    async def tap(order: dict) -> None:
        await asyncio.sleep(chance.uniform(0, 2 * pause))
        started = perf_counter()
        await phone.submit(order)  # after `unavailable`, the dice on show are the last throw's
        tally.waits.append(perf_counter() - started)

    await phone.reaches("Make a prediction")
    await tap(phone.command("predict", value=chance.randrange(20, 70)))
    await phone.reaches("Play 20 rounds")
    rounds, point, throws = "", 0, 0
    while len(rounds) < ROUNDS_EACH:
        order = phone.order_of(phone.button("Throw"))
        await tap(order)
        throws += 1
        result, point = _judge(point, sum(phone.blocks("dice")[0]["throws"][0]))
        rounds += result
        if len(rounds) < ROUNDS_EACH and not chance.randrange(RESENT_ONE_IN):
            await phone.submit(order, insist=False)
    await phone.until(lambda: phone.frame["title"] == "How close were we?", "the end", 900)
    return phone.frame["name"], (rounds, throws)


def _judge(point: int, total: int) -> tuple[str, int]:
    """The pass line once more, so that the server's count has something to be checked against."""
    if point:
        return ("W", 0) if total == point else ("L", 0) if total == 7 else ("", point)
    return ("W", 0) if total in (7, 11) else ("L", 0) if total in (2, 3, 12) else ("", total)


async def _download(server: Server, teacher: ClassScreen) -> dict[str, tuple[str, int]]:
    response = await teacher.visitor.fetch(server.url, f"/c/{teacher.code}/results/chance.csv")
    rows = csv.DictReader(io.StringIO(response.body.decode("utf-8-sig")))
    return {row["Student"]: (row["Rounds in order"], int(row["Throws"])) for row in rows}


if __name__ == "__main__":
    bench.run(
        measure,
        students=(300, "in the class"),
        pause=(0.5, "a student's mean seconds between taps"),
    )
