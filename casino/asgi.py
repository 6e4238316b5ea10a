"""The ASGI application: pages, static files and sockets."""

import asyncio
import codecs
import os
from collections.abc import Mapping
from contextlib import AsyncExitStack
from typing import IO, Any

import django
from asgiref.sync import sync_to_async
from channels.routing import ProtocolTypeRouter
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import connections
from django.http import HttpResponseBadRequest, HttpResponseBase

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup(set_prefix=False)

from casino.compression import StaticCache
from casino.forwarding import behind_proxies
from casino.logs import with_request_log
from casino.protocol import Message, Receive, Scope, Send
from crapsgame.classroom.routing import websocket_application
from crapsgame.realtime.runtime import with_runtime

# Each page in the making has a thread and a database connection. When a whole class arrives,
# the rest wait here, and not for SQLite's lock or PostgreSQL's pool, which time out.
PAGES_AT_ONCE = 12


class Pages(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self._turns = asyncio.Semaphore(PAGES_AT_ONCE)

    def create_request(
        self, scope: Mapping[str, Any], body_file: IO[bytes]
    ) -> tuple[ASGIRequest, None] | tuple[None, HttpResponseBase]:
        made = super().create_request(scope, body_file)
        if (request := made[0]) and request.encoding:
            # Django fails on another charset each time it reads the form, on its error pages too.
            if request.method == "POST" and codecs.lookup(request.encoding).name != "utf-8":
                return None, HttpResponseBadRequest("Forms must be sent as UTF-8.")
            request.encoding = "utf-8"
        return made

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        turn = AsyncExitStack()
        if scope["path"] != "/healthz":
            await turn.enter_async_context(self._turns)

        async def send_out_of_turn(message: Message) -> None:
            # A download or a stream of progress can last minutes.
            await turn.aclose()
            await send(message)

        try:
            await super().handle(scope, receive, send_out_of_turn)
        finally:
            await turn.aclose()
            # Each request has a thread of its own, whose kept connection would stay open.
            await sync_to_async(connections.close_all)()


_router: Any = ProtocolTypeRouter(
    {"http": StaticCache(Pages()), "websocket": websocket_application}
)
application = behind_proxies(with_request_log(with_runtime(_router)))
