"""Strategies for tests: written in a line, or generated from a seed."""

import json
from contextlib import suppress

from crapsgame.engine.state import event_of
from crapsgame.lab.strategies import InvalidStrategy, read_strategy
from crapsgame.lab.strategies.values import BETTABLE
from crapsgame.lab.strategies.vocabulary import AMOUNTS, COMPARISONS, GROUPS, MOMENTS, ON_BETS

LINES = ["pass", "dont_pass", "come", "dont_come"]
NUMBERS = [spot for spot, outcome in BETTABLE.items() if outcome.number]
PLACES = [f"place_{number}" for number in (4, 5, 6, 8, 9, 10)]
PUTS = ["come_4", "come_6", "dont_come_5", "dont_come_8"]
MOVES = ["next", "back", "back_two", "restart", "stay"]


def toml(*bets, counts=(), **top):
    def lines(table):
        return "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())

    head = lines({"format": 1, "title": "Test"} | top)
    head += "".join(f"\n[[count]]\n{lines(count)}" for count in counts)
    return head + "".join(f"\n[[bet]]\n{lines(bet)}" for bet in bets)


def strategy(*bets, **top):
    return read_strategy(toml(*bets, **top))


def play(table, player, throw, key):
    """Throw at a table where only this player sits."""
    event = event_of(table.game.rules, table.game.point, throw.total)
    player.observe(table, throw, event, table.throw(throw), key)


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


def generated_2(random):
    """A strategy in format 2, which may use any of its words beside the keys of format 1."""
    names = random.sample(["level", "goal"], random.randint(0, 2))
    counts = [{"name": name, "changes": "add 1"} for name in names]
    top = {"format": 2, "winners_stay_up": random.random() < 0.4, "counts": counts}
    words, bets = _Words(random, names), []

    def keep(table, change):
        before = dict(table)
        table |= change
        try:
            strategy(*bets, **top)
        except InvalidStrategy:
            table.clear()
            table |= before

    for _ in range(random.randint(1, 3)):
        pool = random.choice([LINES, LINES, NUMBERS, PLACES, PLACES, PUTS, list(BETTABLE)])
        bets.append({})
        for change in (*_changes_2(random, words, pool), *_changes(random, pool)):
            if bets[-1].keys().isdisjoint(change):
                keep(bets[-1], change)
        bets[:] = filter(None, bets)
    for count in counts:
        keep(count, {"start": random.choice([0, 1, -2.5]), "restart_with_shooter": words.coin()})
        for _ in range(3):
            keep(count, {"changes": [words.change() for _ in range(random.randint(1, 2))]})
    if random.random() < 0.3:
        keep(top, {"stop_when": f"{words.test()} and throws is over 5"})
    return strategy(*bets, **top)


def _changes_2(random, words, pool):
    yield {"spots": random.sample(pool, random.randint(1, 3))}
    stages = [random.choice([0, 1, 1.2, 3, 300]) for _ in range(random.randint(2, 4))]
    optional = [
        (0.5, {"units": f"1 + {words.amount()}"}),
        (0.5, {"units": stages, "by": words.amount()}),
        (0.4, {"when": words.condition()}),
        (0.3, {"when": [words.condition(), words.test()]}),
        (0.3, {"take_down_when": words.test()}),
        (0.3, {"odds_units": random.choice([0.1, 6, words.amount(), "2 times stake on it"])}),
        (0.6, {"odds": random.choice([1.5, "3-4-5", f"0.5 + {words.amount()}"])}),
    ]
    yield from (change for chance, change in optional if random.random() < chance)


class _Words:
    def __init__(self, random, counts):
        self.pick, self.counts = lambda *choices: random.choice(choices), counts

    def coin(self):
        return self.pick(True, False)

    def group(self):
        return self.pick("it", "it", "it", "everything", "everything", *GROUPS, "pass", "place 6")

    def single(self):
        on_bets = f"{self.pick(*ON_BETS)} {self.group()}"
        number = self.pick("1", "2", "0.35", "6")
        return self.pick(number, on_bets, on_bets, self.pick(*AMOUNTS, "hits"), *self.counts)

    def amount(self):
        a, b = self.single(), self.single()
        return self.pick(
            *(a, a, f"{a} + {b}", f"{a} - {b}", f"{a} times {b}", f"10% of {a}", "number / 3"),
            *(f"({a} / 2, rounded down)", f"({a}, at most {b})", f"({a}, at least 2)"),
            f"({a} if {self.test()}, otherwise {b})",
        )

    def test(self):
        relation = self.pick(*COMPARISONS)
        return self.pick(
            *[f"{self.single()} {relation} {self.pick('0', '1', '2', self.single())}"] * 4,
            self.pick(*MOMENTS, "point is on", "point is off", "throw is a point number"),
            self.pick("number is covered", "sister is not covered", "number is the point"),
            self.pick("throws is even", "throw is 4, 6 or 9", "throws is from 2 to 6"),
            f"{self.group()} {self.pick('won', 'lost')}",
        )

    def condition(self):
        a, b, c = self.test(), self.test(), self.test()
        return self.pick(a, f"not {a}", f"{a} or {b}", f"{a} or ({b} and {c})")

    def change(self):
        verb = self.pick("add", "take", "set to")
        return f"{verb} {self.pick('1', self.amount())} when {self.condition()}"


def heavy(number=0):
    """The text of a strategy with the most spots, and many words to work out for each."""
    others = [spot for spot, each in BETTABLE.items() if spot not in LINES and not each.watches]
    units = f"1 + ({number + 1}% of profit, at least 0, at most 3) + (hits / 2, at most 2)"
    when = "throws is over 2 or stake on everything is under 500 or profit is over 0"
    words = {"units": units, "when": when}
    return toml({"spots": LINES, "odds": 1} | words, {"spots": others[:20]} | words, format=2)
