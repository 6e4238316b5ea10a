"""What must hold after every fault. Each check yields its complaints.

`players` are the clients, with all that they sent and were told; `books` come from the inspector.
"""

import json
from collections import Counter, defaultdict

from crapsgame.engine import Limits, Rules
from tests.support.dealer import Dealer

STARTING_CENTS = 100_000
LIMITS = {"minimum": 1, "prop_minimum": 1, "maximum": None, "prop_maximum": None, "odds": None}
_PLENTY = 10**11


def happened_exactly_once(players, books):
    stored = defaultdict(list)
    for row in books["commands"]:
        stored[row["client_id"]].append(row["refusal_code"])
    for player in players:
        for command_id, command in player.sent.items():
            told, kept = sorted(player.outcomes[command_id]), stored.pop(command_id, [])
            if told != kept:
                yield f"{player.name} was told {told} of {command}, but the books have {kept}"
    for command_id in stored:
        yield f"Nobody sent the stored command {command_id}"


def none_happened_by_half(players, books):
    stored = {row["client_id"]: row for row in books["commands"]}
    for player in players:
        for command in player.sent.values():
            if row := stored.get(command["id"]):
                moves = json.loads(row["moves"] or "[]")
                made = [move[:1] if move[0] == "throw" else [move[0], *move[2:]] for move in moves]
                asked = [["throw"]] if command["type"] == "throw" else _steps(command)
                if made != ([] if row["refusal_code"] else asked):
                    yield f"{command} has the outcome {row['refusal_code']!r}, but made {made}"


def no_throw_twice_or_changed(players, books):
    yield from books["proofs"]
    stored = {(row["table__code"], row["roll"]): row for row in books["throws"]}
    promised = {key: row["commitment"] for key, row in stored.items()}
    promised |= {(row["code"], row["roll"]): row["commitment"] for row in books["tables"]}
    for player in players:
        where = f"{player.name} at {player.code}"
        for roll, seen in player.dice_seen.items():
            row = stored.get((player.code, roll))
            if not row or seen != {(row["die_1"], row["die_2"])}:
                yield f"{where} saw {seen} for throw {roll}, but the books have {row}"
        for roll, seen in player.commitments_seen.items():
            if seen != {promised.get((player.code, roll))}:
                yield f"{where} was promised another secret for throw {roll}"
        for roll, times in player.throw_frames.items():
            if times > 1:
                yield f"{where} was sent throw {roll} {times} times"
        for command in _accepted(player):
            row = stored.get((player.code, command["roll"]), {})
            if command["type"] == "throw" and row.get("seed") != command["seed"]:
                yield f"{where} made throw {command['roll']}, but the books have {row}"


def screens_converge(players, books):
    tables = {row["code"]: row for row in books["tables"]}
    bankrolls, bets = _bankrolls(books), _bets(books)
    for player in players:
        code, table = player.code, tables[player.code]
        seats = {r["player__name"]: r["number"] for r in books["seats"] if r["table__code"] == code}
        chips = {name: (seats[name], bankrolls[name], bets[code, name]) for name in seats}
        truth = {key: table[key] for key in ("seq", "roll", "point", "shooter", "commitment")}
        truth |= {"me": chips.get(player.name), "players": chips}
        shown = {key: getattr(player, key) for key in ("seq", "roll", "point", "shooter")}
        shown["commitment"] = player.table["commitment"]
        shown["me"] = player.me and _chips(player.me)
        shown["players"] = {each["name"]: _chips(each) for each in player.table["players"]}
        for key in truth:
            if shown[key] != truth[key]:
                yield f"{player.name} at {code} shows {key} {shown[key]}, not {truth[key]}"


def audit_and_replay_agree(_players, books):
    """The findings of `craps audit --replay`."""
    yield from books["audit"]


def own_accounts_agree(players, books):
    """Each bankroll, from nothing but the acks and dice that clients saw, by a second rulebook."""
    dice = defaultdict(dict)
    for player in players:
        dice[player.code] |= {roll: min(seen) for roll, seen in player.dice_seen.items()}
    gained, bets = Counter(), _bets(books)
    for player in players:
        dealer, by_roll = Dealer(Rules(), Limits(**LIMITS), _PLENTY), defaultdict(list)
        for command in _accepted(player):
            by_roll[command["roll"]] += _steps(command)
        for roll in range(1, len(dice[player.code]) + 2):
            # The network may have reordered them. With no limits, bets first gives the same layout.
            for kind, spot, cents in sorted(by_roll[roll], key=lambda s: (s[0], "odds" in s[1])):
                if refusal := getattr(dealer, kind)(spot, cents):
                    yield f"{player.name}'s {kind} on {spot} before throw {roll} is {refusal}"
            if roll in dice[player.code]:
                dealer.throw(*dice[player.code][roll])
        gained[player.name] += dealer.bankroll - _PLENTY
        if dealer.bets != (stored := bets[player.code, player.name]):
            yield f"{player.name} should have {dealer.bets} at {player.code}, not {stored}"
    for name, cents in _bankrolls(books).items():
        if cents != STARTING_CENTS + gained[name]:
            yield f"{name} should hold {STARTING_CENTS + gained[name]}, not {cents}"


CHECKS = (
    happened_exactly_once,
    none_happened_by_half,
    no_throw_twice_or_changed,
    screens_converge,
    audit_and_replay_agree,
    own_accounts_agree,
)


def complaints(players, books):
    """By the name of each check that has any."""
    found = {check.__name__: list(check(players, books)) for check in CHECKS}
    return {name: lines for name, lines in found.items() if lines}


def _accepted(player):
    return [command for id_, command in player.sent.items() if "" in player.outcomes[id_]]


def _steps(command):
    steps = command.get("steps", [command] if "spot" in command else [])
    return [[step["type"], step["spot"], step["cents"]] for step in steps]


def _chips(seat):
    return seat["seat"], seat["bankroll"], seat["bets"]


def _bankrolls(books):
    return {row["player__name"]: row["cents"] for row in books["bankrolls"]}


def _bets(books):
    bets = defaultdict(dict)
    for row in books["bets"]:
        bets[row["table__code"], row["player__name"]][row["spot"]] = row["stake_cents"]
    return bets
