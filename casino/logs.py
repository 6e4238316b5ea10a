"""Log lines that say what happened and hold no secret.

A private table's address is its key, so a line names the route and never the path.
"""

import logging
import re
import time
from copy import copy
from urllib.parse import quote, unquote

from django.conf import settings
from django.urls import resolve

from casino.protocol import Application, Message, Receive, Scope, Send

HIDDEN = "[hidden]"

_LOGGERS_THAT_QUOTE_PATHS = ("django", "daphne", "axes", "asyncio", "casino.requests")
_PATH = re.compile(r"(?<![\w/:.])/[^\s'\"]+|(?<=://)[^\s/'\"]+/[^\s'\"]+")
_URL_PASSWORD = re.compile(r"(?<=://)([^\s/:@]*):[^\s@]+@")
# A database error can quote a whole row, with the secret of a coming throw in it.
_DICE_SECRET = re.compile(r"[0-9a-f]{64}")
_SHORTEST_TOKEN = 4

requests = logging.getLogger("casino.requests")


class RedactingFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        if record.name.startswith(_LOGGERS_THAT_QUOTE_PATHS):
            # Django prints a path decoded, and a space in it would end the match early.
            path = getattr(getattr(record, "request", None), "path", "")
            printed = path.encode("unicode_escape").decode()
            whole = record.message.replace(printed, quote(path, errors="replace"))
            record.message = _PATH.sub(lambda found: _route(found[0]), whole)
        return super().formatMessage(record)

    def format(self, record: logging.LogRecord) -> str:
        if getattr(record, "status_code", 500) < 500:
            # A refused request is the sender's mistake, and its message says which.
            record = copy(record)
            record.exc_info = record.exc_text = None
        line = super().format(record)
        line = _DICE_SECRET.sub(HIDDEN, _URL_PASSWORD.sub(rf"\1:{HIDDEN}@", line))
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        for secret in (settings.SECRET_KEY, *(match.kwargs.values() if match else ())):
            if isinstance(secret, str) and len(secret) >= _SHORTEST_TOKEN:
                line = line.replace(secret, HIDDEN)
        return line


def _route(url: str) -> str:
    host, _, rest = url.partition("?")[0].partition("/")
    path = f"/{unquote(rest)}"
    if path.startswith(settings.STATIC_URL):
        return f"{host}/{rest}"
    try:
        return f"{host}/{resolve(path).route}"
    except Exception:
        # A mistyped link still holds its code. And the routes may be what is broken.
        first = rest.partition("/")[0]
        return f"{host}/{first}/..." if first.islower() and "/" in rest else f"{host}/..."


def worth_telling(record: logging.LogRecord) -> bool:
    """Every phone asks for icons that aren't there, which would scroll the QR code away."""
    return getattr(record, "status_code", None) != 404


def logs_requests() -> bool:
    return requests.isEnabledFor(logging.DEBUG)


def with_request_log(application: Application) -> Application:
    """At the debug level, adds a line for each request and each socket."""
    if not logs_requests():
        return application

    async def logged(scope: Scope, receive: Receive, send: Send) -> None:
        started = time.monotonic()
        outcome = "closed"

        async def watch(message: Message) -> None:
            nonlocal outcome
            outcome = message.get("status") or message.get("code") or outcome
            await send(message)

        try:
            await application(scope, receive, watch)
        finally:
            client = (scope.get("client") or "-")[0]
            path = scope["raw_path"].decode("ascii", "replace")
            took_ms = (time.monotonic() - started) * 1000
            method = scope.get("method", "SOCKET")
            requests.debug("%s %s %s %s %d ms", client, method, path, outcome, took_ms)

    return logged
