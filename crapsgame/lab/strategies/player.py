"""Plays a strategy at a CrapsTable, one step at a time, for bots and for the plain simulator."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property, partial
from typing import Any

from crapsgame.engine import Bet, CrapsTable, InvalidBet, Limits, Outcome, Result, Rules, Throw
from crapsgame.engine.money import MAX_CENTS
from crapsgame.engine.state import Event
from crapsgame.engine.steps import Call, Place, Step, TakeDown

from . import progression
from .choices import call_for, cheapest_bet, odds_ratio, stops_in_cents
from .expressions import NUMBERS, View
from .moves import Move
from .playbook import Wager, playbook
from .schema import Strategy
from .sizing import Sizing, sizing
from .spot_groups import LINE_KINDS, flats_of, has_travelled, is_played_out


class StrategyPlayer:
    """All that it knows between throws is in `memory`, from which an equal player can be built."""

    def __init__(
        self, strategy: Strategy, unit_cents: int, memory: Mapping[str, Any] | None = None
    ) -> None:
        self.strategy = strategy
        self.unit_cents = unit_cents
        self._playbook = playbook(strategy)
        memory = memory or {}
        self.net: int = memory.get("net", 0)
        self.stopped: bool = memory.get("stopped", False)
        self._positions: list[progression.Position] = list(
            memory.get("positions") or map(progression.start, strategy.bets)
        )
        self._kept: dict[str, float] = self._playbook.at_start | memory.get("kept", {})
        self._stop_loss, self._stop_win = stops_in_cents(strategy, unit_cents)
        self._blank_view = View(NUMBERS, unit_cents, point=0, new_shooter=False)
        self._terms: _Terms | None = None
        self._rule_of = {
            flat: index
            for index, rule in enumerate(strategy.bets)
            for outcome in rule.outcomes
            for flat in flats_of(outcome)
        }

    @property
    def memory(self) -> dict[str, Any]:
        memory = {"net": self.net, "stopped": self.stopped, "positions": list(self._positions)}
        return memory | {"kept": dict(self._kept)} if self._kept else memory

    @property
    def counts(self) -> dict[str, float]:
        """Its own counts, and those such as hits that its words look at, by name."""
        view = View(NUMBERS, self.unit_cents, point=0, new_shooter=False, memory=self._kept)
        return {name: part.value(view) for name, part in self._playbook.counted.items()}

    @property
    def stay_up(self) -> bool:
        """What the seat's `stay_up` must be."""
        return self.strategy.winners_stay_up

    def stop(self) -> None:
        """Make no more bets. The steps that follow take down whatever isn't played out."""
        self.stopped = True

    def is_ruined(self, table: CrapsTable, key: Hashable = None) -> bool:
        """Whether it has nothing on the table, and too little for any of its bets."""
        bankroll = table.bankroll(key)
        if bankroll is None or table.staked(key):
            return False
        return bankroll < self._terms_at(table).cheapest

    def moves(self, table: CrapsTable, key: Hashable = None) -> Iterator[Move]:
        """What to do before the coming throw. Apply each step, or refuse it, before the next."""
        for index, rule in enumerate(self.strategy.bets):
            if not table.game.state.hand_begun:
                self._positions[index] = progression.for_new_shooter(rule, self._positions[index])
            size = progression.size_at(rule, self._positions[index])
            cents = progression.in_cents(size, self.unit_cents)
            for wager in self._playbook.wagers[index]:
                yield from self._flat_moves(table, key, wager, cents)
                bets = table.bets_of(key) if wager.odds else {}
                for odds in wager.odds:
                    if odds.flat in bets:
                        yield from self._odds_moves(table, key, wager, odds, bets)

    def steps(self, table: CrapsTable, key: Hashable = None) -> Iterator[Step]:
        return (move.step for move in self.moves(table, key) if move.step)

    def bet(self, table: CrapsTable, key: Hashable = None) -> None:
        """Apply the steps straight to the table, passing over any that it refuses."""
        for step in self.steps(table, key):
            with suppress(InvalidBet):
                table.apply([step], key)

    def observe(
        self,
        table: CrapsTable,
        throw: Throw,
        event: Event,
        results: Iterable[Result],
        key: Hashable = None,
    ) -> None:
        """Take in a throw that the table has settled, with this player's own results, if any."""
        by_spot = {result.outcome: result.net for result in results}
        self.net += sum(by_spot.values())
        gains = [0] * len(self._positions)
        for outcome, gain in by_spot.items():
            if outcome in self._rule_of:
                gains[self._rule_of[outcome]] += gain
        for index, gain in enumerate(gains):
            if gain:
                rule, position = self.strategy.bets[index], self._positions[index]
                self._positions[index] = progression.moved(rule, position, won=gain > 0)
        if self._playbook.watches_throws:
            view = self._view(table, key)
            view.total, view.gains = throw.total, {o.spot: gain for o, gain in by_spot.items()}
            view.point_set, view.point_made = event is Event.POINT_SET, event is Event.POINT_MADE
            self.stopped |= self._playbook.after_throw(view)
        self.stop_beyond(self._stop_loss, self._stop_win)

    def stop_beyond(self, loss_cents: int | None, win_cents: int | None) -> None:
        if (loss_cents and self.net <= -loss_cents) or (win_cents and self.net >= win_cents):
            self.stop()

    def _view(self, table: CrapsTable, key: Hashable) -> View:
        state, bankroll = table.game.state, table.bankroll(key)
        return View(
            NUMBERS,
            self.unit_cents,
            state.point,
            new_shooter=not state.hand_begun,
            stakes={spot: bet.amount for spot, bet in table.bets_of(key).items()},
            memory=self._kept,
            net=self.net,
            bankroll=MAX_CENTS if bankroll is None else bankroll,
        )

    def _flat_moves(
        self, table: CrapsTable, key: Hashable, wager: Wager, by_progression: int
    ) -> Iterator[Move]:
        game, rule, outcome = table.game, wager.rule, wager.outcome
        view, bet = self._view_for(wager, table, key), table.bets_of(key).get(outcome.spot)
        holds = wager.holds(view, rule.holds_in(game.state, outcome))
        asked = 0 if self.stopped else wager.cents(view, by_progression)
        standing, sizes = bet.amount if bet else 0, self._terms_at(table).sizing(outcome)
        wanted = wager.target(NUMBERS, sizes.stake_for(asked), holds, standing)
        if wanted != standing:
            if move := self._changed(table, key, wager, standing, asked, wanted):
                yield move
            bet = table.bets_of(key).get(outcome.spot)
        called_off = not holds and rule.otherwise == "call_off"
        call = False if called_off else call_for(rule.on_come_out, game.point)
        if bet and bet.call != call:
            yield _called(bet, wager, call)

    def _changed(
        self, table: CrapsTable, key: Hashable, wager: Wager, standing: int, asked: int, wanted: int
    ) -> Move | None:
        """The move towards a stake that doesn't stand, or why there is none if that is news."""
        game, outcome = table.game, wager.outcome
        sizes = self._terms_at(table).sizing(outcome)
        misfit = sizes.why_not(asked) if wanted and wanted != asked else ""
        stays = Move(outcome, wager.index, standing, standing, None, asked if wanted else 0, misfit)
        if wanted < standing and not is_played_out(game, outcome):
            step = TakeDown(outcome.spot, standing - wanted)
            return stays._replace(after=wanted, step=step, stopped=self.stopped)
        if wanted < standing and not wanted and wager.take_down and not self.stopped:
            return stays._replace(misfit="contract")
        if wanted > standing and not wager.is_too_late(game.state):
            if game.is_allowed(outcome):
                return _raised(table, key, stays, wanted, sizes)
            if not game.offers(outcome):
                return stays._replace(misfit="not_offered")
            if _is_worth_telling_closed(wager, table):
                return stays._replace(misfit="closed")
        return None

    def _odds_moves(
        self, table: CrapsTable, key: Hashable, wager: Wager, odds: Outcome, bets: Mapping[str, Bet]
    ) -> Iterator[Move]:
        """`bets` has the flat bet, and these odds as they stand."""
        game, bet = table.game, bets.get(odds.spot)
        if not (number := odds.number or game.point):
            return
        standing, most = bet.amount if bet else 0, table.most_odds(odds, key)
        asked = most
        if size := wager.odds[odds]:
            view, flat = self._view_for(wager, table, key), bets[odds.flat or ""].amount
            asked = wager.odds_cents(view, size.value(view), flat, odds_ratio(odds, number))
        wanted = min(asked, most)
        if not self.stopped and wanted > standing and game.is_allowed(odds):
            misfit, sizes = (
                "odds_cap" * (asked > most),
                self._terms_at(table).sizing(odds, game.point),
            )
            stays = Move(odds, wager.index, standing, standing, None, asked, misfit)
            move = _raised(table, key, stays, wanted, sizes)
            if asked < MAX_CENTS:
                yield move
            elif move.step:  # it asks for whatever the bankroll holds
                yield move._replace(asked=move.after, misfit="")
            bet = table.bets_of(key).get(odds.spot)
        elif not self.stopped and asked and not table.offers(odds, key):
            yield Move(odds, wager.index, standing, standing, None, asked, "not_offered")
        call = call_for(wager.rule.odds_on_come_out, game.point)
        if most and bet and bet.call != call:
            yield _called(bet, wager, call)

    def _view_for(self, wager: Wager, table: CrapsTable, key: Hashable) -> View:
        """Most bets look at nothing, and a full view costs as much as the rest of their turn."""
        return self._view(table, key) if wager.reads else self._blank_view

    def _terms_at(self, table: CrapsTable) -> "_Terms":
        rules, limits, terms = table.game.rules, table.limits, self._terms
        if not terms or terms.rules is not rules or terms.limits is not limits:
            terms = self._terms = _Terms(self.strategy, rules, limits)
        return terms


class _Terms:
    """Kept while a table's rules stand, since the shared caches hash them all at every call."""

    def __init__(self, strategy: Strategy, rules: Rules, limits: Limits) -> None:
        self._strategy, self.rules, self.limits = strategy, rules, limits
        self.sizing = cache(partial(sizing, rules, limits))

    @cached_property
    def cheapest(self) -> int:
        return cheapest_bet(self._strategy, self.rules, self.limits) or 0


def _is_worth_telling_closed(wager: Wager, table: CrapsTable) -> bool:
    """A come bet waits for the point, and a side bet for a new hand, as a matter of course."""
    game, outcome = table.game, wager.outcome
    by_house_rule = not outcome.opens(game.rules, game.state)
    is_late = bool(game.point) and (outcome.kind in LINE_KINDS or has_travelled(outcome))
    return by_house_rule or is_late


def _raised(table: CrapsTable, key: Hashable, stays: Move, wanted: int, sizes: Sizing) -> Move:
    outcome, standing = stays.outcome, stays.before
    room = None if table.limit is None else table.limit - table.staked(key)
    total = sizes.fitted(wanted, standing, table.bankroll(key), room)
    if total < wanted:
        no_room = room is not None and sizes.fitted(wanted, standing, None, room) <= total
        reason = "minimum" if wanted < sizes.least else "limit" if no_room else "bankroll"
        stays = stays._replace(misfit=reason)
    if total == standing:
        return stays
    return stays._replace(after=total, step=Place(outcome.spot, total - standing))


def _called(bet: Bet, wager: Wager, call: bool | None) -> Move:
    return Move(bet.outcome, wager.index, bet.amount, bet.amount, Call(bet.outcome.spot, call))
