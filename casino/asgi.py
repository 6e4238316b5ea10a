"""The ASGI application: pages, static files and sockets."""

import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup(set_prefix=False)

from casino import sockets
from casino.compression import StaticCache
from casino.forwarding import behind_proxies
from casino.internals.pages import Pages
from casino.logs import logs_requests, with_request_log
from casino.protocol import Receive, Scope, Send
from crapsgame.realtime import polling
from crapsgame.realtime.runtime import with_runtime

_pages, _polls = StaticCache(Pages()), polling.PollingEndpoint(sockets.router)


async def _http(scope: Scope, receive: Receive, send: Send) -> None:
    await (_polls if scope["path"].startswith(polling.PREFIX) else _pages)(scope, receive, send)


_router: Any = ProtocolTypeRouter({"http": _http, "websocket": sockets.router})
application = behind_proxies(with_request_log(with_runtime(_router)))
# What `craps serve` may answer without the application, and so without a line in its log.
ready = {} if logs_requests() else _pages.ready
