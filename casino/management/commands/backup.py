import os
import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from casino.storage import backups
from casino.storage.upgrade import is_new


class Command(BaseCommand):
    help = "Copy the casino to one file, even while it runs. Prints the file's path."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            help="a new file, or a folder; the data folder's backups/ unless told",
        )

    def handle(self, *, file: str | None, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This casino is on PostgreSQL: back it up with pg_dump.")
        if is_new():
            raise CommandError(f"There is no casino in {settings.CRAPS_HOME} to back up.")
        destination = Path(file).expanduser().absolute() if file else backups.dated_name("casino")
        if destination.is_dir() or (file or "").endswith(("/", os.sep)):
            destination = backups.dated_name("casino", destination)
        try:
            backups.back_up(destination)
        except sqlite3.DatabaseError as error:
            raise CommandError(f"The casino's database is damaged ({error}).") from None
        self.stdout.write(str(destination))
