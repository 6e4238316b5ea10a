"""Standings and My history in two casinos, one with ten times the history of the other."""

from statistics import median
from time import perf_counter

from benchmarks import bench
from benchmarks.crowd import newcomers
from tests.support.server import ROOT, Server

MOST_RATIO = 1.25
SEATS = 4
PAGES = {
    "standings": ("/t/{code}/standings/", "Player"),
    "the TV's list": ("/t/{code}/roster/", "Player"),
    "My history": ("/history/", "The odds predicted"),
    "My history at the table": ("/history/?table={code}", "The odds predicted"),
}
_FILL = """
from benchmarks.past import play
from crapsgame.services.house.upkeep import long_chores
play({code!r}, {throws})
list(long_chores())
"""


async def measure(throws: int, repeats: int) -> bool:
    with bench.casino() as short, bench.casino() as long:
        casinos = {short: await _fill(short, throws), long: await _fill(long, 10 * throws)}
        ratios = []
        for name, (path, shown) in PAGES.items():
            times: dict[Server, list[float]] = {short: [], long: []}
            for _ in range(repeats):
                for server, (code, cookie) in casinos.items():
                    started = perf_counter()
                    page = server.get(path.format(code=code), {"Cookie": cookie})
                    times[server].append(perf_counter() - started)
                    if shown not in page.body.decode():
                        raise RuntimeError(f"{name} answered {page.status}, without {shown!r}")
            few, many = median(times[short]), median(times[long])
            ratios.append(many / few)
            first = f"first visit {times[short][0] * 1000:.0f} and {times[long][0] * 1000:.0f} ms"
            print(
                f"{name:24} {few * 1000:6.1f} ms {many * 1000:6.1f} ms {many / few:5.2f} ×, {first}"
            )
        measured = f"after {10 * throws:,} throws, at worst {max(ratios):.2f} × the time"
        return bench.verdict(measured, f"at most {MOST_RATIO} ×", max(ratios) <= MOST_RATIO)


async def _fill(server: Server, throws: int) -> tuple[str, str]:
    """The chores are done once afterwards, as a server does them every ten minutes."""
    (code,) = server.tables(1, minimum=1, betting_seconds=0, shooter_seconds=0)
    visitors = await newcomers(server, code, SEATS)
    for number, visitor in enumerate(visitors):
        await visitor.join(server.url, code, f"Player {number}")
    server.stop()
    server.env["PYTHONPATH"] = str(ROOT)
    server.python(_FILL.format(code=code, throws=throws))
    server.start()
    return code, visitors[0].headers["Cookie"]


if __name__ == "__main__":
    bench.run(
        measure,
        throws=(500, "throws in the short history"),
        repeats=(31, "requests for each page"),
    )
