"""Whether a socket may connect, and as whom."""

from collections.abc import Iterable
from importlib import import_module
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.http.cookie import parse_cookie

from crapsgame.services.lobby import tables
from crapsgame.services.people import identity
from crapsgame.web.cookies import session_key

Headers = Iterable[tuple[bytes, bytes]]


def header(headers: Headers, name: bytes) -> str | None:
    values = [value.decode("latin-1") for key, value in headers if key == name]
    return "; ".join(values) if values else None


def is_same_origin(headers: Headers) -> bool:
    """Browsers always send Origin, and send cookies whichever page asks. Scripts send neither."""
    origin = header(headers, b"origin")
    if origin is None or origin == settings.CRAPS_PUBLIC_URL != "":
        return True
    try:
        parts = urlsplit(origin)
    except ValueError:
        return False
    host = (header(headers, b"host") or "").lower()
    return parts.scheme in ("http", "https") and bool(host) and parts.netloc.lower() == host


def session_of(headers: Headers) -> SessionBase:
    """Reading from it uses the database."""
    key = session_key(parse_cookie(header(headers, b"cookie") or ""))
    session: SessionBase = import_module(settings.SESSION_ENGINE).SessionStore(
        key if key.isalnum() else None
    )
    return session


class Admitted(NamedTuple):
    table_id: int
    player_id: int | None = None
    sign_outs: int = 0
    suspended: bool = False


def admit(code: str, headers: Headers) -> Admitted | None:
    """None if there is no such table for this visitor."""
    table = tables.find(code, "id", "kind", "scope_id")
    if table is None:
        return None
    may_watch, player = identity.visit(session_of(headers), table)
    if not may_watch:
        return None
    if player is None or player.suspended:
        return Admitted(table.id, suspended=player is not None)
    return Admitted(table.id, player.id, player.sign_outs)
