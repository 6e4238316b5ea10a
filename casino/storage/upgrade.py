"""Brings the database up to this version, after backing it up."""

import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from casino.storage import backups

_MIGRATION_LOCK = int.from_bytes(b"craps")

logger = logging.getLogger(__name__)


def upgrade() -> None:
    with _one_at_a_time():
        loader = MigrationLoader(connection)
        unknown = set(loader.applied_migrations) - set(loader.disk_migrations)
        if names := sorted(name for app, name in unknown if app == "crapsgame"):
            raise CommandError(
                f"This casino was saved by a newer version (it has migration {names[-1]}). "
                "Install that version, or restore a backup from before the upgrade."
            )
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def is_new() -> bool:
    return not MigrationRecorder(connection).applied_migrations()


def back_up_first(*, plan: Sequence[object] = (), **_: object) -> None:
    """Runs before every migration, so `manage.py migrate` is as safe as `craps serve`."""
    is_live_sqlite = connection.settings_dict["NAME"] == str(settings.CRAPS_SQLITE_PATH)
    if plan and is_live_sqlite and not is_new():
        destination = backups.dated_name("before-upgrade")
        backups.back_up(destination)
        logger.info("Backed up to %s before upgrading the database", destination)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Holds a lock on a connection of its own, whose end frees it whatever the migration did."""
    if connection.vendor == "sqlite":
        path = settings.CRAPS_HOME / "upgrade.lock"
        with connection.wrap_database_errors, closing(sqlite3.connect(path, timeout=600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
        return
    import psycopg

    with connection.wrap_database_errors:
        holder = psycopg.connect(**connection.get_connection_params())
    with holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield
