"""What a player says to a dealer ("press it", "across"), worked out as steps."""

from collections.abc import Hashable, Iterable, Mapping
from copy import copy

from .bet import Bet
from .craps_table import CrapsTable, not_enough_chips
from .errors import InvalidBet
from .kinds import CALLABLE, Kind
from .limits import OddsCap
from .money import MAX_CENTS
from .outcome import Outcome
from .spots import ODDS_BEHIND, OUTCOMES
from .steps import Call, Place, Restore, Step, TakeDown
from .units import proper_stake, unit

# One player's bets as plain data: the stake, the call and the odds cap on each spot.
Arrangement = Mapping[str, tuple[int, bool | None, OddsCap]]

_PLENTY = 10**24
PLACE_GROUPS = {"inside": (5, 6, 8, 9), "outside": (4, 5, 9, 10), "across": tuple(range(2, 13))}


class Shortcuts:
    """Each method plans steps for `CrapsTable.apply`, and changes nothing itself."""

    def __init__(self, table: CrapsTable, player: Hashable = None) -> None:
        self._table = table
        self._player = player
        self._bets = table.bets_of(player)

    def arrangement(self) -> Arrangement:
        return {spot: (bet.amount, bet.call, bet.odds_cap) for spot, bet in self._bets.items()}

    def cost_of(self, steps: list[Step]) -> int:
        """What the steps would take from the bankroll in all. It raises what `apply` would."""
        table = self._table
        cost = self._cost_of_separate_bets(steps)
        cost = self._cost_on_a_copy(steps) if cost is None else cost
        bankroll = table.bankroll(self._player)
        if bankroll is not None and cost > bankroll:
            raise not_enough_chips(table.money, cost, bankroll)
        return cost

    def refund(self, spots: Iterable[str]) -> int:
        return sum(self._bets[spot].price() for spot in spots)

    def clear(self) -> list[Step]:
        loose = [
            s for s, bet in self._bets.items() if not self._table.game.why_contract(bet.outcome)
        ]
        return [TakeDown(spot) for spot in sorted(loose, key=_is_odds, reverse=True)]

    def restore(self, wanted: Arrangement) -> list[Step]:
        """Make the layout exactly as it was. It is fair only while no dice have moved since."""
        now = self.arrangement()
        steps = [Restore(spot, 0) for spot in now if spot not in wanted]
        steps += [Restore(spot, *bet) for spot, bet in wanted.items() if now.get(spot) != bet]
        steps.sort(key=lambda step: step.cents > self._stake(step.spot))  # chips come back first
        return [*steps]

    def repeat(self, wanted: Mapping[str, int]) -> list[Step]:
        """Top bets up to these stakes, on the spots that are open now."""
        steps: list[Step] = []
        for spot, cents in wanted.items():
            outcome = OUTCOMES[spot]
            if cents <= self._stake(spot):
                continue
            if outcome.flat:
                steps += self._raise_to(spot, min(cents, self._most_proper_odds(outcome)))
            elif not _has_travelled(outcome) and self._table.game.is_allowed(outcome):
                steps += self._raise_to(spot, cents)
        return steps

    def not_yet_open(self, wanted: Iterable[str]) -> list[Outcome]:
        """Those of these spots that are empty and closed, and that a later `repeat` could fill."""
        game, wanted = self._table.game, list(wanted)
        return [
            outcome
            for outcome in (OUTCOMES[spot] for spot in wanted if spot not in self._bets)
            if game.offers(outcome)
            and not _has_travelled(OUTCOMES[outcome.flat or outcome.spot])
            and (outcome.flat is None or outcome.flat in wanted or outcome.flat in self._bets)
            and (not game.is_allowed(outcome) or (outcome.flat and outcome.flat not in self._bets))
        ]

    def press(self, outcome: Outcome) -> list[Step]:
        stake = self._existing(outcome).amount
        doubled = 2 * stake - 2 * stake % self._unit(outcome)
        return self._raise_to(outcome.spot, max(doubled, self._proper(outcome, stake + 1)))

    def halve(self, outcome: Outcome) -> list[Step]:
        stake = self._existing(outcome).amount
        half = stake // 2 - stake // 2 % self._unit(outcome)
        left = max(half, self._proper(outcome, 0))
        return [TakeDown(outcome.spot, stake - left)] if left < stake else []

    def proper(self, outcome: Outcome) -> list[Step]:
        return self._raise_to(outcome.spot, self._proper(outcome, self._existing(outcome).amount))

    def place_group(self, group: str, cents: int) -> list[Step]:
        numbers = [n for n in PLACE_GROUPS[group] if n in self._table.game.rules.point_numbers]
        spots = [f"place_{number}" for number in numbers]
        return [
            step
            for spot in spots
            for step in self._raise_to(
                spot, self._proper(OUTCOMES[spot], self._stake(spot) + cents)
            )
        ]

    def max_odds(self, only: Outcome | None = None) -> list[Step]:
        """As much as the table allows and the player can afford, a spot at a time."""
        table, limit = self._table, self._table.limits.limit
        bankroll = table.bankroll(self._player)
        room = MAX_CENTS if limit is None else limit - table.staked(self._player)
        left = min(room, MAX_CENTS if bankroll is None else bankroll)
        steps: list[Step] = []
        for outcome in self._odds_with_room(only):
            stake, most = self._stake(outcome.spot), self._most_proper_odds(outcome)
            if most > stake + left:
                most = stake + left - (stake + left) % self._unit(outcome)
            if most > stake and most >= table.limits.minimum_for(outcome):
                steps.append(Place(outcome.spot, most - stake))
                left -= most - stake
        return steps

    def least_odds(self, only: Outcome | None = None) -> list[Step]:
        """The smallest step towards `max_odds`, whether or not it is affordable."""
        for outcome in self._odds_with_room(only):
            more = self._proper(outcome, self._stake(outcome.spot) + 1)
            return self._raise_to(outcome.spot, min(more, self._most_proper_odds(outcome)))
        return []

    def call_all(self, working: bool | None) -> list[Step]:
        return [
            Call(spot, working)
            for spot, bet in self._bets.items()
            if bet.outcome.kind in CALLABLE and bet.call != working
        ]

    def open_odds(self) -> list[Outcome]:
        """The odds spots on which this player may bet now."""
        behind = (ODDS_BEHIND[spot] for spot in self._bets if spot in ODDS_BEHIND)
        return [
            odds
            for odds in behind
            if self._table.game.is_allowed(odds) and self._table.most_odds(odds, self._player)
        ]

    def uneven(self) -> dict[str, int]:
        """The next proper stake for each bet that pays unevenly and could be raised to it."""
        better = {}
        for spot, bet in self._bets.items():
            if bet.amount % self._unit(bet.outcome) == 0:
                continue
            proper = self._proper(bet.outcome, bet.amount)
            room = self._table.most_odds(bet.outcome, self._player) if bet.outcome.flat else proper
            if bet.amount < proper <= room and self._table.game.is_allowed(bet.outcome):
                better[spot] = proper
        return better

    def _cost_of_separate_bets(self, steps: list[Step]) -> int | None:
        """Every seat asks this after every throw. None when the steps may bear on each other."""
        restored = {step.spot: step.cents for step in steps if isinstance(step, Restore)}
        if len(restored) == len(steps):
            return sum(
                self._table.cost_to_make(Outcome.named(spot), cents, self._player)
                for spot, cents in restored.items()
            )
        bets = {step.spot: step.cents for step in steps if isinstance(step, Place)}
        if (
            len(bets) < len(steps)
            or not bets.keys() <= OUTCOMES.keys()
            or self._table.limit is not None
        ):
            return None
        try:
            return sum(
                self._table.check_bet(Bet(cents, OUTCOMES[spot], self._player))
                for spot, cents in bets.items()
            )
        except InvalidBet:
            return None

    def _cost_on_a_copy(self, steps: list[Step]) -> int:
        trial = CrapsTable(self._table.game, self._table.limits)
        trial.money = self._table.money
        trial.seat(self._player, _PLENTY, bets=map(copy, self._bets.values()))
        trial.apply(steps, self._player)
        return _PLENTY - (trial.bankroll(self._player) or 0)

    def _odds_with_room(self, only: Outcome | None) -> list[Outcome]:
        return [
            odds
            for odds in self.open_odds()
            if only in (None, odds) and self._most_proper_odds(odds) > self._stake(odds.spot)
        ]

    def _existing(self, outcome: Outcome) -> Bet:
        if outcome.spot not in self._bets:
            raise InvalidBet("no_such_bet", f"You have no bet on {outcome}.")
        return self._bets[outcome.spot]

    def _stake(self, spot: str) -> int:
        return self._bets[spot].amount if spot in self._bets else 0

    def _raise_to(self, spot: str, cents: int) -> list[Step]:
        missing = cents - self._stake(spot)
        return [Place(spot, missing)] if missing > 0 else []

    def _unit(self, outcome: Outcome) -> int:
        game = self._table.game
        return unit(game.rules, self._table.limits, outcome, game.point)

    def _proper(self, outcome: Outcome, cents: int) -> int:
        game = self._table.game
        return proper_stake(game.rules, self._table.limits, outcome, game.point, cents)

    def _most_proper_odds(self, odds: Outcome) -> int:
        if not self._table.game.is_allowed(odds):
            return 0
        most = self._table.most_odds(odds, self._player)
        return most - most % self._unit(odds) or most


def _is_odds(spot: str) -> bool:
    return OUTCOMES[spot].flat is not None


def _has_travelled(outcome: Outcome) -> bool:
    return outcome.kind in (Kind.COME, Kind.DONT_COME) and bool(outcome.number)
