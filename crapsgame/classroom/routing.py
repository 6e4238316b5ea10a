"""Every socket route: the classes', ahead of the tables' and their catch-all."""

from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from crapsgame.realtime import routing

from .consumer import ClassConsumer
from .room_check import TOKEN, CheckConsumer

_CONSUMERS: dict[str, Any] = {
    r"^ws/c/(?P<code>\w+)/(?P<screen>student|teacher|projector)/$": ClassConsumer,
    rf"^ws/class/check/(?:(?P<token>{TOKEN})/)?$": CheckConsumer,
}
routes: list[Any] = [re_path(route, each.as_asgi()) for route, each in _CONSUMERS.items()]
websocket_application = URLRouter([*routes, *routing.routes])
