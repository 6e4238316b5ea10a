"""What it costs to find that nothing is due, with one table and with many, beside the release."""

import json

from benchmarks import bench
from tests.support.server import Server

MOST_RATIO = 1.5
# Half of the tables are in play, with a deadline to come. The rest keep seats for absent people.
# Leases have been renewed for a minute, which on PostgreSQL leaves dead rows behind.
_FILL_AND_TIME = """
import json, statistics, time
from django.db import connection
from crapsgame.models import Player, Scope, Seat, Table
from {module} import due_tables

def sweep():
    times = []
    for _ in range({sweeps}):
        started = time.perf_counter()
        assert not due_tables()
        times.append(time.perf_counter() - started)
    return statistics.median(times)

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
many = sweep()
connection.cursor().execute("VACUUM")
print(json.dumps([few, many, sweep()]))
"""


async def measure(tables: int, sweeps: int, workers: int) -> bool:
    def timed(server: Server, name: str, module: str) -> float:
        server.stop()  # its own sweeps would act on the seats
        source = _FILL_AND_TIME.format(module=module, tables=tables, sweeps=sweeps)
        few, many, vacuumed = json.loads(server.python(f"exec({source!r}, {{}})"))
        print(
            f"{name}: {few * 1000:.3f} ms, and {many * 1000:.3f} ms with {tables * 8:,} seats "
            f"({vacuumed * 1000:.3f} ms after a vacuum)"
        )
        return float(many / few)

    with bench.release() as program, bench.casino(program, workers) as server:
        timed(server, "the release", "crapsgame.services.dealer")
    with bench.casino(workers=workers) as server:
        ratio = timed(server, "today", "crapsgame.services.table.sweep")
        return bench.verdict(f"{ratio:.2f} ×", f"at most {MOST_RATIO} ×", ratio <= MOST_RATIO)


if __name__ == "__main__":
    bench.run(
        measure,
        tables=(12_500, "tables of 8"),
        sweeps=(200, "timed in each casino"),
        workers=bench.WORKERS,
    )
