"""The admin's pages with a million ledger rows, against the same pages with a thousand."""

from statistics import median
from time import perf_counter

from benchmarks import bench
from tests.support.server import ROOT, Server

FEW = 1000
MOST_RATIO = 1.5
PAGES = {
    "the floor": "",
    "tables": "crapsgame/table/",
    "players": "crapsgame/player/",
    "the busy player": "crapsgame/player/2/change/",
    "ledger, newest": "crapsgame/transfer/",
    "ledger, oldest": "crapsgame/transfer/?before=100",
    "ledger of the busy player": "crapsgame/transfer/?bankroll=2",
    "ledger of a player long gone": "crapsgame/transfer/?bankroll=1",
    "ledger of a table": "crapsgame/transfer/?table=2",
    "grants": "crapsgame/transfer/?reason=grant",
    "throws of a table": "crapsgame/throw/?table=2",
    "bets of a player long gone": "crapsgame/playerresult/?player=1",
}


async def measure(rows: int, repeats: int) -> bool:
    with bench.casino() as small, bench.casino() as large:
        cookies = {small: _fill(small, FEW), large: _fill(large, rows)}
        ratios = []
        for name, path in PAGES.items():
            times: dict[Server, list[float]] = {small: [], large: []}
            for _ in range(repeats):
                for server, cookie in cookies.items():
                    started = perf_counter()
                    status = server.get(f"/admin/{path}", {"Cookie": cookie}).status
                    times[server].append(perf_counter() - started)
                    if status != 200:
                        raise RuntimeError(f"/admin/{path} answered {status}")
            few, many = median(times[small]), median(times[large])
            ratios.append(many / few)
            print(f"{name:30} {few * 1000:7.1f} ms {many * 1000:7.1f} ms {many / few:6.2f} ×")
    measured = f"with {rows:,} rows, at worst {max(ratios):.2f} × the time with {FEW:,}"
    return bench.verdict(measured, f"at most {MOST_RATIO} ×", max(ratios) <= MOST_RATIO)


def _fill(server: Server, rows: int) -> str:
    server.env["PYTHONPATH"] = str(ROOT)
    return server.python(f"from benchmarks.long_ledger import fill; print(fill({rows}))")


if __name__ == "__main__":
    bench.run(
        measure,
        rows=(1_000_000, "ledger rows in the large casino"),
        repeats=(21, "requests for each page"),
    )
