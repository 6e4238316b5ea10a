"""The one place that decides what a viewer may see of a table. See docs/protocol.md."""

from collections import Counter
from collections.abc import Mapping

from crapsgame.engine.steps import Place, Step, TakeDown
from crapsgame.models import Seat, Table, TableKind

from ..store import clock
from ..store.errors import Refusal
from . import questions, shortcuts, turns
from .frames import ClosedSpots, Me, Offer, Player, TableView, WhyNot
from .my_bets import BetsView
from .night_view import night_view
from .state import SeatState, TableState

PLAYERS_SHOWN = 12


class Viewpoint:
    """Good until the game or its settings move on."""

    def __init__(self, state: TableState) -> None:
        self._state = state
        self._bets = BetsView(state)
        self._closed: list[ClosedSpots] | None = None

    def me(self, player_id: int | None) -> Me | None:
        state = self._state
        seat = state.seats.get(player_id or 0)
        if seat is None:
            return None
        row, player_id = state.row, seat.player_id
        bets, why_not, repeat_waits = self._bets.of(seat)
        why_not |= self._why_not_in_seat(seat)
        return {
            "seat": seat.number,
            "name": seat.name,
            "bankroll": state.bankroll(player_id),
            "version": state.versions[player_id],
            **bets,
            "ready": seat.ready_roll == row.roll,
            "sitting_out": bool(seat.sitting_out),
            "idle": seat.sitting_out == Seat.SittingOut.IDLE,
            "stay_up": seat.stay_up,
            "muted": state.is_muted(seat),
            "can_undo": seat.undo_roll == row.roll,
            "can_refill": "refill" not in why_not,
            "broke": state.is_broke(player_id),
            "why_not": why_not,
            "repeat_waits": repeat_waits,
        }

    def answers_differ(self, player_id: int | None, told: WhyNot) -> bool:
        """Whether the seat's refusals differ from `told`, leaving out those about shortcuts."""
        seat = self._state.seats.get(player_id or 0)
        before = {name: told[name] for name in questions.FOR_SEAT if name in told}
        return seat is not None and self._why_not_in_seat(seat) != before

    def why_not(self, player_id: int | None, *, suspended: bool = False) -> WhyNot:
        """About what needs no seat: taking one, practising, and the host's commands."""
        state, answers = self._state, {}
        if player_id not in state.seats:
            people = state.people
            answers["sit"] = questions.why_not_sit(
                state.row, people, player_id, suspended=suspended
            )
        answers["practise"] = questions.why_suspended(suspended)
        if not questions.why_not_command(state, player_id, for_host=True):
            answers |= {name: ask(state) for name, ask in questions.FOR_HOST.items()}
        if state.row.kind == TableKind.PRIVATE:
            for asks, for_dealer in (
                (questions.FOR_NIGHTS_HOST, False),
                (questions.FOR_DEALER, True),
            ):
                if not questions.why_not_command(
                    state, player_id, for_host=True, for_dealer=for_dealer
                ):
                    answers |= {name: ask(state.row) for name, ask in asks.items()}
        return {name: refusal.message for name, refusal in answers.items() if refusal}

    def offers(
        self, player_id: int | None, spot: str | None, cents: int | None
    ) -> dict[str, Offer]:
        """What each shortcut that can be worked out from this spot and chip would cost."""
        wishes = (shortcuts.Wish(name, spot, cents) for name in shortcuts.NAMES)
        return self._offers(player_id, {wish.name: wish for wish in wishes if wish.is_complete})

    def step_offers(
        self, player_id: int | None, spot: str | None, cents: int | None
    ) -> dict[str, Offer]:
        """The same for adding these chips to the spot, and for taking all of its bet down."""
        if spot is None:
            return {}
        steps: dict[str, Step] = {"take_down": TakeDown(spot)}
        if cents is not None:
            steps["bet"] = Place(spot, cents)
        return self._offers(player_id, steps)

    def table(self, now: float) -> TableView:
        state, row = self._state, self._state.row
        shown = self.seats_shown()
        shown_ids = {seat.player_id for seat in shown}
        crowd: Counter[str] = Counter()
        for bet in state.engine:
            if bet.player not in shown_ids:
                crowd[bet.outcome.spot] += bet.amount
        waiting = turns.waiting_for(state, now) if row.takes_bets else 0

        def time_left(deadline: float | None) -> int | None:
            return None if deadline is None else max(0, round((deadline - now) * 1000))

        return {
            "name": row.name,
            "kind": TableKind(row.kind),
            "status": Table.Status(row.status),
            "locked": row.locked,
            "chat": row.chat,
            "revision": row.revision,
            "seats": row.seats,
            "seated": len(state.seats),
            "players": [self._player(seat) for seat in shown],
            "crowd": crowd,
            "waiting_for": waiting,
            "betting_ms": time_left(turns.betting_closes_at(state)) if waiting else None,
            "shooter_ms": None if waiting else time_left(turns.shooter_idle_at(state)),
            "house_ms": time_left(row.house_throws_at),
            "closed": self._closed_spots(),
            "points_made": row.points_made,
            "totals_seen": row.totals_seen,
            "commitment": row.commitment,
            "scripted": state.scripted,
            "auto_seconds": row.auto_seconds,
            "resting": row.resting,
            "notice": row.notice,
            "night": night_view(state, now),
        }

    def _why_not_in_seat(self, seat: SeatState) -> WhyNot:
        state, now = self._state, clock.now()
        answers = questions.FOR_SEAT.items()
        return {name: no.message for name, ask in answers if (no := ask(state, seat, now))}

    def _offers(
        self, player_id: int | None, wishes: Mapping[str, shortcuts.Wish | Step]
    ) -> dict[str, Offer]:
        state = self._state
        stranger = questions.why_not_command(state, player_id, for_host=False)
        if stopped := stranger or questions.why_not_play(state.row):
            return {name: {"cost": None, "why_not": stopped.message} for name in wishes}
        planner = shortcuts.Planner(state, state.seats[player_id or 0])
        return {name: _offer(planner, wish) for name, wish in wishes.items()}

    def seats_shown(self) -> list[SeatState]:
        shooter = self._state.row.shooter
        seats = sorted(
            self._state.seats.values(), key=lambda s: (s.number != shooter, s.away, s.number)
        )
        return sorted(seats[:PLAYERS_SHOWN], key=lambda seat: seat.number)

    def _player(self, seat: SeatState) -> Player:
        state, player_id = self._state, seat.player_id
        return {
            "seat": seat.number,
            "name": seat.name,
            # A class is not ranked by wealth.
            "bankroll": None if state.row.kind == TableKind.CLASS else state.bankroll(player_id),
            "bets": {spot: bet.amount for spot, bet in state.engine.bets_of(player_id).items()},
            "ready": seat.ready_roll == state.row.roll,
            "status": "away" if seat.away else "sitting_out" if seat.sitting_out else "present",
            "bot": seat.is_bot,
            "muted": player_id in state.row.muted_players,
        }

    def _closed_spots(self) -> list[ClosedSpots]:
        if self._closed is None:
            game = self._state.engine.game
            spots: dict[str, list[str]] = {}
            for outcome in game.offered_outcomes():
                if why := game.why_closed(outcome):
                    spots.setdefault(why, []).append(outcome.spot)
            self._closed = [{"why": why, "spots": each} for why, each in spots.items()]
        return self._closed


def _offer(planner: shortcuts.Planner, wish: shortcuts.Wish | Step) -> Offer:
    try:
        return {"cost": planner.plan(wish).cost_cents, "why_not": None}
    except Refusal as refusal:
        return {"cost": None, "why_not": refusal.message}
