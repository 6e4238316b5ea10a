"""What a player's bets mean as the game stands, and which shortcuts are open to them.

Every seat needs this after every throw. Layouts seldom repeat but their bets do, so the engine is
asked about each bet once, and each answer is kept under just what it depends on.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from crapsgame.engine import Bet, CrapsGame, CrapsTable, InvalidBet, Limits, Rules
from crapsgame.engine.coach import next_step
from crapsgame.engine.outlook import Swing, swing_of, together
from crapsgame.engine.shortcuts import Shortcuts
from crapsgame.engine.spots import ODDS_BEHIND, OUTCOMES
from crapsgame.engine.state import GameState

from ..store.errors import Refusal
from . import questions, shortcuts, turns
from .frames import BetData, Hint, MyBets, WhyNot
from .seat_memory import SeatMemory, Stakes
from .state import SeatState, TableState

_ANSWERS_KEPT = 4096
# Those with a button that is always in view. A client asks about the others when it shows them.
_SHORTCUTS_ANSWERED = ("undo", "clear", "repeat", "max_odds")
_FLAT_OF = {odds.spot: flat for flat, odds in ODDS_BEHIND.items()}
_FLATS_AND_ODDS = {*_FLAT_OF, *ODDS_BEHIND}
_WATCHING_THE_HAND = {spot for spot, each in OUTCOMES.items() if set(each.watches) - {"point"}}

_Bets = tuple[BetData, ...]


class _Meaning(NamedTuple):
    is_off: bool
    is_contract: bool
    odds: dict[str, int]  # the most that may go behind it
    proper: int | None  # the next stake that pays evenly, if this one doesn't
    swing: Swing


class _Answer(NamedTuple):
    """About a shortcut. It holds for anyone with at least this bankroll."""

    least_bankroll: int
    why_not: str
    waits: str


class _TopUp(NamedTuple):
    """What `repeat` would do on one spot."""

    cost: int | None  # None if it would be refused
    waits: bool


@dataclass(eq=False)
class _Situation:
    rules: Rules
    limits: Limits
    state: GameState


# Equal situations are one object, which hashes at a glance.
_situation = lru_cache(maxsize=256)(_Situation)
_hints: dict[Hashable, Hint] = {}
_answers: dict[Hashable, _Answer] = {}


class BetsView:
    """Good until the game or its settings move on."""

    def __init__(self, state: TableState) -> None:
        self._state = state
        game, limits = state.engine.game, state.engine.limits
        self._in_full = _situation(game.rules, limits, game.state)
        self._by_point = _situation(game.rules, limits, GameState(game.point))

    def of(self, seat: SeatState) -> tuple[MyBets, WhyNot, str]:
        """The bets, why each shortcut is closed, and what `repeat` waits for."""
        state, player_id = self._state, seat.player_id
        if len(_hints) + len(_answers) >= _ANSWERS_KEPT:
            _hints.clear()
            _answers.clear()
        stakes, calls, off, contract, uneven, swings = {}, {}, [], [], {}, []
        odds: dict[str, int] = {}
        layout = state.bet_data(player_id)
        line = tuple([bet for bet in layout if bet[0] in _FLATS_AND_ODDS])
        for bet in layout:
            spot, stakes[spot], call, _ = bet
            situation = self._in_full if spot in _WATCHING_THE_HAND else self._by_point
            flat = next(b for b in line if b[0] == _FLAT_OF[spot]) if spot in _FLAT_OF else None
            meaning = _meaning(situation, bet, flat)
            swings.append(meaning.swing)
            odds |= meaning.odds
            if call is not None:
                calls[spot] = call
            if meaning.is_off:
                off.append(spot)
            if meaning.is_contract:
                contract.append(spot)
            if meaning.proper:
                uneven[spot] = meaning.proper
        bankroll = state.bankroll(player_id)
        mine: MyBets = {
            "bets": stakes,
            "calls": calls,
            "off": off,
            "contract": contract,
            "odds": odds,
            "uneven": uneven,
            "outlook": together(swings),
            "hint": self._hint(player_id, line, bool(layout), bankroll),
            "needs_line_bet": turns.needs_line_bet(state, player_id),
        }
        return mine, *self._about_shortcuts(seat, mine, layout, line, bankroll)

    def _hint(self, player_id: int, line: _Bets, has_bets: bool, bankroll: int) -> Hint:
        engine = self._state.engine
        key = self._by_point, line, has_bets, min(bankroll, engine.limits.prop_minimum)
        if (hint := _hints.get(key)) is None:
            text, spot = next_step(engine, player_id)
            hint = _hints[key] = {"text": text, "spot": spot}
        return hint

    def _about_shortcuts(
        self, seat: SeatState, mine: MyBets, layout: _Bets, line: _Bets, bankroll: int
    ) -> tuple[WhyNot, str]:
        state, stakes = self._state, mine["bets"]
        memory = SeatMemory.of(state, seat)
        if stopped := questions.why_not_play(state.row):
            waits = shortcuts.Planner(state, seat, memory).repeat_waits
            return dict.fromkeys(_SHORTCUTS_ANSWERED, stopped.message), waits
        wanted = memory.to_repeat(stakes)
        lacking = {
            spot: (cents, stakes.get(spot))
            for spot, cents in wanted.items()
            if cents > stakes.get(spot, 0)
        }
        staked = 0 if state.engine.limit is None else sum(stakes.values())
        situation = self._by_point if _WATCHING_THE_HAND.isdisjoint(lacking) else self._in_full
        behind = () if _FLAT_OF.keys().isdisjoint(lacking) else line
        keys = (
            None if memory.undo else ("undo",),
            ("clear", len(mine["contract"]) == len(stakes)),
            ("repeat", situation, staked, behind, *lacking.items()),
            ("max_odds", self._by_point, staked, line),
        )
        closed, waits, planner = {}, "", None
        for name, key in zip(_SHORTCUTS_ANSWERED, keys, strict=True):
            answer = _answers.get(key)
            if answer is None and name == "repeat" and state.engine.limit is None:
                answer = _repeat_by_spots(situation, wanted, lacking, layout)
            if answer is None or bankroll < answer.least_bankroll:
                planner = planner or shortcuts.Planner(state, seat, memory)
                answer = self._ask(planner, name, key)
            if answer.why_not:
                closed[name] = answer.why_not
            waits = waits or answer.waits
        return closed, waits

    def _ask(self, planner: shortcuts.Planner, name: str, key: Hashable) -> _Answer:
        waits = planner.repeat_waits if name == "repeat" else ""
        try:
            answer = _Answer(planner.plan(shortcuts.Wish(name)).cost_cents, "", waits)
        except Refusal as refusal:
            answer = _Answer(0, refusal.message, waits)
            if refusal.code != "nothing_to_do":  # the others may name this player's own chips
                return answer
        if key is not None:
            _answers[key] = answer
        return answer


def _repeat_by_spots(
    situation: _Situation, wanted: Stakes, lacking: Iterable[str], layout: _Bets
) -> _Answer | None:
    """Without a table limit, no spot bears on another. None unless it would be accepted."""
    standing, total, waiting = {bet[0]: bet for bet in layout}, 0, []
    for spot in lacking:
        flat = _FLAT_OF.get(spot, "")
        cost, waits = _top_up(
            situation, spot, wanted[spot], flat in wanted, standing.get(spot), standing.get(flat)
        )
        if cost is None:
            return None
        total += cost
        if waits:
            waiting.append(OUTCOMES[spot].name)
    return _Answer(total, "", shortcuts.not_open_yet(waiting)) if total else None


@lru_cache(maxsize=_ANSWERS_KEPT)
def _top_up(
    situation: _Situation, spot: str, cents: int, with_its_flat: bool, *bets: BetData | None
) -> _TopUp:
    plans = Shortcuts(_table_with(situation, *bets))
    closed = plans.not_yet_open([spot, _FLAT_OF[spot]] if with_its_flat else [spot])
    try:
        return _TopUp(plans.cost_of(plans.repeat({spot: cents})), OUTCOMES[spot] in closed)
    except InvalidBet:
        return _TopUp(None, False)


def _table_with(situation: _Situation, *bets: BetData | None) -> CrapsTable:
    table = CrapsTable(CrapsGame(situation.rules, situation.state), situation.limits)
    standing = [
        Bet(stake, OUTCOMES[spot], call=call, odds_cap=cap).under(situation.rules)
        for spot, stake, call, cap in filter(None, bets)
    ]
    table.seat(None, None, bets=standing)
    return table


@lru_cache(maxsize=_ANSWERS_KEPT)
def _meaning(situation: _Situation, data: BetData, flat: BetData | None) -> _Meaning:
    """The engine is shown the bet alone, or odds behind their flat bet."""
    table = _table_with(situation, data, flat)
    bet, plans = table.bets_of(None)[data[0]], Shortcuts(table)
    return _Meaning(
        not table.is_working(bet),
        bool(table.game.why_contract(bet.outcome)),
        {} if flat else {odds.spot: table.most_odds(odds) for odds in plans.open_odds()},
        plans.uneven().get(bet.outcome.spot),
        swing_of(table, bet),
    )
