from asgiref.sync import sync_to_async

from crapsgame.services.table import dispatch


@sync_to_async
def leave_untouched(table):
    with dispatch.locked(table.id) as live:
        live.set_pace(60)
        live.row.active_at = 0


async def test_a_spectator_sees_that_the_table_rests_and_wakes_it(floor):
    table = await floor.table(kind="practice")
    ann = await floor.sit(table, "Ann")
    await leave_untouched(table)
    watcher = await floor.watch(table)
    assert watcher.first["table"]["resting"] and watcher.first["table"]["house_ms"] is None
    await ann.next("table", where=lambda frame: frame["table"]["resting"])
    await watcher.socket.send_json_to({"type": "wake"})
    news = await ann.next("events", where=lambda frame: frame["seq"] > watcher.first["seq"])
    assert news["lines"][-1]["text"] == "The table woke up."
    awake = await watcher.next("table", where=lambda frame: frame["seq"] == news["seq"])
    assert not awake["table"]["resting"] and awake["table"]["house_ms"] > 0


async def test_a_spectators_taps_at_a_table_that_is_awake_never_reach_the_writer(
    floor, monkeypatch
):
    watcher, batches = await floor.watch(await floor.table()), []
    monkeypatch.setattr(dispatch, "execute", batches.append)
    for kind in ("wake", "wake", "sync"):
        await watcher.socket.send_json_to({"type": kind})
    await watcher.next("snapshot")
    assert batches == []
