"""Gzip for pages and for static files."""

import asyncio
import gzip
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware

from casino.assets import fingerprint
from casino.protocol import Application, Message, Receive, Scope, Send

_FOR_EVER = b"max-age=31536000, public, immutable"
_GZIP = 16 + zlib.MAX_WBITS

_Headers = list[tuple[bytes, bytes]]


class CompressPages(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not isinstance(response, StreamingHttpResponse):
            return super().process_response(request, response)
        # Django gzips an async stream chunk by chunk, and browsers stop after the first.
        if not response.is_async:
            plain = iter(response)
            if super().process_response(request, response).has_header("Content-Encoding"):
                response.streaming_content = _zipped(plain)
        return response


def _zipped(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """A piece for each piece. Django's would go on until it had something to show."""
    zipper = zlib.compressobj(wbits=_GZIP)
    yield from map(zipper.compress, pieces)
    yield zipper.flush()


@dataclass(frozen=True)
class _File:
    headers: dict[bytes, bytes]
    versioned_query: bytes
    etag: bytes
    plain: bytes
    zipped: bytes

    def answer(self, query: bytes, asked: Mapping[bytes, bytes]) -> tuple[int, _Headers, bytes]:
        headers, body = dict(self.headers), self.plain
        if query == self.versioned_query:
            headers[b"cache-control"] = _FOR_EVER
        if self.etag in asked.get(b"if-none-match", b""):
            return 304, [*headers.items()], b""
        if b"gzip" in asked.get(b"accept-encoding", b"") and len(self.zipped) < len(body):
            body = self.zipped
            headers[b"content-encoding"] = b"gzip"
        return 200, [*headers.items(), (b"content-length", b"%d" % len(body))], body

    def whole_response(self) -> bytes:
        """To a browser that follows a page's link."""
        _, headers, body = self.answer(self.versioned_query, {b"accept-encoding": b"gzip"})
        return b"\r\n".join([b"HTTP/1.1 200 OK", *map(b": ".join, headers), b"", body])


class StaticCache:
    """Asks the application for each static file once, then serves it from memory, gzipped.

    A class that arrives together asks for thousands of files, and each trip through Django
    would start a thread.
    """

    def __init__(self, application: Application) -> None:
        self._application = application
        self._files: dict[str, _File] = {}
        self.ready: dict[bytes, bytes] = {}
        self._fetching = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"]
        file = None
        if scope["method"] == "GET" and path.startswith(settings.STATIC_URL) and not settings.DEBUG:
            file = self._files.get(path)
            if file is None:
                async with self._fetching:
                    file = self._files.get(path) or await self._fetch(scope)
        if file is None:
            await self._application(scope, receive, send)
            return
        status, headers, body = file.answer(scope["query_string"], dict(scope["headers"]))
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    async def _fetch(self, scope: Scope) -> _File | None:
        request: asyncio.Queue[Message] = asyncio.Queue()
        request.put_nowait({"type": "http.request"})
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        host_only = [header for header in scope["headers"] if header[0] == b"host"]
        await self._application({**scope, "headers": host_only}, request.get, keep)
        headers = {name.lower(): value for name, value in answer[0]["headers"]}
        if answer[0]["status"] != 200 or b"etag" not in headers:
            return None
        plain = b"".join(message.get("body", b"") for message in answer[1:])
        etag = headers[b"etag"]
        headers.pop(b"content-length", None)
        headers.pop(b"accept-ranges", None)
        headers |= {b"etag": b"W/" + etag, b"vary": b"Accept-Encoding"}
        zipped = await asyncio.to_thread(gzip.compress, plain, 6)
        query = f"v={fingerprint(plain)}".encode()
        file = self._files[scope["path"]] = _File(headers, query, etag, plain, zipped)
        self.ready[quote(scope["path"]).encode() + b"?" + query] = file.whole_response()
        return file
