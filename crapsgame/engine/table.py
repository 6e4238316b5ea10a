"""The plain container of bets, which knows no game."""

from collections.abc import Hashable, Iterator

from .bet import Bet
from .course_names import CourseNames
from .errors import InvalidBet
from .money import MAX_CENTS, MoneyFormat, dollars, is_stake
from .words import quoted


class Table(CourseNames):
    """Holds at most one bet for each player and spot, under a limit on each player's total."""

    def __init__(self, limit: int | None = None) -> None:
        self.limit = limit
        self.money: MoneyFormat = dollars
        self._layouts: dict[Hashable, dict[str, Bet]] = {}

    def __iter__(self) -> Iterator[Bet]:
        return iter([bet for layout in self._layouts.values() for bet in layout.values()])

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {', '.join(map(str, self)) or 'no bets'}>"

    def bets_of(self, player: Hashable = None) -> dict[str, Bet]:
        """A player's bets by spot."""
        return dict(self._layouts.get(player, {}))

    def staked(self, player: Hashable = None) -> int:
        return sum(bet.amount for bet in self._layouts.get(player, {}).values())

    def is_valid(self, bet: Bet) -> bool:
        return is_stake(bet.amount) and self._has_room(bet.player, bet.amount)

    def all_valid(self) -> bool:
        return all(self._has_room(player, 0) for player in self._layouts)

    def place_bet(self, bet: Bet) -> None:
        self._check_amount(bet.amount)
        self._check_limit(bet)
        self._add(bet)

    isValid = is_valid
    allValid = all_valid
    placeBet = place_bet

    def _standing(self, player: Hashable, spot: str) -> Bet | None:
        layout = self._layouts.get(player)
        return layout.get(spot) if layout else None

    def _has_room(self, player: Hashable, cents: int) -> bool:
        return self.limit is None or self.staked(player) + cents <= self.limit

    def _add(self, bet: Bet) -> Bet:
        standing = self._standing(bet.player, bet.outcome.spot)
        bet.joined = None if standing is bet else standing
        if standing is None:
            self._layouts.setdefault(bet.player, {})[bet.outcome.spot] = bet
            return bet
        standing.amount += bet.amount
        return standing

    def _check_amount(self, cents: object) -> None:
        if not is_stake(cents):
            raise InvalidBet(
                "bad_amount",
                f"An amount is a whole number of cents from 1 to {MAX_CENTS:,}, "
                f"not {quoted(cents)}.",
            )

    def _check_limit(self, bet: Bet) -> None:
        if self.limit is not None and not self._has_room(bet.player, bet.amount):
            room = self.limit - self.staked(bet.player)
            advice = f"You can add {self.money(room)}." if room > 0 else "Take some down first."
            raise InvalidBet(
                "above_limit",
                f"One player may have {self.money(self.limit)} on this table in all. {advice}",
            )
