"""How much room the database takes."""

from typing import NamedTuple

from django.db import connection

_SQLITE = """
    SELECT page_count * page_size, freelist_count * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
# PostgreSQL has no quick count of its free space.
_POSTGRESQL = "SELECT pg_database_size(current_database()), 0"


class Size(NamedTuple):
    total_bytes: int
    # The part that will be used again before the file grows.
    free_bytes: int


def size() -> Size:
    with connection.cursor() as cursor:
        cursor.execute(_SQLITE if connection.vendor == "sqlite" else _POSTGRESQL)
        return Size(*cursor.fetchone())
