"""Limits on how fast things are made, set so that 1,000 students at one address never meet them."""

import math
import re
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Literal

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from crapsgame.services.people import accounts

Action = Literal["guest", "account", "table", "class", "personal_code", "lab"]

WINDOW_SECONDS = 600
MOST_COUNTED = 50_000
# The session can't tell browsers apart: its key changes with each new identity, signing out empties
# it, and a visitor to the lab has none.
BROWSER_COOKIE = "craps_browser"
_BROWSER = "craps.browser"  # in `request.META`, once something has been counted


@dataclass(frozen=True)
class Limit:
    what: str
    per_visitor: int
    per_address: int


LIMITS: dict[Action, Limit] = {
    "guest": Limit("new players", per_visitor=30, per_address=5_000),
    "account": Limit("new accounts", per_visitor=10, per_address=3_000),
    "table": Limit("new tables", per_visitor=30, per_address=5_000),
    "class": Limit("new classes", per_visitor=20, per_address=2_000),
    "personal_code": Limit("personal codes", per_visitor=20, per_address=3_000),
    "lab": Limit("lab runs", per_visitor=300, per_address=50_000),
}


class Throttled(Exception):
    """Too many of something. Left uncaught in a view, it becomes a 429 page."""

    def __init__(self, what: str, wait_seconds: float) -> None:
        self.wait_seconds = math.ceil(wait_seconds)
        minutes = math.ceil(wait_seconds / 60)
        wait = "a minute" if minutes == 1 else f"{minutes} minutes"
        super().__init__(f"Too many {what} from here. Try again in {wait}.")


class Counts:
    """Those of one window. Django's cache keeps what has expired until it is full."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._window = 0.0
        # The one counted longest ago comes first.
        self._counts: OrderedDict[Hashable, int] = OrderedDict()

    def __len__(self) -> int:
        return len(self._counts)

    def add_one(self, window: float, key: Hashable) -> int:
        with self._lock:
            if window != self._window:
                self._window = window
                self._counts.clear()
            count = self._counts[key] = self._counts.pop(key, 0) + 1
            if len(self._counts) > MOST_COUNTED:
                self._counts.popitem(last=False)
            return count


counts = Counts()


def spend(request: HttpRequest, action: Action) -> None:
    """Counts one action against the visitor and their address, or raises Throttled."""
    limit = LIMITS[action]
    window, elapsed = divmod(time.time(), WINDOW_SECONDS)
    # The visitor goes first, so that one who is refused can't use up the room's allowance.
    allowances = [
        (_browser(request), limit.per_visitor),
        (request.META.get("REMOTE_ADDR"), limit.per_address),
    ]
    for who, allowance in allowances:
        if counts.add_one(window, (action, who)) > allowance:
            raise Throttled(limit.what, WINDOW_SECONDS - elapsed)


def _browser(request: HttpRequest) -> str:
    name = request.COOKIES.get(BROWSER_COOKIE, "")
    if not re.fullmatch(r"[0-9a-f]{32}", name):  # a script may send its session's cookie alone
        known_by = request.session.session_key or secrets.token_hex()
        name = sha256(known_by.encode()).hexdigest()[:32]
    return str(request.META.setdefault(_BROWSER, name))


class ThrottleMiddleware(MiddlewareMixin):
    # This makes all the middleware around it run in one visit to a thread, instead of two each.
    async_capable = False

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if name := request.META.get(_BROWSER):
            response.set_cookie(
                BROWSER_COOKIE,
                name,
                max_age=WINDOW_SECONDS,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _too_many(request, error) if isinstance(error, Throttled) else None


def sign_in_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """The name that failed sign-ins count against, however it was capitalised."""
    return accounts.fold(str((credentials or request.POST).get("username") or ""))


def sign_in_locked(request: HttpRequest, *_: object) -> HttpResponse:
    wait_seconds = settings.AXES_COOLOFF_TIME.total_seconds()
    return _too_many(request, Throttled("wrong passwords for that name", wait_seconds))


def _too_many(request: HttpRequest, refusal: Throttled) -> HttpResponse:
    response: HttpResponse
    if "application/json" in request.headers.get("Accept", ""):
        response = JsonResponse({"code": "too_fast", "message": str(refusal)}, status=429)
    else:
        response = render(request, "429.html", {"message": str(refusal)}, status=429)
    response["Retry-After"] = refusal.wait_seconds
    return response
