"""Replacing a table's oldest rows with what they came to.

Each function takes the rows from the checkpoint up to `last`, in one transaction, and so is safe to
repeat or to kill. What the audit and the proofs would find wrong is either carried into the sums,
where they still find it, or raises BooksError and stays.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from crapsgame.engine import InvalidBet
from crapsgame.models import (
    Account,
    Checkpoint,
    Command,
    Opening,
    PlayerResult,
    Table,
    Throw,
    Transfer,
)

from ..store import sql
from ..store.errors import BooksError
from ..store.transactions import writing
from . import proofs
from .replay import Replay

# One throw may settle thousands of bets, so commands are also counted in moves and bets.
WORK_AT_ONCE = 600
# These are few, and say where everyone's chips came from.
KEPT_TRANSFERS = (Transfer.Reason.START, Transfer.Reason.GRANT)
_SUMS = tuple(name for name in sql.plain_columns(Opening) if not name.endswith("id"))


class Last(NamedTuple):
    """The last row to fold, by its id or its roll, and the newest time among them."""

    key: int
    at: datetime


def results(table: Table, last: Last) -> None:
    """The players' saved tallies must have reached them."""
    with _checkpoint(table, last):
        rows = table.results.filter(id__lte=last.key)
        columns = ("id", "player", "net_cents", "expected_cents", "throw__source")
        found, sums = list(rows.values_list(*columns)), defaultdict[int, Any](Counter)
        for _, player_id, net, expected, source in found:
            own = sums[player_id]
            own["results"] += 1
            own["net_cents"] += net
            if source == Throw.Source.SCRIPTED:
                own["set_cents"] += net
            else:
                own["predicted_cents"] += expected
        _add_to_openings(table, sums)
        sql.delete(PlayerResult, [row[0] for row in found])


def transfers(table: Table, last: Last) -> None:
    with _checkpoint(table, last) as checkpoint:
        rows = table.transfers.filter(id__range=(checkpoint.transfer_id + 1, last.key))
        columns = ("id", "bankroll__player", "source", "target", "cents")
        found = list(rows.exclude(reason__in=KEPT_TRANSFERS).values_list(*columns))
        sums = defaultdict[int, Any](Counter)
        for _, player_id, source, target, cents in found:
            own = sums[player_id]
            own["transfers"] += 1
            for account, signed in ((source, -cents), (target, cents)):
                if account != Account.BANKROLL:
                    own[f"{account}_cents"] += signed
        _add_to_openings(table, sums)
        sql.delete(Transfer, [row[0] for row in found])
        checkpoint.transfer_id = max(checkpoint.transfer_id, last.key)


def commands(table: Table, last: Last, kept_kinds: frozenset[str]) -> None:
    """Play them through the engine, and keep its state. It may stop short of `last`."""
    with _checkpoint(table, last) as checkpoint:
        rows = table.commands.filter(id__range=(checkpoint.command_id + 1, last.key))
        played, gone = Replay(checkpoint.engine), []
        for command_id, kind, moves in rows.order_by("id").values_list("id", "kind", "moves"):
            try:
                played.make(moves)
            except InvalidBet as refusal:
                raise BooksError(f"The engine refuses a stored command. {refusal}") from None
            checkpoint.command_id = command_id
            if kind not in kept_kinds:
                gone.append(command_id)
            if played.work >= WORK_AT_ONCE:
                break
        first = checkpoint.replay_roll
        checkpoint.replay_roll += len(played.dice)
        thrown = table.throws.filter(roll__gte=first, roll__lt=checkpoint.replay_roll)
        if played.dice != list(thrown.order_by("roll").values_list("die_1", "die_2")):
            raise BooksError("Its throws are not those of its commands.")
        checkpoint.engine = played.state()
        gains = {who: {"replayed_cents": cents} for who, cents in played.gains().items() if cents}
        _add_to_openings(table, gains)
        sql.delete(Command, gone)


def throws(table: Table, last: Last) -> None:
    """Check their proofs for the last time. Their results and commands must have been folded."""
    with _checkpoint(table, last) as checkpoint:
        found = list(table.throws.filter(roll__lte=last.key).order_by("roll"))
        if problem := next(proofs.Chain(table, checkpoint).problems(found), None):
            raise BooksError(problem)
        for throw in found:
            checkpoint.first_roll, checkpoint.commitment = throw.roll + 1, throw.next_commitment
            checkpoint.scripted += throw.source == Throw.Source.SCRIPTED
            checkpoint.real += throw.source == Throw.Source.REAL
        sql.delete(Throw, [throw.id for throw in found])


def finish(table: Table) -> None:
    with writing():
        Checkpoint.objects.update_or_create({"finished": True}, table=table)


@contextmanager
def _checkpoint(table: Table, last: Last) -> Iterator[Checkpoint]:
    """Its lock keeps two workers apart. Play needs none of the rows that folding touches."""
    with writing():
        checkpoint, _ = Checkpoint.objects.select_for_update().get_or_create(table=table)
        yield checkpoint
        checkpoint.until = max(last.at, checkpoint.until or last.at)
        checkpoint.save()


def _add_to_openings(table: Table, sums: Mapping[int, Mapping[str, Any]]) -> None:
    stored = {
        player_id: values
        for chunk in sql.in_lists(sums.keys())
        for player_id, *values in sql.select(
            Opening,
            ("player_id", *_SUMS),
            f"table_id = %s AND player_id IN ({sql.marks(chunk)})",
            [table.id, *chunk],
        )
    }
    rows = []
    for player_id, own in sums.items():
        before = zip(_SUMS, stored.get(player_id, [0] * len(_SUMS)), strict=True)
        rows.append((player_id, table.id, *(old + own.get(name, 0) for name, old in before)))
    key = ("player_id", "table_id")
    sql.insert(Opening, (*key, *_SUMS), rows, key=key)
