from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from .consumer import TableConsumer


async def _refuse(_scope: Any, _receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


routes: list[Any] = [
    path("ws/t/<str:code>/", TableConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", _refuse),  # type: ignore[arg-type]
]
websocket_application = URLRouter(routes)
