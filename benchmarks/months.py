"""Months of play in seconds, as the commands that phones send. It runs in the casino's Django."""

import json
import math
import random
import time
import uuid

from django.db import transaction

from crapsgame.models import Casino, Table
from crapsgame.realtime.messages import parse
from crapsgame.services.books import fair_dice
from crapsgame.services.house import upkeep
from crapsgame.services.lobby import tables
from crapsgame.services.store import clock
from crapsgame.services.store.size import size
from crapsgame.services.table import betting, dispatch, throwing
from tests.support.players import open_table

MONTH = 30 * upkeep.DAY
# Each is decided by the next throw, and comes down.
_SPOTS = ("field", "any_craps", "any_7", "eleven", "two")


class Past:
    """A table of its own, on a clock that starts so many months ago."""

    def __init__(self, seats: int, months_ago: int) -> None:
        self.now, self._chance = time.time() - months_ago * MONTH, random.Random(1)
        clock.now = lambda: self.now
        Casino.objects.update_or_create({"starting_cents": 10**9}, id=1)
        with transaction.atomic():
            self.table = open_table(seats=max(seats, 8), betting_seconds=0, shooter_seconds=0)
            Table.objects.filter(id=self.table.id).update(created_at="2020-01-01T00:00Z")
            self.players = [tables.join(self.table, None, f"Player {n}") for n in range(seats)]
        self._send([(player, {"type": "stay_up", "on": False}) for player in self.players])

    def play(self, throws: int, bets_each: int, seconds_apart: float = 10) -> None:
        with transaction.atomic():
            for _ in range(throws):
                self.now += seconds_apart
                self._send(
                    [
                        (player, {"type": "bet", "spot": spot, "cents": 500})
                        for player in self.players
                        for spot in self._chance.sample(_SPOTS, bets_each)
                    ]
                )
                with dispatch.locked(self.table.id) as live:
                    shooter = live.seats[self.players[0].id]
                    throwing.throw(live, shooter, fair_dice.new_seed())
                    live.add_command("throw", shooter.player_id, _new_id(), _new_id())

    def leave(self) -> None:
        """The table is left empty, on a new hand."""
        with dispatch.locked(self.table.id) as live:
            live.load_all_chips()
            betting.return_everything(live)
        self._send([(player, {"type": "leave"}) for player in self.players])

    def _send(self, commands: list) -> None:
        roll = Table.objects.values_list("roll", flat=True).get(id=self.table.id)
        requests = [
            dispatch.Request(
                self.table.id, player.id, parse(json.dumps(keys | {"id": _new_id(), "roll": roll}))
            )
            for player, keys in commands
        ]
        if refused := [each.message for each in dispatch.execute(requests).answers if each.code]:
            raise RuntimeError(refused[0])


def _new_id() -> str:
    return uuid.uuid4().hex


def growth(months: int, throws: int) -> None:
    """Print the file's sizes with folding and then without, and a throw's and a bet's bytes."""
    past = Past(8, 2 * months + 3)
    folded, kept = _sizes(past, months + 2, throws, 30), _sizes(past, months, throws, None)
    bare, with_bets = (_bytes_a_throw(past, throws, bets_each) for bets_each in (0, 1))
    print(json.dumps([folded, kept, bare, (with_bets - bare) / len(past.players)]))


def _sizes(past: Past, months: int, throws: int, history_days: int | None) -> list[int]:
    """At the start, and after each month. The chores are done ten times in each."""
    Casino.objects.update(history_days=history_days)
    found = [size().total_bytes]
    for _ in range(months):
        for _ in range(10):
            past.play(math.ceil(throws / 10), 1, MONTH / throws)
            list(upkeep.long_chores())
        found.append(size().total_bytes)
    return found


def _bytes_a_throw(past: Past, throws: int, bets_each: int) -> float:
    before = size()
    past.play(throws, bets_each)
    after = size()
    return (after.total_bytes - before.total_bytes + before.free_bytes - after.free_bytes) / throws
