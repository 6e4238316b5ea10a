"""Lesson 3's race and sessions, when every student picks a built-in and when each has their own."""

import asyncio
import csv
import io
import random
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice, pairwise
from time import perf_counter

import psutil

from benchmarks import bench
from crapsgame.lab.strategies import InvalidStrategy, built_ins, read_strategy
from tests.support.class_client import ClassScreen
from tests.support.server import Server
from tests.support.strategies import generated, generated_2

MOST_TIMES = 5
MOST_SECONDS_STILL = 5


def systems(count: int) -> list[str]:
    """All different: half are built-ins with other sizes, and half are drawn at random."""
    chance, found = random.Random(1), {}

    def resized(source: str) -> str:
        def size(old: re.Match[str]) -> str:
            return f"{old[1]}{chance.randint(2, 30) / 10}"

        return re.sub(r"(?m)^(units = \[?)[\d.]+", size, source)

    makers = [
        lambda: read_strategy(resized(chance.choice(built_ins()).source)),
        lambda: chance.choice([generated, generated_2])(chance),
    ]
    while len(found) < count:
        with suppress(InvalidStrategy):
            strategy = makers[len(found) % 2]()
            found[strategy.play] = strategy.source
    return list(found.values())


async def measure(students: int) -> bool:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(30))
    names = islice(cycle(each.name for each in built_ins()), students)
    usual, _ = await _lesson("pick", list(names))
    own, bar = await _lesson("build", systems(students))
    still = max((b[0] - a[0] for a, b in pairwise(bar)), default=0)
    falls = sum(b[1] < a[1] for a, b in pairwise(bar))
    return all(
        [
            bench.verdict(
                f"own systems take {own / usual:.1f} × the CPU of built-ins",
                f"at most {MOST_TIMES} ×",
                own <= MOST_TIMES * usual,
            ),
            bench.verdict(f"the bar went back {falls} times", "never", not falls),
            bench.verdict(
                f"it stood still for {still:.1f} s at most",
                f"at most {MOST_SECONDS_STILL} s",
                still <= MOST_SECONDS_STILL,
            ),
        ]
    )


async def _lesson(order: str, picks: Sequence[str]) -> tuple[float, list[tuple[float, float]]]:
    """The CPU seconds from Pick to the sessions' results, and each time that their bar moved."""
    bar: list[tuple[float, float]] = []

    def note(_frame: dict) -> None:
        for block in teacher.blocks("progress"):
            if block["label"].startswith("Playing") and (not bar or bar[-1][1] != block["done"]):
                bar.append((perf_counter(), block["done"]))

    with bench.casino() as server:
        teacher = await ClassScreen.start(server.url)
        await teacher.do("lesson", value="systems")
        await teacher.do("go", value=1)
        phones = await asyncio.gather(
            *(ClassScreen.student(server.url, teacher.code) for _ in picks)
        )
        await asyncio.gather(*(p.do(order, value=v) for p, v in zip(phones, picks, strict=True)))
        started, cpu = perf_counter(), bench.cpu_seconds(server)
        workers = _workers_seconds(server)

        await teacher.do("go", value=2)
        await teacher.until(lambda: teacher.blocks("lines"), "the race", 600)
        raced = perf_counter()
        teacher.listeners.append(note)
        await teacher.do("go", value=3)
        await teacher.until(lambda: teacher.blocks("spans") or len(bar) > 2, "the sessions", 600)
        await teacher.close()
        await asyncio.sleep(1)
        teacher = teacher.beside("teacher")
        teacher.listeners.append(note)
        await teacher.open()
        await teacher.until(lambda: teacher.blocks("spans"), "the sessions", 600)

        cpu, workers = bench.cpu_seconds(server) - cpu, _workers_seconds(server) - workers
        print(
            f"{len(set(picks))} systems: the race in {raced - started:.1f} s, the sessions in "
            f"{perf_counter() - raced:.1f} s; {cpu:.1f} s of CPU, {workers:.1f} of them simulating"
        )
        sheet = await teacher.visitor.fetch(server.url, f"/c/{teacher.code}/results/systems.csv")
        rows = list(csv.DictReader(io.StringIO(sheet.body.decode("utf-8-sig"))))
        assert sum(bool(row["Race result"] and row["Average"]) for row in rows) == len(picks)
        await asyncio.gather(*(screen.close() for screen in (teacher, *phones)))
    return cpu, bar


def _workers_seconds(server: Server) -> float:
    own = psutil.Process(server.process.pid).cpu_times()
    return bench.cpu_seconds(server) - own.user - own.system


if __name__ == "__main__":
    bench.run(measure, students=(300, "in the class"))
