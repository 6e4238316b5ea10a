"""The faults. Each plays the casino through one, shows that it struck, and runs the checks."""

import asyncio
import resource
from collections import Counter

from tests.faults.player import MISHAPS
from tests.support.client import PATIENCE_SECONDS
from tests.support.server import wait_until

# Where in a throw the rig sends SIGKILL: after a few of its statements, after all of them, up to
# 2 ms into the commit, just after the commit, and between the shooter's answer and the broadcast.
STAGES = ("writing", "written", "committing", "committed", "answered")
NOT_STORED = "dice drawn, nothing stored"
UNANSWERED = "stored, the shooter not answered"
UNTOLD = "the shooter answered, the table not told"
TOO_LATE = "after the throw"
_DATABASE_DOWN = (r"OperationalError|InterfaceError|could not be stored",)


async def kill_in_mid_throw(casino, stage=None):
    """Kills whichever process makes the next throw. Returns how far the throw had got."""
    chance, players = casino.chance, casino.players
    order = {"statements": chance.randrange(6), "seconds": chance.uniform(0, 0.002)}
    closes = {player: len(player.close_codes) for player in players}
    async with casino.playing():
        await casino.plays_on()
        casino.orders.put("kill", stage=stage or chance.choice(STAGES), **order)
        throw = await _soon(lambda: casino.orders.take("killed"), "a throw to interrupt")
        await _replace(casino, throw["pid"])
        await casino.plays_on()
    books = await casino.check(errors=[rf"Worker {throw['pid']} died with code -9"])

    code = next(row["code"] for row in books["tables"] if row["id"] == throw["table"])
    roll = throw["roll"]
    stored = next(r for r in books["throws"] if (r["table__code"], r["roll"]) == (code, roll))
    if stored["seed"] == throw["seed"]:
        assert [stored["die_1"], stored["die_2"]] == throw["dice"], "the crash changed the dice"
    cut = [each.when_cut for each in casino.at(code) if len(each.close_codes) > closes[each]]
    assert cut, "the kill cut nobody off"
    if stored["at"] > throw["at"]:
        landed = NOT_STORED
    elif all(coming > roll for coming, _ in cut):
        landed = TOO_LATE
    else:
        landed = UNTOLD if any(acked >= roll for _, acked in cut) else UNANSWERED
    casino.kills[landed] += 1
    await casino.send_everyone_home()
    return landed


async def restart_redis(casino):
    async with casino.playing():
        await casino.plays_on()
        await asyncio.to_thread(casino.redis.stop)
        await casino.plays_on(throws=2)
        await asyncio.to_thread(casino.redis.start)
        await casino.plays_on(throws=2)
    await casino.check(errors=[r"redis\.exceptions\.ConnectionError"])
    assert "A broadcast was lost" in casino.servers[0].output
    await _broadcasts_cross_again(casino)


async def restart_postgres(casino):
    async with casino.playing():
        await casino.plays_on()
        logged = len(casino.servers[0].output)
        await asyncio.to_thread(casino.postgres.stop)
        await _soon(lambda: casino.servers[0].output[logged:], "a server to miss PostgreSQL")
        await asyncio.to_thread(casino.postgres.start)
        await casino.plays_on(throws=2)
    await casino.check(errors=_DATABASE_DOWN)


async def scramble_commands(casino):
    """At two tables, commands are lost, repeated and delayed, and sockets break."""
    victims = casino.seated(casino.codes[0]) + casino.seated(casino.codes[1])
    for player in victims:
        player.make_unreliable(True)
        player.mishaps.clear()
    try:
        async with casino.playing():
            await casino.plays_on(throws=2)
            while sum((player.mishaps for player in victims), Counter()).keys() != set(MISHAPS):
                await casino.plays_on()
    finally:
        for player in victims:
            player.make_unreliable(False)
    await casino.check()


async def scramble_broadcasts(casino):
    fates = ["delivered", "delivered", "lost", "repeated", "delayed"]
    before = {fate: casino.orders.tallied(fate) for fate in fates}
    with casino.orders.standing("scramble", seed=casino.chance.random(), fates=fates):
        async with casino.playing():
            await casino.plays_on(throws=5)
        await casino.check()
    assert all(casino.orders.tallied(fate) > before[fate] for fate in fates)


async def lose_every_broadcast(casino):
    """No later message reveals the gap, and the last change of a bankroll is at another table."""
    before = casino.orders.tallied("lost")
    with casino.orders.standing("scramble", seed=0, fates=["lost"]):
        async with casino.playing():
            await casino.plays_on()
        await casino.check()
        await casino.roamers[0].do("bet", spot="field", cents=77)
        await casino.check()
    assert casino.orders.tallied("lost") > before


async def race_bets_with_the_throw(casino):
    """The accounts would not add up if a bet for one throw were settled by another."""
    code, outcomes = casino.codes[0], Counter()

    async def late(seconds, player, command):
        await asyncio.sleep(seconds)
        return (await player.submit(command)).get("code", "")

    async with casino.playing([each for each in casino.seated() if each.code != code]):
        while min(outcomes[""], outcomes["too_late"]) < 8:
            assert outcomes.total() < 600, f"the race was one-sided: {outcomes}"
            players = casino.seated(code)
            shooter = next(player for player in players if player.has_dice)
            roll = shooter.roll
            await shooter.cover_the_line()
            moves = [(shooter, shooter.command("throw", seed="race"))]
            moves += [(each, each.command("bet", spot="field", cents=13)) for each in players]
            thrown, *bets = await asyncio.gather(
                *(late(casino.chance.uniform(0, 0.004), *move) for move in moves)
            )
            assert thrown == ""
            outcomes.update(bets)
            for player in players:
                await player.sees_throw(roll)
        await casino.plays_on(casino.codes[1:])
    assert set(outcomes) == {"", "too_late"}
    await casino.check()


async def spend_one_bankroll_twice(casino):
    async with casino.playing(casino.seated(casino.codes[2])):
        cents = casino.roamers[0].me["bankroll"] * 2 // 3
        for _ in range(10):
            bets = (each.attempt("bet", spot="big_8", cents=cents) for each in casino.roamers)
            outcomes = await asyncio.gather(*bets)
            assert sorted(outcomes) == ["", "not_enough_chips"]
            await casino.roamers[outcomes.index("")].do("take_down", spot="big_8", cents=cents)
        await casino.plays_on(casino.codes[2:])
    await casino.check()


async def stall_a_reader(casino):
    """One client stops reading. Its table plays on, and the server hangs up on it."""
    code, (beat, silence) = casino.codes[2], casino.pulse
    stalled, witness = (
        next(p for p in casino.seated(code) if not p.has_dice),
        casino.spectators[code],
    )
    closes, transport = len(stalled.close_codes), stalled.socket.transport
    transport.pause_reading()
    long_enough = witness.heartbeats + silence // beat + 3
    async with casino.playing([each for each in casino.seated() if each is not stalled]):
        await casino.plays_on()
        await witness.until(lambda: witness.heartbeats >= long_enough, "heartbeats")
    transport.resume_reading()
    await stalled.until(lambda: len(stalled.close_codes) > closes, "the server to hang up", 20)
    await casino.check()


async def flood_from_one_socket(casino):
    flooder = next(player for player in casino.seated(casino.codes[0]) if not player.has_dice)
    slowed = flooder.refusals["too_fast"]
    async with casino.playing([each for each in casino.seated() if each is not flooder]):
        others = asyncio.create_task(casino.plays_on(casino.codes[1:], throws=2))
        while not others.done():
            for _ in range(1000):
                await flooder.send(casino.chance.choice(('{"type":"sync"}', "[" * 1000, "{}")))
            bets = [flooder.command("bet", spot="big_6", cents=1) for _ in range(10)]
            await asyncio.gather(*map(flooder.submit, bets))
        await others
    assert flooder.refusals["too_fast"] > slowed
    await casino.check()


async def fail_one_tables_writes(casino):
    """Every transaction of one table fails at its ledger, though others may share its commit."""
    code = casino.codes[0]
    tables = (await casino.books(audited=False))["tables"]
    table_id = next(row["id"] for row in tables if row["code"] == code)
    async with casino.playing():
        with casino.orders.standing("full", table=table_id):
            await _refused_as_unavailable(casino.seated(code), times=5)
            await casino.plays_on(casino.codes[1:], throws=2)
        await casino.plays_on()
    await casino.check(errors=["could not be stored: database or disk is full"])


async def fill_the_disk(casino):
    """The kernel refuses the server's writes past a point in SQLite's log, and then all of them."""
    pid, size = casino.servers[0].process.pid, resource.RLIMIT_FSIZE
    room = resource.prlimit(pid, size)
    async with casino.playing():
        await casino.plays_on()
        log = (casino.home / "casino.sqlite3-wal").stat().st_size
        for limit in (min(log + casino.chance.randrange(100_000), 3_000_000), 0):
            resource.prlimit(pid, size, (limit, room[1]))
            await _refused_as_unavailable(casino.seated(), times=5)
        resource.prlimit(pid, size, room)
        await casino.plays_on(throws=2)
    await casino.check(errors=[*_DATABASE_DOWN, "File too large"])


_EVERYWHERE = (
    scramble_commands,
    scramble_broadcasts,
    lose_every_broadcast,
    race_bets_with_the_throw,
    spend_one_bankroll_twice,
    stall_a_reader,
    flood_from_one_socket,
    fail_one_tables_writes,
)
_ON_SERVICES = (*_EVERYWHERE, restart_redis, restart_postgres)
# Besides the kills. Only Linux lets one process limit the files of another.
FAULTS = {
    "sqlite": (*_EVERYWHERE, *([fill_the_disk] if hasattr(resource, "prlimit") else [])),
    "pair": _ON_SERVICES,
    "workers": _ON_SERVICES,
}


async def _soon(condition, what):
    return await asyncio.to_thread(wait_until, condition, what, PATIENCE_SECONDS)


async def _refused_as_unavailable(players, times):
    def count():
        return sum(player.refusals["unavailable"] for player in players)

    enough = count() + times
    await _soon(lambda: count() >= enough, "writes to fail")


async def _replace(casino, pid):
    """Waits for the death, for play to go on wherever a process is left, and for a new process."""
    if casino.layout == "workers":
        await _soon(lambda: f"Worker {pid} died" in casino.servers[0].output, "the worker to die")
        return
    server = next(each for each in casino.servers if each.process.pid == pid)
    assert await asyncio.to_thread(server.process.wait, PATIENCE_SECONDS) == -9
    if casino.layout == "pair":
        await casino.plays_on(throws=2)
    await asyncio.to_thread(server.start)


async def _broadcasts_cross_again(casino):
    """Screens would agree even without Redis, only slowly, so ask Redis who listens."""
    from redis import Redis

    def all_listen():
        with Redis.from_url(casino.redis.url) as redis:
            groups = redis.pubsub_channels("*table.*")
            counts = [count for _, count in redis.pubsub_numsub(*groups)] if groups else []
        return len(counts) == len(casino.codes) and (casino.layout != "pair" or min(counts) == 2)

    await _soon(all_listen, "every server to subscribe again")
