"""A table in memory. A transaction changes one; each hub keeps a copy up to date from changes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pydantic_core import from_json, to_json

from crapsgame.engine import Bet, CrapsGame, CrapsTable, Limits, Rules
from crapsgame.engine.money import dollars, points
from crapsgame.engine.spots import OUTCOMES
from crapsgame.engine.state import GameState
from crapsgame.models import Table

from ..store import sql
from .frames import BetData, Change, SeatData

ROW_FIELDS = sql.plain_columns(Table)
# What a broadcast tells of the table's row: never the secret, nor which dice are scripted.
SHARED_FIELDS = tuple(name for name in ROW_FIELDS if name not in ("secret", "script"))


@dataclass(slots=True)
class SeatState:
    player_id: int
    number: int
    name: str
    seen_at: float
    stay_up: bool = True
    sitting_out: str = ""
    ready_roll: int = 0
    acted_at: float = 0
    away: bool = False
    undo_roll: int = 0
    strategy: str = ""
    silenced: bool = False
    arrangements: str = ""
    # Not broadcast.
    bot_memory: str = ""

    @property
    def is_bot(self) -> bool:
        return bool(self.strategy)

    @property
    def is_present(self) -> bool:
        return not self.away and not self.sitting_out

    def shared(self) -> SeatData:
        return (
            *(self.player_id, self.number, self.name, self.seen_at, self.stay_up, self.sitting_out),
            *(self.ready_roll, self.acted_at, self.away, self.undo_roll, self.strategy and "bot"),
            *(self.silenced, self._latest_arrangements()),
        )

    def _latest_arrangements(self) -> str:
        """A hub needs only the layout that the next undo would bring back."""
        if not self.arrangements:
            return ""
        memory = from_json(self.arrangements)
        return to_json(memory | {"undo": memory["undo"][-1:]}).decode()


class RefillTerms(NamedTuple):
    given: bool
    elsewhere_cents: int  # the player's stakes at other tables, with the same chips


class TableState:
    """Players are known to the engine by their ids."""

    def __init__(self, row: Table, seats: dict[int, SeatState]) -> None:
        self.row = row
        self.seats = seats
        self.scripted = len(row.script)
        self.versions: dict[int, int] = {}
        # A hub reads these for its broke players, and forgets them when their chips change.
        self.known_refill_terms: dict[int, RefillTerms] = {}
        rules, limits = _checked(to_json([row.rules, row.limits]))
        self.engine = CrapsTable(CrapsGame(rules, self._game_state()), limits)
        self.engine.money = points if row.in_points else dollars

    @property
    def shooter(self) -> SeatState | None:
        return self.seat_numbered(self.row.shooter)

    @property
    def bots(self) -> list[SeatState]:
        return [seat for seat in self.seats.values() if seat.strategy]

    @property
    def people(self) -> int:
        return len(self.seats) - len(self.bots)

    def seat_numbered(self, number: int | None) -> SeatState | None:
        if number is None:
            return None
        return next((seat for seat in self.seats.values() if seat.number == number), None)

    def bankroll(self, player_id: int) -> int:
        return self.engine.bankroll(player_id) or 0

    def worth(self, player_id: int) -> int:
        return self.bankroll(player_id) + self.engine.staked(player_id)

    def is_broke(self, player_id: int) -> bool:
        least = self.engine.limits.minimum
        return self.bankroll(player_id) < least and self.worth(player_id) < least

    def is_muted(self, seat: SeatState) -> bool:
        return seat.silenced or seat.player_id in self.row.muted_players

    def refill_terms(self, player_id: int) -> RefillTerms | None:
        return self.known_refill_terms.get(player_id)

    def refills_taken(self, player_id: int) -> int:
        return int(self.row.refills_taken.get(str(player_id), 0))

    def bet_data(self, player_id: int) -> tuple[BetData, ...]:
        bets = self.engine.bets_of(player_id)
        return tuple([(spot, bet.amount, bet.call, bet.odds_cap) for spot, bet in bets.items()])

    def set_chips(self, player_id: int, cents: int, version: int, bets: Iterable[BetData]) -> None:
        rules = self.engine.game.rules
        restored = [
            Bet(stake, OUTCOMES[spot], player_id, call=call, odds_cap=cap).under(rules)
            for spot, stake, call, cap in bets
        ]
        self.engine.seat(player_id, cents, bets=restored)
        self.known_refill_terms.pop(player_id, None)
        self.versions[player_id] = version

    def set_bankroll(self, player_id: int, cents: int, version: int) -> bool:
        """Take a bankroll that changed elsewhere, unless it is older. Says whether it was taken."""
        if self.versions.get(player_id, version) >= version:
            return False
        self.engine.seat(player_id, cents)
        self.known_refill_terms.pop(player_id, None)
        self.versions[player_id] = version
        return True

    def apply(self, change: Change) -> None:
        """Take in the next change, as `StoredTable` published it."""
        revision = self.row.revision
        for name, value in change["row"].items():
            setattr(self.row, name, value)
        self.scripted = change["scripted"]
        self.engine.game.state = self._game_state()
        if self.row.revision != revision:
            self.engine.game.rules = Rules(**self.row.rules)
            self.engine.limits = Limits(**self.row.limits)
        for player_id in change["left"]:
            self.seats.pop(player_id, None)
        for values in change["seats"]:
            self.seats[values[0]] = SeatState(*values)
        for player_id, cents, version, bets in change["chips"]:
            if version < self.versions.get(player_id, 0):
                cents, version = self.bankroll(player_id), self.versions[player_id]
            self.set_chips(player_id, cents, version, bets)
        for player_id in (*change["left"], *(entry[0] for entry in change["chips"])):
            if player_id not in self.seats and not self.engine.staked(player_id):
                self.engine.forget(player_id)
                self.versions.pop(player_id, None)

    def _game_state(self) -> GameState:
        row = self.row
        return GameState(
            row.point, row.hand_begun, frozenset(row.points_made), frozenset(row.totals_seen)
        )


@lru_cache(maxsize=512)
def _checked(settings: bytes) -> tuple[Rules, Limits]:
    """Shared, so that they are checked once, and the engine's caches know them at a glance."""
    rules, limits = from_json(settings)
    return Rules(**rules), Limits(**limits)
