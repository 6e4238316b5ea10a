"""A bankroll is shown at every table where its player sits, wherever it changed."""

from crapsgame.models import Seat, Table

from . import broadcast, sql
from .ledger import Ledger


def for_other_tables(ledger: Ledger, scope_id: int, here: int = 0) -> list[broadcast.Message]:
    news: dict[int, list[tuple[int, int, int]]] = {}
    for chunk in sql.in_lists(ledger.changed):
        where = (
            f"player_id IN ({sql.marks(chunk)}) AND table_id != %s AND %s = "
            f"(SELECT scope_id FROM {Table._meta.db_table} t WHERE t.id = table_id)"
        )
        seats = sql.select(Seat, ("table_id", "player_id"), where, [*chunk, here, scope_id])
        for table_id, player_id in seats:
            purse = ledger.purses[player_id]
            news.setdefault(table_id, []).append((player_id, purse.cents, purse.version))
    return [
        broadcast.message(broadcast.table_group(table_id), bankrolls=bankrolls)
        for table_id, bankrolls in news.items()
    ]
