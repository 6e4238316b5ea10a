"""Rows for a download, read so that no cursor stays open while its reader catches up."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Count, Max, QuerySet

ROWS_A_QUERY = 200


class RowsGone(Exception):
    """It cuts the download off, which would otherwise have a gap and look whole."""


def in_batches(rows: QuerySet[Any], key: str, *columns: str) -> Iterator[list[Any]]:
    """The rows that there are at the start, in the order of a unique key.

    They are named tuples, because building models would take several times as long.
    """
    found = rows.aggregate(last=Max(key), count=Count(key))
    if not (left := found["count"]):
        return
    rest = every = (
        rows.filter(**{f"{key}__lte": found["last"]})
        .order_by(key)
        .values_list(key, *columns, named=True)
    )
    while batch := list(rest[:ROWS_A_QUERY]):
        left, rest = left - len(batch), every.filter(**{f"{key}__gt": batch[-1][0]})
        yield batch
    if left > 0:
        raise RowsGone(f"{left:,} rows were removed while they were being downloaded.")
