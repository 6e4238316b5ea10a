"""A quiet table, while the server folds a small table's long past and a large table's short one."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from time import monotonic

from benchmarks import bench
from benchmarks.stalls.quiet_table import REST_SECONDS, quiet_table
from tests.support.server import ROOT, Server, wait_until

_TABLES = ("throw", "playerresult", "transfer", "command")
_OLD_ROWS = " + ".join(
    f"(SELECT COUNT(*) FROM crapsgame_{name} WHERE table_id IN ({{ids}}))" for name in _TABLES
)
_FILL = """
from benchmarks.months import Past, dispatch
from crapsgame.services.table.configuring import close
for seats, throws, bets_each in ((8, {throws}, 2), ({seats}, 10, 3)):
    past = Past(seats, 3)
    past.play(throws, bets_each)
    with dispatch.locked(past.table.id) as live:
        close(live, "a benchmark")
    print(past.table.id)
"""
# The long chores start as soon as the setting is on, and not at their turn in ten minutes.
_SOONER = """
import os, django
from casino.cli import main
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup()
from crapsgame.services.house import upkeep
from crapsgame.models import Casino
def once_it_is_on(chores=upkeep.long_chores):
    if Casino.current().history_days:
        yield from chores()
upkeep.INTERVAL_SECONDS, upkeep.CHORES, upkeep.long_chores = 0.5, (), once_it_is_on
main()
"""


async def measure(throws: int, seats: int, rest_seconds: float) -> bool:
    with bench.casino() as server:
        server.stop()
        server.env["PYTHONPATH"] = str(ROOT)
        ids = ", ".join(server.python(_FILL.format(throws=throws, seats=seats)).split())
        server.program = (sys.executable, "-c", _SOONER)
        rows = _ask(server, _OLD_ROWS.format(ids=ids))
        server.start()
        done = f"SUM(finished) = 2 FROM crapsgame_checkpoint WHERE table_id IN ({ids})"
        async with quiet_table(server, rest_seconds) as table:
            with closing(_database(server)) as database, database:
                database.execute("UPDATE crapsgame_casino SET history_days = 30")
            started = monotonic()
            async with table.beside("folding"):
                await asyncio.to_thread(wait_until, lambda: _ask(server, done), "folding", 600)
            seconds = monotonic() - started
        rows -= _ask(server, _OLD_ROWS.format(ids=ids))
        print(f"{rows:,} rows folded in {seconds:.1f} s: {rows / seconds:,.0f} a second")
        server.craps("audit", "--replay")
        return table.verdict()


def _database(server: Server) -> sqlite3.Connection:
    return sqlite3.connect(server.home / "casino.sqlite3", timeout=60)


def _ask(server: Server, what: str) -> int:
    with closing(_database(server)) as database:
        return database.execute(f"SELECT {what}").fetchone()[0]


if __name__ == "__main__":
    bench.run(
        measure,
        throws=(800, "throws at the table of 8"),
        seats=(300, "seats at the large table"),
        rest_seconds=(REST_SECONDS, "seconds at rest"),
    )
