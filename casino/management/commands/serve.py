from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from casino import environment
from casino.serving import banner, only_one, process, workers
from casino.serving.listener import listen
from casino.storage.upgrade import upgrade
from crapsgame.services.house import believed_date
from crapsgame.services.lobby.tables import ensure_first_table
from crapsgame.web.first_admin import setup_path

MAX_WORKERS = 64


class Command(BaseCommand):
    help = "Start the casino. It upgrades the database first, and runs until Ctrl+C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, help="PORT or 8000 unless told; 0 picks one")
        parser.add_argument("--host", help="the address to listen on; 127.0.0.1 unless told")
        parser.add_argument("--lan", action="store_true", help="let this computer's network in")
        parser.add_argument(
            "--workers",
            type=int,
            default=1,
            metavar="N",
            help="server processes; more than one needs PostgreSQL and Redis",
        )

    def handle(self, *, host: str | None, port: int | None, lan: bool, **options: Any) -> None:
        count = options["workers"]
        _check_workers(count)
        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        # These come first: a second start must not migrate under a casino that is running.
        with only_one.claim_data_folder(), listen(host, _chosen_port(port)) as listener:
            host, port = listener.getsockname()[:2]
            only_one.note_address(banner.own_base(host, port))
            upgrade()
            table_path = ensure_first_table().get_absolute_url()
            banner.announce(host, port, table_path=table_path, setup_path=setup_path())
            believed_date.now()  # a short run ends before the first chores would read it
            connection.close()
            if count == 1:
                process.serve(listener)
            else:
                connection.close_pool()  # type: ignore[attr-defined]
                workers.supervise(listener, count)


def _chosen_port(flag: int | None) -> int:
    try:
        return environment.port() if flag is None else flag
    except ImproperlyConfigured as error:
        raise CommandError(str(error)) from None


def _check_workers(count: int) -> None:
    if not 1 <= count <= MAX_WORKERS:
        raise CommandError(f"--workers must be from 1 to {MAX_WORKERS}, not {count}.")
    lacking = []
    if "Redis" not in settings.CHANNEL_LAYERS["default"]["BACKEND"]:
        lacking.append("Redis (REDIS_URL), or players on different workers can't see each other")
    if connection.vendor != "postgresql":
        lacking.append("PostgreSQL (DATABASE_URL), since SQLite takes one writer at a time")
    if count > 1 and lacking:
        raise CommandError(f"More than one worker needs {', and '.join(lacking)}.")
