"""Set-based statements for the path of a command.

Building queries and model instances costs the ORM several times what the database spends on them.
Names come from the code, and values are always parameters.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, TypeVar

from django.db import connection, models

# Below the 32,766 parameters of SQLite and the 65,535 of PostgreSQL.
PARAMETERS_A_STATEMENT = 30_000

Row = Sequence[Any]
T = TypeVar("T")


def select(
    model: type[models.Model],
    columns: Sequence[str],
    where: str,
    parameters: Row,
    *,
    lock: bool = False,
) -> list[Any]:
    """With `lock`, rows are locked in id order, which keeps two transactions from deadlocking."""
    text = f"SELECT {', '.join(columns)} FROM {model._meta.db_table} WHERE {where}"
    if lock and connection.features.has_select_for_update:
        text += " ORDER BY id FOR NO KEY UPDATE"
    with connection.cursor() as cursor:
        cursor.execute(text, parameters)
        return list(cursor.fetchall())


def insert(
    model: type[models.Model],
    columns: Sequence[str],
    rows: Sequence[Row],
    *,
    key: Sequence[str] = (),
) -> None:
    """With `key`, a row that matches on those columns is updated instead."""
    head = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES "
    updates = ", ".join(f"{name} = excluded.{name}" for name in columns if name not in key)
    tail = f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET {updates}" if key else ""
    for chunk in chunks(rows, PARAMETERS_A_STATEMENT // len(columns)):
        values = ", ".join([f"({marks(columns)})"] * len(chunk))
        _execute(head + values + tail, [value for row in chunk for value in row])


def update(
    model: type[models.Model], column: str, value: object, where: str, parameters: Row
) -> None:
    _execute(f"UPDATE {model._meta.db_table} SET {column} = %s WHERE {where}", [value, *parameters])


def delete(model: type[models.Model], ids: Sequence[int]) -> None:
    for chunk in chunks(ids, PARAMETERS_A_STATEMENT):
        _execute(f"DELETE FROM {model._meta.db_table} WHERE id IN ({marks(chunk)})", chunk)


def marks(values: Row) -> str:
    return ", ".join(["%s"] * len(values))


def chunks(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def timestamp(epoch_seconds: float) -> object:
    return connection.ops.adapt_datetimefield_value(datetime.fromtimestamp(epoch_seconds, UTC))


def _execute(text: str, parameters: Row) -> None:
    with connection.cursor() as cursor:
        cursor.execute(text, parameters)
