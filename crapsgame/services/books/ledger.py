"""Moving chips. A bankroll changes only here, together with the transfers that explain it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django.db import IntegrityError, transaction

from crapsgame.models import Account, Bankroll, Casino, OpenBet, Scope, Seat, Table, Transfer

from ..store import broadcast, sql
from ..store.broadcast import BankrollNews
from ..store.errors import BooksError

Reason = Transfer.Reason

_BANKROLL_COLUMNS = (
    "id",
    "player_id",
    "scope_id",
    "cents",
    "issued_cents",
    "granted_cents",
    "version",
)
_purse_values = attrgetter(*_BANKROLL_COLUMNS)
_TRANSFER_COLUMNS = (
    *("bankroll_id", "table_id", "roll", "source", "target", "cents", "reason", "note", "at"),
)
_BANKROLL, _FELT, _HOUSE, _CAGE = (
    account.value for account in (Account.BANKROLL, Account.FELT, Account.HOUSE, Account.CAGE)
)
# The way that a positive amount goes.
_ROUTES = {
    Reason.BET: (_BANKROLL, _FELT),
    Reason.RETURN: (_FELT, _BANKROLL),
    Reason.WIN: (_HOUSE, _BANKROLL),
    Reason.LOSS: (_FELT, _HOUSE),
}


@dataclass(slots=True)
class Purse:
    """A locked bankroll row."""

    id: int
    player_id: int
    scope_id: int
    cents: int
    issued_cents: int
    granted_cents: int
    version: int


class Ledger:
    """The transfers of one transaction in one scope, written together by `save`."""

    def __init__(self, scope_id: int, now: float, table_id: int | None = None) -> None:
        self.purses: dict[int, Purse] = {}
        self.changed: set[int] = set()
        self._scope_id = scope_id
        self._table_id = table_id
        self._at = sql.timestamp(now)
        self._transfers: list[tuple[Any, ...]] = []

    def lock(self, player_ids: list[int]) -> None:
        """Lock and read the bankrolls of these players, where they have one."""
        for chunk in sql.in_lists(player_ids):
            where = f"scope_id = %s AND player_id IN ({sql.marks(chunk)})"
            rows = sql.select(
                Bankroll, _BANKROLL_COLUMNS, where, [self._scope_id, *chunk], lock=True
            )
            for row in rows:
                self.purses.setdefault(row[1], Purse(*row))

    def open(self, player_ids: list[int]) -> None:
        """Lock these players' bankrolls. A first one gets the starting chips."""
        self.lock(player_ids)
        if new := [each for each in player_ids if each not in self.purses]:
            rows = [(each, self._scope_id, 0, 0, 0, 0) for each in new]
            try:
                with transaction.atomic():
                    sql.insert(Bankroll, _BANKROLL_COLUMNS[1:], rows)
            except IntegrityError:  # one was opened at another table just now
                self.open(new)
                return
            self.lock(new)
            cents = starting_cents(self._scope_id)
            for player_id in new:
                self.move(player_id, cents, Reason.START)

    def reset(self, player_id: int, cents: int) -> None:
        purse = self.purses[player_id]
        self.move(player_id, cents - purse.cents, Reason.RESET)
        purse.issued_cents, purse.granted_cents = cents, 0
        self._touch(purse)

    def move(
        self, player_id: int, cents: int, reason: Reason, roll: int | None = None, note: str = ""
    ) -> None:
        """Book a transfer. The reason decides its accounts, and a negative amount reverses them."""
        if not cents:
            return
        purse = self.purses[player_id]
        source, target = _ROUTES.get(reason, (_CAGE, _BANKROLL))
        if source == _CAGE:
            purse.issued_cents += cents
        if reason == Reason.GRANT:
            purse.granted_cents += cents
        if cents < 0:
            source, target, cents = target, source, -cents
        if _BANKROLL in (source, target):
            purse.cents += cents if target == _BANKROLL else -cents
            self._touch(purse)
        if purse.cents < 0:
            raise BooksError(f"Bankroll {purse.id} would be overdrawn.")
        self._transfers.append(
            (purse.id, self._table_id, roll, source, target, cents, str(reason), note, self._at)
        )

    def save(self) -> None:
        rows = [_purse_values(self.purses[player_id]) for player_id in self.changed]
        sql.insert(Bankroll, _BANKROLL_COLUMNS, rows, key=["id"])
        sql.insert(Transfer, _TRANSFER_COLUMNS, self._transfers)

    def news_for_other_tables(self) -> list[broadcast.Message]:
        """A bankroll is shown at every table where its player sits, wherever it changed."""
        news: dict[int, list[tuple[int, int, int]]] = {}
        columns, here = ("table_id", "player_id"), self._table_id or 0
        seats = at_other_tables(Seat, columns, self.changed, self._scope_id, here)
        for table_id, player_id in seats:
            purse = self.purses[player_id]
            news.setdefault(table_id, []).append((player_id, purse.cents, purse.version))
        return [
            broadcast.message(broadcast.table_group(table_id), **BankrollNews(bankrolls=bankrolls))
            for table_id, bankrolls in news.items()
        ]

    def _touch(self, purse: Purse) -> None:
        if purse.player_id not in self.changed:
            self.changed.add(purse.player_id)
            purse.version += 1


def at_other_tables(
    model: type[Seat | OpenBet],
    columns: Sequence[str],
    player_ids: Collection[int],
    scope_id: int,
    here: int,
) -> Iterator[Any]:
    """These players' rows at the other tables where the same chips are good."""
    for chunk in sql.in_lists(player_ids):
        where = (
            f"player_id IN ({sql.marks(chunk)}) AND table_id != %s AND %s = "
            f"(SELECT scope_id FROM {Table._meta.db_table} t WHERE t.id = table_id)"
        )
        yield from sql.select(model, columns, where, [*chunk, here, scope_id])


def starting_cents(scope_id: int) -> int:
    own = Scope.objects.get(id=scope_id).starting_cents
    return Casino.current().starting_cents if own is None else own
