"""Transactions."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from django.db import connection, transaction

# Threads that find SQLite busy sleep for ever longer. A lock hands over at once.
_sqlite_turn = threading.Lock()
# Rewriting the file stops every bet meanwhile, so only a small one is rewritten.
_MOST_BYTES_REWRITTEN = 32 * 1024 * 1024


@contextmanager
def writing() -> Iterator[None]:
    # Inside a transaction this thread is the writer already, and waiting could deadlock.
    queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _sqlite_turn if queue else nullcontext(), transaction.atomic():
        yield


@contextmanager
def one_moment() -> Iterator[None]:
    """A read-only view of one moment, which holds up no writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def steady_under_lock() -> AbstractContextManager[None]:
    """For reads that begin by locking a row. On SQLite a lock would stop every bet."""
    return one_moment() if connection.vendor == "sqlite" else writing()


def scrub_on_commit() -> None:
    """Leave no copy of what this transaction erases in SQLite's file or its log."""
    if connection.vendor == "sqlite":
        transaction.on_commit(_scrub, robust=True)


def _scrub() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        # secure_delete clears what is deleted, but not copies left when rows moved between pages.
        if cursor.fetchone()[0] <= _MOST_BYTES_REWRITTEN:
            cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
