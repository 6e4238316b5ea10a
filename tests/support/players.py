"""People at tables, through the services and the database but with no socket."""

import json
from itertools import count

from crapsgame.models import Bankroll, OpenBet, Table, TableSettings
from crapsgame.realtime.messages import parse
from crapsgame.services.books import fair_dice
from crapsgame.services.books.audit import audit
from crapsgame.services.lobby import tables
from crapsgame.services.table import catch_up, configuring, dispatch, seating, sweep
from crapsgame.services.table.view import Viewpoint

_ids = count()


def open_table(preset="casino", *, kind="house", host=None, starting_cents=100_000, **changes):
    settings = TableSettings.of_preset(preset).changed(changes)
    return tables.open_table(
        "Test table", settings, by="a test", kind=kind, host=host, starting_cents=starting_cents
    )


def fresh(table):
    return Table.objects.get(id=table.id)


def seed_for(table, d1, d2):
    """A seed that makes the coming throw show these faces. It takes the server's secret."""
    table = fresh(table)
    for seed in map(str, count()):
        dice = fair_dice.dice(table.secret, table.code, table.roll, seed)
        if (dice.d1, dice.d2) == (d1, d2):
            return seed
    raise AssertionError


def configure(table, **changes):
    with dispatch.locked(table.id) as live:
        configuring.configure(live, live.row.wanted_settings.changed(changes), "a test")


def assert_books_balance():
    assert audit(replaying=True).problems == []


class Sitter:
    def __init__(self, table, name="", player=None):
        self.table = table
        self.player = tables.join(table, player, name)

    def request(self, kind, **keys):
        message = {"type": kind, "id": f"c{next(_ids)}", "roll": fresh(self.table).roll} | keys
        return dispatch.Request(self.table.id, self.player.id, parse(json.dumps(message)))

    def answer(self, kind, **keys):
        return dispatch.perform(self.request(kind, **keys))

    def attempt(self, kind, **keys):
        """The refusal's code, or "" when it is accepted."""
        return self.answer(kind, **keys).code

    def do(self, kind, **keys):
        answer = self.answer(kind, **keys)
        assert not answer.code, answer.message
        return answer.me

    def bet(self, spot, cents):
        return self.do("bet", spot=spot, cents=cents)

    def throw(self, d1, d2):
        return self.do("throw", seed=seed_for(self.table, d1, d2))

    @property
    def me(self):
        return Viewpoint(catch_up.read_table(self.table.id).state).me(self.player.id)

    @property
    def bankroll(self):
        return Bankroll.objects.get(player=self.player, scope=self.table.scope_id).cents

    @property
    def bets(self):
        rows = OpenBet.objects.filter(table=self.table, player=self.player)
        return dict(rows.values_list("spot", "stake_cents"))

    @property
    def has_dice(self):
        seat = self.table.taken_seats.filter(player=self.player).first()
        return seat is not None and fresh(self.table).shooter == seat.number


class Clock:
    """Stands in for the services' clock, and does the sweeping that a server would."""

    def __init__(self):
        self.time = 1_800_000_000.0

    def now(self):
        return self.time

    def run_years_ahead_for_a_day(self, chores):
        """The chores are done every hour, and once more when it has been put right."""
        true_time, day = self.time, 24 * 3600
        self.time += 3650 * day
        for _ in range(23):
            chores()
            self.time += 3600
        self.time = true_time + day
        chores()

    def wait(self, seconds, connected=(), serving_since=0):
        """Let time pass, half a second at a time, while these sitters keep their sockets open."""
        sweeping = sweep.Sweep()
        for _ in range(round(seconds * 2)):
            self.time += 0.5
            for sitter in connected:
                seating.renew_presence({sitter.table.id: [sitter.player.id]})
            for table_id in sweeping.due_tables():
                tick = dispatch.Request(table_id, None, dispatch.Tick(serving_since))
                assert not dispatch.perform(tick).code
