"""Loading a table under its lock, and storing what has changed in memory as one change."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

from crapsgame.engine import Bet
from crapsgame.engine.limits import OddsCap
from crapsgame.models import Command, OpenBet, PlayerResult, Seat, Table, TableKind

from ..books import totals
from ..books.ledger import Ledger
from ..store import broadcast, clock, sql
from ..store.errors import BooksError
from . import elsewhere, event_log, events, kept_seats, refills, wording
from .frames import BetData, Change, News, Result, TakenDown
from .state import ROW_FIELDS, SHARED_FIELDS, RefillTerms, SeatState, TableState

_SEAT_COLUMNS = tuple(field.name for field in fields(SeatState))
_BET_COLUMNS = (
    *("player_id", "spot", "stake_cents", "commission_cents"),
    *("called", "odds_cap", "expected_cents"),
)
_RESULT_COLUMNS = (
    *("table_id", "player_id", "throw_id", "bets"),
    *("staked_cents", "net_cents", "expected_cents", "worth_cents", "at"),
)
_COMMAND_COLUMNS = (
    *("table_id", "player_id", "client_id", "kind", "digest"),
    *("refusal_code", "refusal_message", "moves", "at"),
)
# With more seats taken than this, people's comings and goings are told only to themselves.
CROWD = 50
_seat_values = attrgetter(*_SEAT_COLUMNS)


class StoredTable(TableState):
    """Make one inside `writing()`. Lists on the row are replaced, never changed in place.

    Every seat is loaded, but a player's bankroll and bets only once `load_chips` asks for them.
    With `reuse_seats` they may be the last commit's, and pass to the next: see `kept_seats`.
    """

    def __init__(self, table_id: int, *, reuse_seats: bool = False) -> None:
        row = sql.locked(Table, table_id)
        self.now, self._reuses_seats = clock.now(), reuse_seats
        kept = kept_seats.take(row, self.now) if reuse_seats else None
        self._seats = kept or kept_seats.Seats(_read_seats(table_id), self.now)
        super().__init__(row, self._seats.by_player)
        self.ledger = Ledger(row.scope_id, self.now, table_id)
        # The expectation that each standing bet carries, by player and spot.
        self.expected: dict[int, dict[str, float]] = {}
        # What goes into the broadcast besides the table's state.
        self._news: News = {}
        # What was asked of the engine, for the audit to replay.
        self._moves: list[list[Any]] = []
        self._events: list[event_log.Entry] = []
        self._first_shooter = self.shooter
        self._at = sql.timestamp(self.now)
        self._stored_row = {name: getattr(row, name) for name in ROW_FIELDS}
        self._stored_bets: dict[int, dict[tuple[Any, ...], int]] = {}
        self._all_chips_loaded = False
        self._changed_seats: set[int] = set()
        self._left: set[int] = set()
        self._results: list[tuple[Any, ...]] = []
        self._commands: list[tuple[Any, ...]] = []

    # Loading

    def load_chips(self, player_ids: Iterable[int]) -> None:
        for wanted in sql.in_lists(set(player_ids) - self._stored_bets.keys()):
            where = f"table_id = %s AND player_id IN ({sql.marks(wanted)})"
            rows = sql.select(OpenBet, ("id", *_BET_COLUMNS), where, [self.row.id, *wanted])
            self._take_in(wanted, rows)

    def load_all_chips(self) -> None:
        """Those of everyone who is seated or has a bet here."""
        if self._all_chips_loaded:
            return
        self._all_chips_loaded = True
        rows = sql.select(OpenBet, ("id", *_BET_COLUMNS), "table_id = %s", [self.row.id])
        rows = [row for row in rows if row[1] not in self._stored_bets]
        players = {row[1] for row in rows} | (self.seats.keys() - self._stored_bets.keys())
        self._take_in(list(players), rows)

    @property
    def loaded_players(self) -> list[int]:
        return list(self._stored_bets)

    def refill_terms(self, player_id: int) -> RefillTerms:
        return refills.terms(self.row, [player_id])[player_id]

    def _take_in(self, player_ids: list[int], rows: list[Any]) -> None:
        self.ledger.lock(player_ids)
        bets: dict[int, list[BetData]] = {}
        for player_id in player_ids:
            if player_id in self.ledger.purses:
                bets[player_id], self.expected[player_id], self._stored_bets[player_id] = [], {}, {}
        for row in rows:
            bet_id, player_id, spot, stake, _commission, called, cap, expected = row
            bets[player_id].append((spot, stake, called, _read_cap(cap)))
            self.expected[player_id][spot] = expected
            self._stored_bets[player_id][row[1:]] = bet_id
        for player_id, layout in bets.items():
            purse = self.ledger.purses[player_id]
            self.set_chips(player_id, purse.cents, purse.version, layout)

    # Recording

    def tell(self, event: events.Event, about: SeatState | None = None) -> None:
        """Add an event to the table's log, for everyone there to be told."""
        row = self.row
        row.events += 1
        crowded = row.kind == TableKind.CLASS or len(self.seats) > CROWD
        player_id, name = (about.player_id, about.name) if about else (None, "")
        private = event.personal or (event.routine and crowded)
        self._events.append(
            event_log.Entry(row.events, row.seq + 1, event, player_id, name, private)
        )

    def add_result(
        self, player_id: int, throw_id: int | None, bets: Sequence[Result | TakenDown]
    ) -> str:
        """Record what became of a player's bets, and return the record as JSON."""
        decided = [bet for bet in bets if bet["verdict"] in ("won", "lost", "pushed")]
        staked = sum(bet["stake"] for bet in decided)
        net = sum(bet["net"] for bet in decided)
        expected = sum(bet["expected"] for bet in bets)
        self.row.staked_cents += staked
        self.row.net_cents += net
        self.row.expected_cents += expected
        on_felt = sum(bet.price() for bet in self.engine.bets_of(player_id).values())
        worth, text = self.bankroll(player_id) + on_felt, broadcast.encode(bets)
        self._results.append(
            (self.row.id, player_id, throw_id, text, staked, net, expected, worth, self._at)
        )
        return text

    def add_command(
        self,
        kind: str,
        player_id: int | None = None,
        client_id: str = "",
        digest: str = "",
        refusal: tuple[str, str] = ("", ""),
    ) -> None:
        """Record a command, with the moves made since the last one."""
        moves, self._moves = broadcast.encode(self._moves) if self._moves else "", []
        self._commands.append(
            (self.row.id, player_id, client_id, kind, digest, *refusal, moves, self._at)
        )

    # Storing

    def save(self) -> list[broadcast.Message]:
        """Write what changed, and return the messages to send after the commit."""
        if self._moves:
            self.add_command("house")
        self._save_events()
        sql.insert(Command, _COMMAND_COLUMNS, self._commands)
        self.save_results()
        chips = self._save_bets() | self.ledger.changed | self._changed_seats & self.versions.keys()
        self.ledger.save()
        for player_id in self.ledger.changed:
            self.versions[player_id] = self.ledger.purses[player_id].version
        self._save_seats()
        changed = self._save_row(bool(chips or self._changed_seats or self._left or self._news))
        if self._reuses_seats:
            kept_seats.keep_on_commit(self.row, self._seats)
        if not changed:
            return []
        told: Change = {
            "row": {name: changed[name] for name in SHARED_FIELDS if name in changed},
            "scripted": self.scripted,
            "left": sorted(self._left),
            "seats": [self.seats[player_id].shared() for player_id in self._changed_seats],
            "chips": [(p, self.bankroll(p), self.versions[p], self.bet_data(p)) for p in chips],
            **self._news,
        }
        change = broadcast.message(broadcast.table_group(self.row.id), **told)
        if self.row.kind not in (TableKind.HOUSE, TableKind.CLASS):  # alone in its scope
            return [change]
        return [change, *self.ledger.news_for_other_tables()]

    def save_results(self) -> None:
        """May be called early, by whatever reads the results within this change."""
        self._save_results()
        self._results = []

    def _save_results(self) -> None:
        """The house's chips may also stand on its other tables, and are the player's still."""
        rows = self._results
        if self.row.kind == TableKind.HOUSE and (
            away := elsewhere.staked(self.row, {row[1] for row in rows})
        ):
            rows = [(*row[:-2], row[-2] + away.get(row[1], 0), row[-1]) for row in rows]
        sql.insert(PlayerResult, _RESULT_COLUMNS, rows)
        totals.add_newest(self.row.id, len(rows))

    def _save_events(self) -> None:
        row = self.row
        # Only where the dice end up is told: within one change they may pass several seats.
        if self.shooter is not self._first_shooter and row.status != Table.Status.CLOSED:
            self.tell(events.GotDice(), self.shooter)
        if revisions := [entry for entry in self._events if entry.event.revises]:
            row.revision += 1
            row.notice = wording.notice(revisions, self.engine.money)
        if self._events:
            event_log.store(row.id, row.roll, self._at, self._events)
            self._news["events"] = [entry.shared() for entry in self._events]

    def _save_bets(self) -> set[int]:
        changed, gone, new = set(), [], []
        for player_id, stored in self._stored_bets.items():
            if self.bankroll(player_id) != self.ledger.purses[player_id].cents:
                raise BooksError(f"The engine and the ledger disagree about player {player_id}.")
            expected = self.expected[player_id]
            standing = [
                _bet_values(bet, expected[spot])
                for spot, bet in self.engine.bets_of(player_id).items()
            ]
            kept = stored.keys() & standing
            if len(kept) != len(stored) or len(kept) != len(standing):
                changed.add(player_id)
                gone += [bet_id for values, bet_id in stored.items() if values not in kept]
                new += [(self.row.id, *values) for values in standing if values not in kept]
        sql.delete(OpenBet, gone)
        sql.insert(OpenBet, ("table_id", *_BET_COLUMNS), new)
        return changed

    def _save_seats(self) -> None:
        if self._left:
            Seat.objects.filter(table_id=self.row.id, player_id__in=self._left).delete()
        rows = [(self.row.id, *_seat_values(self.seats[each])) for each in self._changed_seats]
        sql.insert(Seat, ("table_id", *_SEAT_COLUMNS), rows, key=["table_id", "player_id"])

    def _save_row(self, more_changed: bool) -> dict[str, Any]:
        row, state = self.row, self.engine.game.state
        row.point, row.hand_begun = state.point, state.hand_begun
        row.points_made, row.totals_seen = sorted(state.points_made), sorted(state.totals_seen)
        self.scripted = len(row.script)
        changed = {
            name: value
            for name, stored in self._stored_row.items()
            if (value := getattr(row, name)) != stored
        }
        if changed or more_changed:
            row.seq += 1
            changed["seq"] = row.seq
            sql.update(Table, changed, "id = %s", [row.id])
        return changed


def _read_seats(table_id: int) -> dict[int, SeatState]:
    rows = sql.select(Seat, _SEAT_COLUMNS, "table_id = %s", [table_id])
    return {values[0]: SeatState(*values) for values in rows}


def _bet_values(bet: Bet, expected: float) -> tuple[Any, ...]:
    stake, cap = bet.amount, "" if bet.odds_cap is None else str(bet.odds_cap)
    return bet.player, bet.outcome.spot, stake, bet.price() - stake, bet.call, cap, expected


def _read_cap(text: str) -> OddsCap:
    return int(text) if text.isdigit() else text or None
