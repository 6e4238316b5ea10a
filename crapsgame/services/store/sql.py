"""Set-based statements for the path of a command.

Building queries and model instances costs the ORM several times what the database spends on them.
Names come from the code, and values are always parameters.

A statement's text must take few forms. Each SQLite connection keeps its last 128 compiled, at about
200 bytes a parameter, so a text for every length of list would hold tens of megabytes.
"""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models.base import ModelState
from pydantic_core import from_json

# Below the 32,766 parameters of SQLite and the 65,535 of PostgreSQL.
PARAMETERS_A_STATEMENT = 1 << 14

Row = Sequence[Any]
T = TypeVar("T")
M = TypeVar("M", bound=models.Model)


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
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(text, parameters)
        return list(cursor.fetchall())


def first(
    model: type[M], where: str, parameters: Row, *, lock: bool = False, only: Sequence[str] = ()
) -> M | None:
    return next(instances(model, where, parameters, lock=lock, only=only), None)


def instances(
    model: type[M], where: str, parameters: Row, *, lock: bool = False, only: Sequence[str] = ()
) -> Iterator[M]:
    """Their dates, and what `only` leaves out, are loaded by the ORM when they are first used."""
    columns = only or plain_columns(model)
    as_json = _json_columns(model).intersection(only) if only else _json_columns(model)
    for row in select(model, columns, where, parameters, lock=lock):
        values = dict(zip(columns, row, strict=True))
        for name in as_json:
            values[name] = values[name] and from_json(values[name])
        instance = model.__new__(model)  # as pickle does: `__init__` takes longer than the query
        vars(instance).update(values, _state=ModelState())
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        yield instance


def locked(model: type[M], row_id: int) -> M:
    return get(model, row_id, lock=True)


def get(model: type[M], row_id: int, *, lock: bool = False) -> M:
    instance = first(model, "id = %s", [row_id], lock=lock)
    if instance is None:
        missing = model.DoesNotExist  # type: ignore[attr-defined]
        raise missing(f"There is no {model.__name__} {row_id}.")
    return instance


@cache
def plain_columns(model: type[models.Model]) -> tuple[str, ...]:
    fields = model._meta.concrete_fields
    return tuple(field.attname for field in fields if not isinstance(field, models.DateField))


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
    one = f"({marks(columns)})"
    if len(rows) > 1 and connection.vendor == "sqlite":  # it has no round trips to save
        with connection.cursor() as cursor:
            cursor.executemany(head + one + tail, rows)
        return
    for chunk in _chunks(rows, PARAMETERS_A_STATEMENT // len(columns)):
        values = ", ".join([one] * len(chunk))
        _execute(head + values + tail, [value for row in chunk for value in row])


def create(instance: M) -> M:
    """As `save` does for a new row, but with no signals."""
    meta, database = instance._meta, connections[DEFAULT_DB_ALIAS]
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    values = [field.get_db_prep_save(field.pre_save(instance, True), database) for field in fields]
    columns = ", ".join(field.attname for field in fields)
    text = f"INSERT INTO {meta.db_table} ({columns}) VALUES ({marks(values)})"
    with database.cursor() as cursor:
        cursor.execute(f"{text} RETURNING {meta.pk.attname}", values)
        ((instance.pk,),) = cursor.fetchall()
    instance._state.adding, instance._state.db = False, database.alias
    return instance


def update(
    model: type[models.Model], values: Mapping[str, object], where: str, parameters: Row
) -> None:
    as_json = _json_columns(model)
    stored = [
        json.dumps(value) if name in as_json and value is not None else value
        for name, value in values.items()
    ]
    assignments = ", ".join(f"{name} = %s" for name in values)
    text = f"UPDATE {model._meta.db_table} SET {assignments} WHERE {where}"
    _execute(text, [*stored, *parameters])


def delete(model: type[models.Model], ids: Sequence[int]) -> None:
    for chunk in in_lists(ids):
        _execute(f"DELETE FROM {model._meta.db_table} WHERE id IN ({marks(chunk)})", chunk)


def marks(values: Row) -> str:
    return ", ".join(["%s"] * len(values))


def in_lists(items: Collection[T], most: int = PARAMETERS_A_STATEMENT) -> Iterator[list[T]]:
    """Lists for `IN (...)`, each padded to a power of two by repeating its last item."""
    for chunk in _chunks(list(items), most):
        size = 1 << (len(chunk) - 1).bit_length()
        yield [*chunk, *[chunk[-1]] * (size - len(chunk))]


def timestamp(epoch_seconds: float) -> object:
    return connection.ops.adapt_datetimefield_value(datetime.fromtimestamp(epoch_seconds, UTC))


@cache
def _json_columns(model: type[models.Model]) -> frozenset[str]:
    fields = model._meta.concrete_fields
    return frozenset(field.attname for field in fields if isinstance(field, models.JSONField))


def _chunks(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _execute(text: str, parameters: Row) -> None:
    with connection.cursor() as cursor:
        cursor.execute(text, parameters)
