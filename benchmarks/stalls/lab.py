"""A quiet table beside odds pages that nobody has opened yet, and beside long uploads."""

import asyncio
import json
import random
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks import bench
from benchmarks.stalls.quiet_table import REST_SECONDS, quiet_table
from crapsgame.lab.uploads import MAX_WEB_ROLLS
from tests.support.class_client import ClassScreen
from tests.support.client import Visitor
from tests.support.server import Server
from tests.support.strategies import heavy


def _table_paying(server: Server, more: int) -> str:
    return server.table(
        f"Pays {more} more",
        fire_pays=[24 + more, 249 + more, 999 + more],
        small_tall_pays=30 + more,
        all_pays=150 + more,
        hard_6_8_pays=9 + more,
        hop_easy_pays=15 + more,
    )


async def measure(people: int, pages: int, throws: int, rest_seconds: float) -> bool:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(people + pages))
    chance, visitor = random.Random(1), Visitor()
    rows = [f"{chance.randint(1, 6)},{chance.randint(1, 6)}\n" for _ in range(throws)]
    log, playable = (f"Die 1,Die 2\n{''.join(each)}" for each in (rows, rows[:MAX_WEB_ROLLS]))
    rolls = min(throws, MAX_WEB_ROLLS)

    with bench.casino() as server:
        codes = [_table_paying(server, more) for more in range(1, pages + 2)]
        teacher = await ClassScreen.start(server.url)
        await teacher.do("lesson", value="fair-dice")
        await visitor.fetch(server.url, "/lab/")

        async def odds(more: int) -> None:
            page = await Visitor().fetch(server.url, f"/t/{codes[more - 1]}/odds/")
            assert f"Pays {150 + more}:1".encode() in page.body, page.body[-2000:]

        async def one_page() -> None:
            await asyncio.gather(*(odds(1) for _ in range(people)))

        async def many_pages() -> None:
            await asyncio.gather(*map(odds, range(2, pages + 2)))

        async def in_the_lab() -> None:
            read = await asyncio.to_thread(_post, f"{server.url}/lab/dice/", log)
            assert f"{throws:,} throws" in read["words"], read

        async def in_class() -> None:
            for more in ({}, {"confirm": "yes"}):
                url = f"{server.url}/c/{teacher.code}/dice/"
                read = await asyncio.to_thread(_upload, url, teacher.visitor, log, more)
                assert f"Read {throws:,} throws" in read["message"], read

        async def as_a_field() -> None:
            path, form = f"/c/{teacher.code}/dice/", {"text": log}
            assert b"chart" in (await teacher.visitor.fetch(server.url, path, form)).body

        async def ask(path: str, **form: object) -> bytes:
            answer = await visitor.fetch(server.url, path, {"bankroll": 10**8, "seed": 1} | form)
            return answer.body.splitlines()[-1]

        async def played() -> None:
            for path in ("/lab/run/", "/lab/trace/"):
                last = await ask(path, strategy="iron-cross", length="dice", dice=playable)
                assert last.startswith(b'{"result"'), last

        async def strategies() -> None:
            last = await ask("/lab/run/", own=[*map(heavy, range(20))], sessions=1, rolls=10)
            assert last.startswith(b'{"result"'), last

        works = {
            f"{people} people opening one odds page": one_page,
            f"{pages} odds pages with different payouts": many_pages,
            f"a log of {throws:,} throws in the lab": in_the_lab,
            f"a log of {throws:,} throws shown and used in class": in_class,
            "that log sent as a form's field": as_a_field,
            f"a log of {rolls:,} throws played and watched": played,
            "20 heavy strategies read and played": strategies,
        }
        async with quiet_table(server, rest_seconds) as table:
            for name, work in works.items():
                started = perf_counter()
                async with table.beside(name):
                    await work()
                print(f"{name}: {perf_counter() - started:.1f} s")
        await teacher.close()
        return table.verdict()


def _upload(url: str, visitor: Visitor, file: str, fields: dict[str, str]) -> dict:
    """As a file in a form, which is how the teacher's page sends even a paste."""
    named = {f'name="{name}"': value for name, value in fields.items()}
    named['name="file"; filename="throws.csv"'] = file
    body = "".join(
        f"--part\r\nContent-Disposition: form-data; {name}\r\n\r\n{value}\r\n"
        for name, value in named.items()
    )
    headers = visitor.headers | {
        "Content-Type": "multipart/form-data; boundary=part",
        "X-CSRFToken": visitor.cookies["csrftoken"],
    }
    return _post(url, f"{body}--part--\r\n", headers)


def _post(url: str, body: str, headers: dict[str, str] | None = None) -> dict:
    sent = Request(url, body.encode(), headers or {"Content-Type": "text/plain"})
    with build_opener(ProxyHandler({})).open(sent) as answer:
        return json.load(answer)


if __name__ == "__main__":
    bench.run(
        measure,
        people=(30, "who open one page"),
        pages=(20, "with different payouts"),
        throws=(100_000, "in a dice log"),
        rest_seconds=(REST_SECONDS, "to time the table at rest"),
    )
