"""What it costs to find that nothing is due, with one table and with many, beside the release."""

import json

from benchmarks import bench
from tests.support.server import Server

MOST_RATIO = 1.5
_TODAY = "from crapsgame.services.table.sweep import Sweep; due_tables = Sweep().due_tables"
# Half of the tables are in play, with a deadline to come. The rest keep seats for absent people.
# Leases have been renewed for a minute, which on PostgreSQL leaves dead rows behind.
_FILL_AND_TIME = """
import json, statistics, time
from django.db import connection
from crapsgame.models import Player, Scope, Seat, Table
{finder}

def sweep():
    due_tables()  # prepares its statements
    times = []
    for _ in range({sweeps}):
        time.sleep(0.2)
        started = time.perf_counter()
        assert not due_tables()
        times.append(time.perf_counter() - started)
    return statistics.mean(times)

few, model = sweep(), Table.objects.values().first()
scope = Scope.objects.create(kind="practice")
people = Player.objects.bulk_create(Player(name="P") for _ in range(8))
kinds = [dict(due_at=time.time() + 3600), dict(kind="practice", scope_id=scope.id)]
tables = Table.objects.bulk_create(
    Table(**model | dict(id=None, code=f"T{{n}}") | kinds[n % 2]) for n in range({tables})
)
Seat.objects.bulk_create(
    Seat(table=table, player=each, number=each.id, away=not table.due_at, seen_at=time.time() - 60)
    for table in tables for each in people
)
for age in range(60, -1, -5):
    Seat.objects.filter(away=False).update(seen_at=time.time() - age + 60 * (age == 0))
print(json.dumps([few, sweep()]))
"""


async def measure(tables: int, sweeps: int, workers: int) -> bool:
    def timed(server: Server, name: str, finder: str) -> float:
        server.stop()  # its own sweeps would act on the seats
        source = _FILL_AND_TIME.format(finder=finder, tables=tables, sweeps=sweeps)
        few, many = json.loads(server.python(f"exec({source!r}, {{}})"))
        print(f"{name}: {few * 1000:.2f} ms, and {many * 1000:.2f} ms with {tables * 8:,} seats")
        return float(many / few)

    with bench.release() as program, bench.casino(program, workers) as server:
        timed(server, "the release", "from crapsgame.services.dealer import due_tables")
    with bench.casino(workers=workers) as server:
        ratio = timed(server, "today", _TODAY)
        return bench.verdict(f"{ratio:.2f} ×", f"at most {MOST_RATIO} ×", ratio <= MOST_RATIO)


if __name__ == "__main__":
    bench.run(
        measure,
        tables=(12_500, "tables of 8"),
        sweeps=(50, "timed in each casino, five a second"),
        workers=bench.WORKERS,
    )
