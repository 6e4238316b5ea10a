"""Playing the stored commands again through the bare engine, to check every bankroll."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from crapsgame import engine
from crapsgame.engine import Bet, CrapsGame, CrapsTable, InvalidBet, Limits, Rules
from crapsgame.engine.money import dollars
from crapsgame.engine.settings import as_data
from crapsgame.engine.spots import OUTCOMES
from crapsgame.engine.state import GameState
from crapsgame.engine.steps import Call, Place, Restore, TakeDown
from crapsgame.models import Bankroll, Checkpoint, Opening, Player, Table, Total

# A bankroll is shared between tables, so each table is replayed with more than anyone can lose.
_PLENTY = 10**24
# By the name under which a command's moves store them.
STEPS = {"bet": Place, "take_down": TakeDown, "call": Call, "restore": Restore}


def problems(bankrolls: dict[int, Bankroll], cage: Counter[Any]) -> Iterator[str]:
    gained: Counter[tuple[int, int]] = Counter()
    folded = _by_table(Opening.objects.values_list("table", "player", "replayed_cents"))
    totals = _by_table(Total.objects.values_list("table", "player", "net_cents"))
    for table in Table.objects.all():
        checkpoint = Checkpoint.of(table)
        played = Replay(checkpoint.engine)
        commands = table.commands.filter(id__gt=checkpoint.command_id).exclude(moves="")
        try:
            for moves in commands.order_by("id").values_list("moves", flat=True).iterator():
                played.make(moves)
        except InvalidBet as refusal:
            yield f"Table {table.code}: the engine refuses a stored command. {refusal}"
            continue
        throws = table.throws.filter(roll__gte=checkpoint.replay_roll).order_by("roll")
        if played.dice != list(throws.values_list("die_1", "die_2")):
            yield f"Table {table.code}: its throws are not those of its commands."
        standing = {(bet.player, bet.outcome.spot, bet.amount) for bet in played.table}
        if standing != set(table.open_bets.values_list("player", "spot", "stake_cents")):
            yield f"Table {table.code}: its open bets are not those that its commands leave."
        gains = Counter(folded.get(table.id))
        gains.update(played.gains())
        gained.update({(player, table.scope_id): cents for player, cents in gains.items()})
        yield from _total_problems(table, totals.get(table.id, {}), gains, played)
    for row in bankrolls.values():
        replayed = gained[row.player_id, row.scope_id] - cage[row.id]
        if replayed != row.cents:
            yield (
                f"Bankroll {row.id} ({row.player}) holds {dollars(row.cents)}, "
                f"but playing its commands again gives {dollars(replayed)}."
            )


def _total_problems(
    table: Table, totals: dict[int, int], gains: Counter[int], played: "Replay"
) -> Iterator[str]:
    for player in sorted(totals.keys() | gains.keys()):
        won = gains[player] + sum(bet.price() for bet in played.table.bets_of(player).values())
        if won != totals.get(player, 0):
            yield (
                f"Table {table.code}: the running total of "
                f"{Player.objects.filter(id=player).first()} is {dollars(totals.get(player, 0))}, "
                f"but playing its commands again gives {dollars(won)}."
            )


def _by_table(rows: Any) -> dict[int, dict[int, int]]:
    found: dict[int, dict[int, int]] = {}
    for table_id, player_id, cents in rows:
        found.setdefault(table_id, {})[player_id] = cents
    return found


class Replay:
    """From a table's first day, or from an earlier replay's `state`."""

    def __init__(self, state: dict[str, Any]) -> None:
        self.table = CrapsTable(CrapsGame())
        self.dice: list[tuple[int, int]] = []
        # The moves made and the bets settled.
        self.work = 0
        self._players: set[int] = set()
        if state:
            self._take_up(**state)

    def make(self, moves: str) -> None:
        for name, *values in json.loads(moves or "[]"):
            self._make(name, values)
            self.work += 1

    def gains(self) -> dict[int, int]:
        """What each bankroll has gained since this replay began."""
        return {each: (self.table.bankroll(each) or 0) - _PLENTY for each in self._players}

    def state(self) -> dict[str, Any]:
        table, hand = self.table, self.table.game.state
        return {
            "rules": as_data(table.game.rules),
            "limits": as_data(table.limits),
            "hand": [
                hand.point,
                hand.hand_begun,
                sorted(hand.points_made),
                sorted(hand.totals_seen),
            ],
            "bets": [[b.player, b.outcome.spot, b.amount, b.call, b.odds_cap] for b in table],
        }

    def _take_up(self, rules: Any, limits: Any, hand: list[Any], bets: list[Any]) -> None:
        point, begun, made, seen = hand
        game = CrapsGame(Rules(**rules), GameState(point, begun, frozenset(made), frozenset(seen)))
        self.table = CrapsTable(game, Limits(**limits))
        layouts: dict[int, list[Bet]] = {}
        for player, spot, cents, call, cap in bets:
            bet = Bet(cents, OUTCOMES[spot], player, call=call, odds_cap=cap)
            layouts.setdefault(player, []).append(bet.under(game.rules))
        for player, layout in layouts.items():
            self._players.add(player)
            self.table.seat(player, _PLENTY, bets=layout)

    def _make(self, name: str, values: list[Any]) -> None:
        table = self.table
        if name == "rules":
            table.game.rules = Rules(**values[0])
        elif name == "limits":
            table.limits = Limits(**values[0])
        elif name == "afresh":
            table.start_afresh()
        elif name == "throw":
            d1, d2, coming_down = values
            for player in self._players:
                table.seat(player, table.bankroll(player), stay_up=player not in coming_down)
            self.work += len(table.throw(engine.Throw(d1, d2)))
            self.dice.append((d1, d2))
        else:
            player, *step = values
            if player not in self._players:
                self._players.add(player)
                table.seat(player, _PLENTY)
            table.apply([STEPS[name](*step)], player)
