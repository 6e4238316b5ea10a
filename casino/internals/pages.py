"""Django's ASGI handler, made to stand a whole class arriving at once."""

import asyncio
import codecs
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from operator import call
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import MiddlewareNotUsed, RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import close_old_connections, connections
from django.http import HttpResponseBadRequest, HttpResponseBase

from casino.protocol import Receive, Scope, Send
from casino.serving import downloads
from crapsgame.realtime.line import Line

# The rest wait here, and not for SQLite's lock or PostgreSQL's pool, which time out.
PAGES_AT_ONCE = 8


class _Handler(ASGIHandler):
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


class Pages(_Handler):
    """Makes each page in one visit to a kept thread, with its kept database connection.

    Django would start a thread and a connection for every request, and cross between that thread
    and the event loop a dozen times, which costs more than most pages do.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(PAGES_AT_ONCE, "craps-pages")
        self._line = Line(
            sync_to_async(call, thread_sensitive=False, executor=threads), PAGES_AT_ONCE
        )
        self._stock = _Handler()

    def adapt_method_mode(self, *args: Any, **kwargs: Any) -> Any:
        if "servestatic" in kwargs.get("name", ""):  # it is async only, and `_stock` has it
            raise MiddlewareNotUsed
        return super().adapt_method_mode(*args, **kwargs)

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The health check must not wait its turn.
        if scope["path"] == "/healthz" or scope["path"].startswith(settings.STATIC_URL):
            try:
                await self._stock.handle(scope, receive, send)
            finally:
                await sync_to_async(connections.close_all)()
            return
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            response = await self._line.run(lambda: self._make(scope, body))
            if response.streaming:
                await self._stream(scope, response, receive, send)
            else:
                await self.send_response(response, send)

    def _make(self, scope: Scope, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        made = self.create_request(scope, body)
        response = made[1] if made[0] is None else self.get_response(made[0])
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response

    async def _stream(self, scope: Scope, response: Any, receive: Receive, send: Send) -> None:
        """A download or a stream of progress can last minutes, so it holds no kept thread."""
        if not response.is_async:
            pieces = iter(() if scope["method"] == "HEAD" else response)
            response.streaming_content = downloads.in_turns(pieces)
        sending = asyncio.create_task(self.send_response(response, send))
        hung_up = asyncio.ensure_future(receive())
        try:
            await asyncio.wait([sending, hung_up], return_when=asyncio.FIRST_COMPLETED)
            if sending.done():
                sending.result()
        finally:
            sending.cancel()
            hung_up.cancel()
            await asyncio.wait([sending])
            await downloads.close(response)
