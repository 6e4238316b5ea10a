"""The table: it holds the chips, and asks the game what is allowed, working and decided."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace

from .bet import Bet
from .decisions import Decision, Verdict
from .dice import Throw
from .errors import InvalidBet
from .game import NEW_HAND, CrapsGame
from .kinds import CALLABLE, STAYING_UP, Kind
from .limits import NO_LIMITS, Limits, most_odds
from .money import MAX_CENTS, MoneyFormat, is_whole
from .outcome import Outcome
from .settlement import Result, settled
from .spots import MOVING_SPOTS, ODDS_BEHIND, OUTCOMES
from .steps import Call, Place, Restore, Step
from .table import Table


@dataclass(slots=True)
class _Purse:
    cents: int | None  # None never runs out
    stay_up: bool = True

    def add(self, cents: int) -> None:
        if self.cents is not None:
            self.cents += cents


def not_enough_chips(money: MoneyFormat, cost: int, bankroll: int, note: str = "") -> InvalidBet:
    words = f"That costs {money(cost)}{note}, and you have {money(bankroll)}."
    return InvalidBet("not_enough_chips", words)


class CrapsTable(Table):
    """Every method either does all that it was asked, or raises InvalidBet and changes nothing."""

    def __init__(self, game: CrapsGame, limits: Limits = NO_LIMITS) -> None:
        super().__init__()
        self.game = game
        self.limits = limits
        self._purses: dict[Hashable, _Purse] = {None: _Purse(None)}
        self._placed_since_throw: set[Bet] = set()
        self._results: list[Result] = []

    @property
    def limits(self) -> Limits:
        return self._limits

    @limits.setter
    def limits(self, limits: Limits) -> None:
        if not isinstance(limits, Limits):
            raise TypeError("Limits go in a Limits: CrapsTable(game, Limits(limit=5000)).")
        self._limits = limits
        self.limit = limits.limit

    # Players

    def seat(
        self,
        player: Hashable,
        bankroll: int | None,
        *,
        stay_up: bool = True,
        bets: Iterable[Bet] | None = None,
    ) -> None:
        """Set a player's bankroll (None never runs out). `bets` restores stored, paid-for bets."""
        if bankroll is not None and (not is_whole(bankroll) or bankroll < 0):
            raise ValueError("A bankroll is a whole number of cents, 0 or more.")
        stored = list(bets or ())
        restored = {bet.outcome.spot: bet for bet in stored}
        if len(restored) < len(stored):
            raise ValueError("A player has at most one bet on a spot.")
        for bet in stored:
            if bet.player != player or (bet.outcome.flat and bet.outcome.flat not in restored):
                raise ValueError(f"{bet} can't stand: it lacks its flat bet, or is someone else's.")
        self._purses[player] = _Purse(bankroll, stay_up)
        if bets is not None:
            self._layouts[player] = restored

    def forget(self, player: Hashable) -> None:
        """Drop a player's bankroll, unless a bet of theirs still stands."""
        if not self._layouts.get(player):
            self._purses.pop(player, None)
            self._layouts.pop(player, None)

    def bankroll(self, player: Hashable = None) -> int | None:
        return self._purses[player].cents if player in self._purses else 0

    # Questions

    def is_valid(self, bet: Bet) -> bool:
        return self.game.is_allowed(bet.outcome)

    def all_valid(self) -> bool:
        recent = (bet for bet in self if bet in self._placed_since_throw)
        return super().all_valid() and all(self.is_valid(bet) for bet in recent)

    def is_working(self, bet: Bet) -> bool:
        bet = bet.joined or bet
        return self.game.is_working(bet.outcome) if bet.call is None else bet.call

    def working_bets(self) -> list[Bet]:
        return [bet for bet in self if self.is_working(bet)]

    def line_bets(self) -> list[Bet]:
        """The bets that a throw can move to a number."""
        return [bet for bet in self if bet.outcome.spot in MOVING_SPOTS]

    def winning_bets(self) -> list[Bet]:
        return [result.bet for result in self._results if result.verdict is Verdict.WON]

    def winner(self, bet: Bet) -> bool:
        """Whether the last throw won this bet, or the bet that its chips had joined."""
        return (bet.joined or bet) in self.winning_bets()

    def offers(self, outcome: Outcome, player: Hashable = None) -> bool:
        """Whether the spot is on the layout. A flat bet keeps the odds that it was made under."""
        if outcome.flat:
            flat = self._standing(player, outcome.flat)
            if (flat.odds_cap if flat else self.limits.odds) == 0:
                return False
        return self.game.offers(outcome)

    def most_odds(self, odds: Outcome, player: Hashable = None) -> int:
        """The most that may stand on this odds spot: 0 without a flat bet on a number."""
        flat = self._standing(player, odds.flat) if odds.flat else None
        number = odds.number or self.game.point
        if flat is None or not number:
            return 0
        return most_odds(flat.odds_cap, flat.amount, number, laid=odds.dont)

    def cost_to_make(self, outcome: Outcome, stake: int, player: Hashable = None) -> int:
        """What it takes to make the player's bet here this size. Less than 0 is a refund."""
        standing = self._standing(player, outcome.spot)
        price = Bet(stake, outcome).under(self.game.rules).price() if stake else 0
        return price - (standing.price() if standing else 0)

    # Betting

    def check_bet(self, bet: Bet) -> int:
        """Make every check of `place_bet`, and return what the bet would cost."""
        outcome, player = bet.outcome, bet.player
        if not self.offers(outcome, player):
            raise InvalidBet("not_offered", f"This table doesn't offer {outcome}.")
        self._check_amount(bet.amount)
        if not self.is_valid(bet):
            why = self.game.why_closed(outcome) or ""
            raise InvalidBet("not_now", f"{outcome} is closed just now. {why}".strip())
        if outcome.flat and not self._standing(player, outcome.flat):
            raise InvalidBet(
                "needs_flat_bet", f"{outcome} go behind a bet on {OUTCOMES[outcome.flat]}."
            )
        standing = self._standing(player, outcome.spot)
        total = bet.amount + (standing.amount if standing else 0)
        self._check_size(outcome, player, total)
        self._check_limit(bet)
        cost, bankroll = self.cost_to_make(outcome, total, player), self.bankroll(player)
        if bankroll is not None and cost > bankroll:
            included = " with its commission" if cost > bet.amount else ""
            raise not_enough_chips(self.money, cost, bankroll, included)
        return cost

    def place_bet(self, bet: Bet) -> None:
        cost = self.check_bet(bet)
        self._purses[bet.player].add(-cost)
        if self._standing(bet.player, bet.outcome.spot) is None:
            bet.call = None
        standing = self._add(bet)
        standing.odds_cap = self.limits.odds
        standing.under(self.game.rules)
        self._placed_since_throw.add(standing)

    def take_down(
        self, outcome: Outcome, cents: int | None = None, player: Hashable = None
    ) -> None:
        """Take back some of a bet, or all of it, and any odds that it no longer supports."""
        bet = self._existing(outcome, player)
        cents = bet.amount if cents is None else cents
        self._check_amount(cents)
        if cents > bet.amount:
            raise InvalidBet("bad_amount", f"You have only {self.money(bet.amount)} on {outcome}.")
        if why := self.game.why_contract(outcome):
            raise InvalidBet("contract_bet", f"{outcome} is a contract bet: {why}.")
        left, least = bet.amount - cents, self.limits.minimum_for(outcome)
        if 0 < left < least:
            raise InvalidBet(
                "below_minimum",
                f"Leave at least {self.money(least)} on {outcome}, or take it all down.",
            )
        self._reduce(bet, left)
        behind = ODDS_BEHIND.get(outcome.spot)
        if behind and (odds := self._standing(player, behind.spot)):
            self._reduce(odds, min(odds.amount, self.most_odds(behind, player)))

    def call(self, outcome: Outcome, working: bool | None, player: Hashable = None) -> None:
        """Call a bet on (True), off (False) or back to the house's default (None)."""
        bet = self._existing(outcome, player)
        if outcome.kind not in CALLABLE:
            raise InvalidBet(
                "cannot_call",
                f"{outcome} always works. Place, buy, lay, big, hardway and odds bets can be "
                "called on or off.",
            )
        bet.call = working

    def apply(self, steps: Iterable[Step], player: Hashable = None) -> None:
        """Take all of the steps, or none of them."""
        layout, bankroll = self.bets_of(player), self.bankroll(player)
        before = [(bet, bet.amount, bet.call, bet.odds_cap) for bet in layout.values()]
        recent = self._placed_since_throw.intersection(layout.values())
        try:
            for step in steps:
                outcome = Outcome.named(step.spot)
                if isinstance(step, Place):
                    self.place_bet(Bet(step.cents, outcome, player))
                elif isinstance(step, Call):
                    self.call(outcome, step.working, player)
                elif isinstance(step, Restore):
                    self._restore(outcome, step, player)
                else:
                    self.take_down(outcome, step.cents, player)
        except InvalidBet:
            for bet, *fields in before:
                bet.amount, bet.call, bet.odds_cap = fields  # type: ignore[assignment]
            self._placed_since_throw -= {*self.bets_of(player).values(), *layout.values()} - recent
            if player in self._purses:
                self._layouts[player] = layout
                self._purses[player].cents = bankroll
            raise

    def start_afresh(self) -> None:
        """Return every bet, contract bets too, and begin a new hand. For the house alone."""
        for bet in self:
            self._reduce(bet, 0)
        self.game.state = NEW_HAND

    # Throwing

    def throw(self, throw: Throw) -> list[Result]:
        """Settle the bets that stand, move the come bets, then move the puck."""
        if not isinstance(throw, Throw):
            raise TypeError("The dice go in a Throw: table.throw(Throw(3, 4)).")
        spots = {spot for layout in self._layouts.values() for spot in layout}
        decisions = {spot: self.game.decide(OUTCOMES[spot], throw) for spot in spots}
        self._results = [
            result for player in list(self._layouts) for result in self._settle(player, decisions)
        ]
        self._placed_since_throw.clear()
        self.game.advance(throw)
        return list(self._results)

    isWorking = is_working
    workingBets = working_bets
    lineBets = line_bets
    winningBets = winning_bets

    def _settle(self, player: Hashable, decisions: dict[str, Decision]) -> list[Result]:
        purse = self._purses[player]
        results = [
            self._result(bet, decisions[spot], purse.stay_up)
            for spot, bet in self._layouts[player].items()
        ]
        if self.limit is not None:
            self._bring_within_limit(results, decisions, self.limit)
        layout = self._layouts[player] = {}
        for result in results:
            purse.add(result.paid)
            if not result.stays:
                continue
            bet = result.bet
            if result.moved_to:
                bet.outcome = result.moved_to
            elif result.verdict in (Verdict.WON, Verdict.PUSHED):
                bet.odds_cap = self.limits.odds  # staying up, it is a new bet
            layout[bet.outcome.spot] = bet
        return results

    def _result(self, bet: Bet, decision: Decision, stay_up: bool) -> Result:
        outcome, verdict = bet.outcome, decision.verdict
        if not self.is_working(bet):
            spared = verdict is not Verdict.UNDECIDED
            # Odds are decided by the same throws as their flat bet, and can't outlast it.
            returned = spared and outcome.kind is Kind.ODDS
            paid = bet.price() if returned else 0
            return Result(
                bet, outcome, bet.amount, Verdict.OFF, 0, paid, not returned, spared=spared
            )
        if decision.moves_to:
            return Result(bet, outcome, bet.amount, verdict, moved_to=OUTCOMES[decision.moves_to])
        if verdict is Verdict.UNDECIDED:
            return Result(bet, outcome, bet.amount, verdict)
        may_stay = stay_up and verdict is not Verdict.LOST and outcome.kind in STAYING_UP
        return settled(bet, decision, stays=may_stay and self._fits(bet))

    def _fits(self, bet: Bet) -> bool:
        most = self.limits.maximum_for(bet.outcome) or MAX_CENTS
        return self.limits.minimum_for(bet.outcome) <= bet.amount <= most

    def _bring_within_limit(
        self, results: list[Result], decisions: dict[str, Decision], limit: int
    ) -> None:
        """Take winners down, in a fixed order, while a lowered limit is exceeded."""
        excess = sum(result.stake for result in results if result.stays) - limit
        for index, result in sorted(enumerate(results), key=lambda item: item[1].outcome.spot):
            if excess > 0 and result.stays and result.verdict in (Verdict.WON, Verdict.PUSHED):
                results[index] = settled(result.bet, decisions[result.outcome.spot], stays=False)
                excess -= result.stake

    def _existing(self, outcome: Outcome, player: Hashable) -> Bet:
        bet = self._standing(player, outcome.spot)
        if bet is None:
            raise InvalidBet("no_such_bet", f"You have no bet on {outcome}.")
        return bet

    def _restore(self, outcome: Outcome, step: Restore, player: Hashable) -> None:
        cost, bankroll = self.cost_to_make(outcome, step.cents, player), self.bankroll(player)
        if bankroll is not None and cost > bankroll:
            raise not_enough_chips(self.money, cost, bankroll)
        self._purses[player].add(-cost)
        layout = self._layouts.setdefault(player, {})
        if step.cents:
            bet = Bet(step.cents, outcome, player, call=step.working, odds_cap=step.odds_cap)
            layout[outcome.spot] = bet.under(self.game.rules)
        else:
            layout.pop(outcome.spot, None)

    def _reduce(self, bet: Bet, left: int) -> None:
        self._purses[bet.player].add(bet.price() - replace(bet, amount=left).price())
        if left:
            bet.amount = left
        else:
            del self._layouts[bet.player][bet.outcome.spot]

    def _check_size(self, outcome: Outcome, player: Hashable, total: int) -> None:
        least = self.limits.minimum_for(outcome)
        if total < least:
            raise InvalidBet("below_minimum", f"The minimum on {outcome} is {self.money(least)}.")
        most = min(self.limits.maximum_for(outcome) or MAX_CENTS, MAX_CENTS)
        if total > most:
            if outcome.kind is Kind.LAY and self.limits.maximum and most < MAX_CENTS:
                allowed = f"what wins {self.money(self.limits.maximum)}"
            else:
                allowed = self.money(most)
            raise InvalidBet("above_maximum", f"The maximum on {outcome} is {allowed}.")
        if outcome.flat and total > (most := self.most_odds(outcome, player)):
            raise InvalidBet(
                "above_odds", f"Your flat bet allows at most {self.money(most)} on {outcome}."
            )
