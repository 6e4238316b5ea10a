from casino.layers import InMemoryChannelLayer


async def test_a_full_channel_loses_its_message_and_the_rest_of_the_group_gets_theirs():
    layer = InMemoryChannelLayer(capacity=1)
    for channel in ("stalled", "reading"):
        await layer.group_add("table", channel)
    for text in ("first", "second"):
        await layer.group_send("table", {"text": text})
        assert await layer.receive("reading") == {"text": text}
    await layer.group_send("nobody", {"text": "unheard"})
    assert await layer.receive("stalled") == {"text": "first"}
    assert not layer.channels
