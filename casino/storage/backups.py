"""Copies of a SQLite casino, taken while it runs."""

import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

BUSY_SECONDS = 30


def back_up(destination: Path) -> None:
    """Writes the casino as of one instant to a new file, which only its owner can read."""
    if destination.exists():
        raise CommandError(f"{destination} is already there. Choose another name.")
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=destination.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            copy(settings.CRAPS_SQLITE_PATH, draft)
            with closing(sqlite3.connect(draft)) as database:
                # One file that can be read anywhere, with no write-ahead log beside it.
                database.execute("PRAGMA journal_mode=DELETE")
            draft.replace(destination)
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CommandError(f"Can't write the backup {destination} ({cause}).") from None


def copy(source: Path, destination: Path) -> None:
    """Replaces the destination's content in one transaction, so that its readers can stay."""
    with (
        closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as reader,
        closing(sqlite3.connect(destination, timeout=BUSY_SECONDS)) as writer,
    ):
        reader.backup(writer)


def locate(typed: Path) -> Path:
    """A bare name that is not in the current folder may be one from backups/."""
    path = typed.expanduser()
    kept: Path = settings.CRAPS_HOME / "backups" / path.name
    return kept if len(path.parts) == 1 and not path.exists() and kept.is_file() else path


def dated_name(label: str, folder: Path | None = None) -> Path:
    """An unused path such as backups/casino-2030-01-31-235959.sqlite3, in UTC."""
    folder = folder or settings.CRAPS_HOME / "backups"
    stem = f"{label}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    paths = (folder / f"{stem}{f'_{n}' if n else ''}.sqlite3" for n in count())
    return next(path for path in paths if not path.exists())
