"""What goes wrong inside a server, on the harness's orders.

It hangs on Django's statement wrappers and on the channel layer, so the product has no hooks.
"""

import asyncio
import os
import random
import re
import signal
import threading
import time
from functools import cache

from django.db import OperationalError
from django.utils.module_loading import import_string

from tests.faults.orders import Orders

_INSERT = re.compile(r'INSERT INTO "?crapsgame_(\w+)"? \((.*?)\)')
_orders = Orders(os.environ["CRAPS_HOME"])
_doom = threading.Event()  # set: die instead of broadcasting the next throw
_delayed = set()
_chance = cache(random.Random)


def watch(connection, **_):
    if not any(isinstance(each, _Tripwire) for each in connection.execute_wrappers):
        connection.execute_wrappers.append(_Tripwire(connection))


def _die():
    os.kill(os.getpid(), signal.SIGKILL)


class _Tripwire:
    def __init__(self, connection):
        self.connection = connection
        self.statements_left = None

    def __call__(self, execute, sql, parameters, many, context):
        if self.statements_left == 0:
            _die()
        if self.statements_left:
            self.statements_left -= 1
        insert = _INSERT.match(sql)
        if insert is None or not parameters:  # a migration inserts what it selects
            return execute(sql, parameters, many, context)
        first = parameters[0] if many else parameters
        row = dict(zip(re.findall(r"\w+", insert[2]), first, strict=False))
        # The ledger is written late, so by then the transaction has much to undo.
        if insert[1] == "transfer" and _orders.read("full") == {"table": row["table_id"]}:
            raise OperationalError("database or disk is full")
        result = execute(sql, parameters, many, context)
        if insert[1] == "throw" and (order := _orders.take("kill")):
            dice = [int(row["die_1"]), int(row["die_2"])]
            throw = {"table": int(row["table_id"]), "roll": int(row["roll"]), "seed": row["seed"]}
            _orders.put("killed", pid=os.getpid(), at=time.time(), dice=dice, **throw)
            self._arm(**order)
        return result

    def _arm(self, stage, statements, seconds):
        commit = self.connection.commit

        def commit_under_fire():
            threading.Timer(seconds, _die).start()
            commit()

        if stage == "writing":
            self.statements_left, self.connection.commit = statements, _die
        elif stage == "written":
            self.connection.commit = _die
        elif stage == "committing":
            self.connection.commit = commit_under_fire
        elif stage == "committed":
            self.connection.on_commit(_die)
        else:
            _doom.set()


class UnreliableLayer:
    """Stands in front of the real channel layer."""

    def __init__(self, real):
        self._real = import_string(real["BACKEND"])(**real.get("CONFIG", {}))

    def __getattr__(self, name):
        return getattr(self._real, name)

    async def group_send(self, group, message):
        send = self._real.group_send
        if _doom.is_set() and '"throw":' in message.get("text", ""):
            await asyncio.sleep(0.05)  # lets the shooter's answer out
            _die()
        order = _orders.read("scramble") if group.startswith("table.") else None
        if order is None:
            await send(group, message)
            return

        async def send_late(seconds):
            await asyncio.sleep(seconds)
            await send(group, message)

        chance = _chance(order["seed"])
        fate = chance.choice(order["fates"])
        _orders.tally(fate)
        if fate in ("delivered", "repeated"):
            await send(group, message)
        if fate in ("delayed", "repeated"):
            late = asyncio.create_task(send_late(chance.uniform(0, 0.6)))
            _delayed.add(late)
            late.add_done_callback(_delayed.discard)


UnreliableRedisLayer = UnreliableLayer
