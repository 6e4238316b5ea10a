import asyncio
import json

import pytest
from channels.layers import get_channel_layer
from django.db import OperationalError

from casino import health

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_sound_casino_is_healthy(server):
    response = server.get("/healthz")
    assert response.status == 200
    assert json.loads(response.body) == {"database": "ok", "channel_layer": "ok"}
    assert "no-store" in response.getheader("Cache-Control")


async def test_a_failing_database_is_named_and_its_error_is_kept_private(async_client, monkeypatch):
    def fail():
        raise OperationalError("disk I/O error at /srv/craps")

    monkeypatch.setattr(health, "_read_a_row", fail)
    response = await async_client.get("/healthz")
    assert response.status_code == 503
    assert response.json() == {"database": "down", "channel_layer": "ok"}


async def test_a_layer_that_swallows_messages_is_down(async_client, monkeypatch):
    monkeypatch.setattr(health, "PATIENCE_SECONDS", 0.3)
    monkeypatch.setattr(get_channel_layer(), "group_send", lambda *_: asyncio.sleep(0))
    response = await async_client.get("/healthz")
    assert (response.status_code, response.json()["channel_layer"]) == (503, "down")
