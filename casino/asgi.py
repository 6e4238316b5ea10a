"""The ASGI application: pages, static files and sockets."""

import os
from typing import Any

import django
from asgiref.sync import sync_to_async
from channels.routing import ProtocolTypeRouter
from django.core.handlers.asgi import ASGIHandler
from django.db import connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup(set_prefix=False)

from casino.compression import StaticCache
from casino.forwarding import behind_proxies
from casino.logs import with_request_log
from casino.protocol import Receive, Scope, Send
from crapsgame.realtime.routing import websocket_application
from crapsgame.realtime.runtime import with_runtime


class Pages(ASGIHandler):
    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().handle(scope, receive, send)
        finally:
            # Each request has a thread of its own, whose kept connection would stay open.
            await sync_to_async(connections.close_all)()


_router: Any = ProtocolTypeRouter(
    {"http": StaticCache(Pages()), "websocket": websocket_application}
)
application = behind_proxies(with_request_log(with_runtime(_router)))
