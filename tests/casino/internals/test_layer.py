from casino.internals import layer
from casino.internals.layer import OneProcessLayer


async def test_a_full_channel_loses_its_message_and_the_rest_of_its_group_gets_theirs():
    channels = OneProcessLayer(capacity=1)
    for channel in ("stalled", "reading"):
        await channels.group_add("table", channel)
    for text in ("first", "second"):
        await channels.group_send("table", {"text": text})
        assert await channels.receive("reading") == {"text": text}
    assert await channels.receive("stalled") == {"text": "first"}
    assert not channels.channels


async def test_what_has_expired_is_looked_for_only_now_and_then(monkeypatch):
    now, channels = [1000], OneProcessLayer(expiry=-1)
    monkeypatch.setattr(layer, "monotonic", lambda: now[0])
    await channels.group_add("table", "gone")
    await channels.group_send("table", {"text": "unread"})
    await channels.send("other", {"text": "late"})
    assert await channels.receive("other") == {"text": "late"}
    assert "gone" in channels.groups["table"]
    now[0] += layer.EXPIRY_CHECK_SECONDS
    await channels.group_send("nobody", {})
    assert not channels.groups["table"]
