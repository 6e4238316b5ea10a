"""Keeping each player's running total at a table."""

from django.db import connection

from crapsgame.models import PlayerResult, Total

_ADD = f"""
    INSERT INTO {Total._meta.db_table} AS total
        (player_id, table_id, results, net_cents, first_id, last_id)
    SELECT player_id, %s, COUNT(*), SUM(net_cents), MIN(id), MAX(id) FROM (
        SELECT id, player_id, net_cents FROM {PlayerResult._meta.db_table}
        WHERE table_id = %s ORDER BY id DESC LIMIT %s
    ) AS newest GROUP BY player_id
    ON CONFLICT (player_id, table_id) DO UPDATE SET
        results = total.results + excluded.results,
        net_cents = total.net_cents + excluded.net_cents,
        last_id = excluded.last_id"""


def add_newest(table_id: int, results: int) -> None:
    """Count the results that have just been stored, under the table's lock."""
    if results:
        with connection.cursor() as cursor:
            cursor.execute(_ADD, [table_id, table_id, results])
