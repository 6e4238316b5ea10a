"""What a throw and a bet store, and how the database grows with and without folding."""

import json
import tempfile
from itertools import pairwise

from benchmarks import bench
from tests.support.server import ROOT, Server

MOST_SHARE = 0.05
_THROWS_A_YEAR = 365 * 24 * 360
_PLAY = "from benchmarks.months import growth; growth({months}, {throws})"


async def measure(months: int, throws: int) -> bool:
    with tempfile.TemporaryDirectory(prefix="craps-benchmark-") as home:
        casino = Server(home, cwd=ROOT, env={"PYTHONPATH": str(ROOT)})
        casino.craps("migrate")
        told = casino.python(_PLAY.format(months=months, throws=throws))
        print(casino.craps("audit", "--replay").stdout.splitlines()[0])
    folded, kept, a_throw, a_bet = json.loads(told)
    a_year = _THROWS_A_YEAR * (a_throw + 8 * a_bet) / 1e9
    print(f"a throw {a_throw:,.0f} bytes, a bet {a_bet:,.0f} bytes")
    print(f"8 players with a bet each and a throw every 10 s, for a year: {a_year:.1f} GB")
    for name, sizes in (("for 30 days", folded), ("for ever", kept)):
        grown = ", ".join(f"{(b - a) / 1000:+,.0f}" for a, b in pairwise(sizes))
        print(f"kept {name}, each month: {grown} KB")
    share = (folded[-1] - folded[2]) / (kept[-1] - kept[0])
    measured = f"from the third month, {share:.1%} of the growth without folding"
    return bench.verdict(measured, f"at most {MOST_SHARE:.0%}", share <= MOST_SHARE)


if __name__ == "__main__":
    bench.run(
        measure,
        months=(4, "months to compare, after the first two"),
        throws=(300, "throws in a month"),
    )
