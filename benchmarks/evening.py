"""Ordinary play at many small tables: a throw at a steady pace, and a bet a player before each."""

import asyncio
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from time import perf_counter

from benchmarks.crowd import BETS_A_PLAYER, any_bet
from tests.support.client import Client
from tests.support.server import Server

SEATS = 8
# The part of the time between throws in which people bet.
_BETTING = (0.05, 0.8)


@dataclass
class Tally:
    confirmations: list[float] = field(default_factory=list)
    throws: list[float] = field(default_factory=list)
    missed_throws: int = 0
    refused_bets: int = 0


def open_tables(server: Server, count: int, pace: float, seats: int = SEATS) -> list[str]:
    """Their betting timers run, and close betting before each throw is due."""
    betting_seconds = int(pace * _BETTING[1])
    return server.tables(count, seats=seats, betting_seconds=betting_seconds, shooter_seconds=3600)


def by_table(clients: Sequence[Client]) -> list[list[Client]]:
    return [list(clients[start : start + SEATS]) for start in range(0, len(clients), SEATS)]


async def sleep_until(moment: float) -> None:
    await asyncio.sleep(moment - perf_counter())


async def play_a_throw(
    chance: random.Random, clients: Sequence[Client], since: float, pace: float, tally: Tally
) -> None:
    """The throw is due at `since + pace`, and missed unless all have it before the next is."""

    async def bet_at(moment: float, client: Client) -> None:
        await sleep_until(moment)
        tally.refused_bets += not await wager(chance, client)
        tally.confirmations.append(perf_counter() - moment)

    moments = [(since + pace * chance.uniform(*_BETTING), client) for client in clients]
    await asyncio.gather(*(bet_at(*each) for each in moments))
    due = since + pace
    await sleep_until(due)
    try:
        async with asyncio.timeout(due + pace - perf_counter()):
            await throw(chance, clients)
    except TimeoutError:
        tally.missed_throws += 1
    else:
        tally.throws.append(perf_counter() - due)


async def wager(chance: random.Random, client: Client) -> bool:
    """One more bet. A player who has plenty up takes one down with it."""
    steps = [any_bet(chance, client)]
    flats = (*client.me["contract"], *(spot.replace("_odds", "") for spot in client.me["odds"]))
    spare = sorted(client.me["bets"].keys() - {*flats, "pass", "dont_pass", steps[0]["spot"]})
    if len(client.me["bets"]) >= BETS_A_PLAYER and spare:
        steps.append({"type": "take_down", "spot": chance.choice(spare)})
    command = client.command("batch", steps=steps) if steps[1:] else client.command("") | steps[0]
    return (await client.submit(command, insist=False))["type"] == "ack"


async def throw(chance: random.Random, clients: Sequence[Client]) -> None:
    """Returns when every client has had the throw's own frame."""
    roll = clients[0].roll
    while roll not in clients[0].throws:
        shooter = next((client for client in clients if client.has_dice), None)
        if shooter and shooter.me["needs_line_bet"]:
            await shooter.attempt("bet", spot="pass", cents=500)
        seed = f"{chance.getrandbits(128):x}"
        if shooter and not await shooter.attempt("throw", roll=roll, seed=seed):
            break
        await asyncio.sleep(0.1)
    for client in clients:
        await client.until(lambda client=client: "results" in client.throws.get(roll, ()))
