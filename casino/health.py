"""/healthz: asks the database and the channel layer, each time."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable
from contextlib import suppress

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

PATIENCE_SECONDS = 3
RESEND_SECONDS = 0.1

logger = logging.getLogger(__name__)


@never_cache
@require_safe
async def healthz(request: HttpRequest) -> JsonResponse:
    database, layer = await asyncio.gather(
        _verdict("database", database_sync_to_async(_read_a_row)()),
        _verdict("channel layer", _send_to_self()),
    )
    status = 200 if database == layer == "ok" else 503
    return JsonResponse({"database": database, "channel_layer": layer}, status=status)


async def _verdict(part: str, probe: Awaitable[None]) -> str:
    try:
        await asyncio.wait_for(probe, PATIENCE_SECONDS)
    except Exception as error:
        logger.error("The %s is down: %r", part, error)
        return "down"
    return "ok"


def _read_a_row() -> None:
    # SQLite answers SELECT 1 without touching its file.
    MigrationRecorder(connection).migration_qs.values_list("id")[0]


async def _send_to_self() -> None:
    layer = get_channel_layer()
    if layer is None:
        raise LookupError("No channel layer is configured.")
    group = f"health.{secrets.token_hex(8)}"
    channel = await layer.new_channel()
    heard = asyncio.Event()

    async def listen() -> None:
        while True:
            await layer.receive(channel)
            heard.set()

    # Cancelling a receive is the only way to make the Redis layer forget a channel.
    listener = asyncio.create_task(listen())
    try:
        await layer.group_add(group, channel)
        # Redis may take the first message before it has taken the subscription.
        while not heard.is_set():
            await layer.group_send(group, {"type": "health"})
            with suppress(TimeoutError):
                await asyncio.wait_for(heard.wait(), RESEND_SECONDS)
    finally:
        listener.cancel()
        await layer.group_discard(group, channel)
