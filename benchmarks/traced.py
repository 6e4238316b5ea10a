"""The `craps` command, noting in CRAPS_HOME/throws.jsonl what each throw asked of SQLite."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.db.backends.signals import connection_created

from casino.cli import main

TRACE = "throws.jsonl"


class _Tracer:
    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self._statements: list[tuple[str, Any]] = []
        self._steps = 0

    def __call__(
        self, execute: Callable[..., Any], sql: str, parameters: Any, many: bool, context: Any
    ) -> Any:
        if sql.startswith("BEGIN"):
            self._statements, self._steps = [], 0
            self._connection.connection.set_progress_handler(self._step, 1)
        self._statements.append((sql, parameters[0] if many else parameters))
        if sql.replace('"', "").startswith("INSERT INTO crapsgame_throw "):
            self._connection.on_commit(self._note)
        return execute(sql, parameters, many, context)

    def _step(self) -> None:
        self._steps += 1

    def _note(self) -> None:
        statements, steps, plans = list(self._statements), self._steps, []
        with self._connection.cursor() as cursor:
            for sql, parameters in statements:
                cursor.execute(f"EXPLAIN QUERY PLAN {sql}", parameters)
                plans += [row[-1] for row in cursor.fetchall()]
        note = {"queries": [sql for sql, _ in statements], "plans": plans, "steps": steps}
        with (Path(os.environ["CRAPS_HOME"]) / TRACE).open("a") as notes:
            notes.write(json.dumps(note) + "\n")


def _trace(connection: Any, **_: object) -> None:
    if not connection.execute_wrappers:
        connection.execute_wrappers.append(_Tracer(connection))


if __name__ == "__main__":
    connection_created.connect(_trace)
    main()
