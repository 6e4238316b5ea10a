"""Strategies for tests: written in a line, or generated from a seed."""

import json
from contextlib import suppress

from crapsgame.lab.strategies import InvalidStrategy, read_strategy
from crapsgame.lab.strategies.values import BETTABLE

LINES = ["pass", "dont_pass", "come", "dont_come"]
NUMBERS = [spot for spot, outcome in BETTABLE.items() if outcome.number]
MOVES = ["next", "back", "back_two", "restart", "stay"]


def toml(*bets, **top):
    def lines(table):
        return "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())

    head = lines({"format": 1, "title": "Test"} | top)
    return head + "".join(f"\n[[bet]]\n{lines(bet)}" for bet in bets)


def strategy(*bets, **top):
    return read_strategy(toml(*bets, **top))


def generated(random):
    """A valid strategy that may use any key. Each is tried, and kept if the reader accepts it."""
    top = {"winners_stay_up": random.random() < 0.4}
    for key in ("stop_at_loss", "stop_at_win"):
        if random.random() < 0.25:
            top[key] = random.choice([2.5, 10, 40])
    bets = []
    for _ in range(random.randint(1, 4)):
        pool = random.choice([LINES, LINES, NUMBERS, NUMBERS, list(BETTABLE)])
        bet = {}
        for change in _changes(random, pool):
            with suppress(InvalidStrategy):
                strategy(*bets, bet | change)
                bet |= change
        bets += [bet] if bet else []
    return strategy(*bets, **top)


def _changes(random, pool):
    def sizes(*choices):
        return [random.choice(choices) for _ in range(random.randint(0, 4))]

    yield {"spots": random.sample(pool, random.randint(1, 3))}
    first = random.choice([0.2, 1, 1.37, 3])
    optional = [
        (0.15, "cancellation", [first, *sizes(0.5, 1, 2)]),
        (0.8, "units", [first, *sizes(0, 0.5, 1, 2, 7, 300)]),
        (0.6, "after_win", random.choice(MOVES)),
        (0.6, "after_loss", random.choice(MOVES)),
        (0.3, "after_last", "restart"),
        (0.3, "restart_with_shooter", True),
        (0.4, "when_point", random.choice(["on", "on", "off", [4, 10], [2, 5, 6, 8]])),
        (0.1, "when_new_shooter", True),
        (0.3, "when_come_bets_under", random.randint(1, 3)),
        (0.1, "when_come_bets_at_least", 1),
        (0.3, "skip_point", True),
        (0.6, "otherwise", random.choice(["take_down", "call_off"])),
        (0.5, "on_come_out", random.choice(["on", "off"])),
        (0.8, "odds", random.choice([1, 2, 10, "max"])),
        (0.6, "odds_on_come_out", random.choice(["on", "off"])),
    ]
    yield from ({key: value} for chance, key, value in optional if random.random() < chance)
