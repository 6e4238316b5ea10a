"""Two real servers fold one history on PostgreSQL, are killed, and finish it."""

import shutil
import sys

import pytest

from tests.support.guest import Guest
from tests.support.server import ROOT, Server, wait_until

# The last table is folded whole before the move, so PostgreSQL never sees the highest ids.
OLD_CASINO = """
from benchmarks.months import Casino, Past, dispatch
from django.utils import timezone
from crapsgame.models import Total
from crapsgame.services.house import retention
from crapsgame.services.table.configuring import close
from tests.support.folding import fold
still_open = Past(3, 3)
still_open.play(100, 1)
still_open.leave()
closed = Past(3, 5)
closed.play(5, 2)
with dispatch.locked(closed.table.id) as live:
    close(live, "a test")
fold(retention.cutoff(-1))
Casino.objects.update(history_days=30, believed_date=timezone.now())
print(still_open.table.code, Total.objects.latest("last_id").last_id)
"""
EAGER = """
import os, django
from casino.cli import main
os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
django.setup()
from crapsgame.services.house import retention, upkeep
upkeep.INTERVAL_SECONDS, retention.ROWS_AT_ONCE = 0.2, 10
main()
"""
TALLIES = """
from crapsgame.models import Player
from crapsgame.services.people.history import History
print([History(each, None).tally() for each in Player.objects.filter(name__startswith="Player")])
"""


def test_two_servers_fold_through_a_kill_while_the_table_plays(
    casino, empty_database, tmp_path, postgres, redis
):
    psycopg = pytest.importorskip("psycopg")
    casino.home.mkdir()
    shutil.copy(empty_database, casino.home)
    casino.env["PYTHONPATH"] = str(ROOT)
    code, last_result = casino.python(OLD_CASINO).split()
    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    first, second = (
        Server(tmp_path / name, env=env, program=(sys.executable, "-c", EAGER), cwd=ROOT)
        for name in ("first", "second")
    )
    first.craps("restore", casino.home / "casino.sqlite3")

    def ask(query):
        with psycopg.connect(env["DATABASE_URL"]) as database:
            return database.execute(f"SELECT {query}").fetchone()[0]

    assert ask("nextval('crapsgame_playerresult_id_seq')") > int(last_result)
    before, results = first.python(TALLIES), ask("COUNT(*) FROM crapsgame_playerresult")
    with first:
        wait_until(lambda: ask("COUNT(*) FROM crapsgame_playerresult") < results, "folding")
        first.kill()
        assert ask("COUNT(*) FROM crapsgame_throw") == 100
    with first, second:
        with Guest(second.url, code, "Ada") as guest:
            guest.play_round()
        wait_until(lambda: ask("COUNT(*) FROM crapsgame_throw") <= 61, "the rest to be folded")
    assert " ERROR " not in first.output + second.output
    assert "folded into opening balances" in first.craps("audit", "--replay").stdout
    assert "as they were folded" in first.craps("verify", code).stdout
    assert first.python(TALLIES) == before
