"""Loads a SQLite casino into an empty PostgreSQL database."""

from contextlib import closing
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from casino.storage.restoring import open_sqlite
from casino.storage.upgrade import upgrade
from crapsgame.models import Table

_CONTINUE_IDS = "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)"


def move_to_postgresql(draft: Path) -> int:
    """Copies every row, or none. Returns how many."""
    upgrade()
    models = apps.get_models(include_auto_created=True)
    stored = [model for model in models if model._meta.managed and not model._meta.proxy]
    tables = [model._meta.db_table for model in stored]
    with closing(open_sqlite(draft)) as source, transaction.atomic(), connection.cursor() as cursor:
        if Table.objects.exists() or apps.get_model("auth.User").objects.exists():
            raise CommandError(
                "The database at DATABASE_URL already holds a casino. Restore into an empty one."
            )
        # Migrating made permissions and groups, under other ids than the source's.
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        rows = sum(_copy_rows(model, source) for model in stored)
        for statement in connection.ops.sequence_reset_sql(no_style(), stored):
            cursor.execute(statement)
        # An id is never used twice, though its row was folded: totals say which ids they hold.
        for table, last_id in source.cursor().execute("SELECT name, seq FROM sqlite_sequence"):
            if table in tables and last_id:
                cursor.execute(_CONTINUE_IDS, [table, last_id])
    return rows


def _copy_rows(model: type[Model], source: BaseDatabaseWrapper) -> int:
    """Uses COPY, which is quick and, unlike saving, leaves `auto_now` times as they were."""
    quote = connection.ops.quote_name
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    query = model._base_manager.order_by("pk").values_list(*(f.attname for f in fields)).query
    columns = ", ".join(quote(field.column) for field in fields)
    statement = f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN"
    count = 0
    with (
        connection.wrap_database_errors,
        connection.cursor() as cursor,
        cursor.copy(statement) as copy,
    ):
        for row in query.get_compiler(connection=source).results_iter(chunked_fetch=True):
            pairs = zip(fields, row, strict=True)
            copy.write_row([field.get_db_prep_save(value, connection) for field, value in pairs])
            count += 1
    return count
