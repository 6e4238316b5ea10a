from typing import Any

from daphne.server import Server
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from crapsgame.web import addresses


class Command(BaseCommand):
    help = "Start the casino."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--lan", action="store_true")

    def handle(self, *, host: str, port: int, lan: bool, **options: Any) -> None:
        from casino.asgi import application

        host = "0.0.0.0" if lan else host
        call_command("migrate", verbosity=0)
        addresses.note_listening(host, port)
        server = Server(
            application,
            endpoints=[f"tcp:port={port}:interface={host}:backlog=2048"],
            websocket_max_message_size=settings.DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE,
            websocket_max_frame_size=settings.DAPHNE_WEBSOCKET_MAX_FRAME_SIZE,
            ready_callable=lambda: print(f"The casino is open: http://{host}:{port}/", flush=True),
        )
        server.run()
        if server.abort_start:
            raise CommandError(f"Port {port} is taken.")
