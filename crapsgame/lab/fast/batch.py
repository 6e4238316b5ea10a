"""Sessions played side by side: what StrategyPlayer and CrapsTable do, with arrays for values.

Most spots change in few sessions on any one roll. So each operation first finds `who`, the
indexes of the sessions that it concerns, and does its arithmetic on those alone.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from crapsgame.engine.dice import ALL_THROWS
from crapsgame.engine.state import Event

from ..strategies.expressions import View
from ..strategies.progression import in_cents
from .dice import THROWS, Flags, Ints
from .maths import ARRAYS
from .plan import Odds, Plan, Spot
from .progressions import progression_for

# A bankroll that no session can get through.
ENDLESS = 2**61
_TOTALS = np.array([throw.total for throw in ALL_THROWS])


def _where(flags: Flags) -> Ints:
    return flags.nonzero()[0]  # np.flatnonzero's wrappers cost as much as its work


class Batch:
    def __init__(self, plan: Plan, sessions: int, bankroll_cents: int) -> None:
        def zeros() -> Ints:
            return np.zeros(sessions, np.int64)

        self._plan, self._bankroll_at_start = plan, bankroll_cents
        self.staked, self.rolls, self.expected = zeros(), zeros(), np.zeros(sessions)
        self._bankroll = zeros() + bankroll_cents
        # The least that the bankroll has held, beyond what it takes not to be ruined.
        self._lowest = zeros() + 2 * ENDLESS
        self._betting = np.full(sessions, plan.cheapest is not None)
        # Once nobody bets, what the strategy thinks matters only to the bets that it calls off.
        self._is_thinking = True
        self._on_table = zeros()
        self._stakes = np.zeros((len(plan.spots), sessions), np.int64)
        # By odds spot: the flat stake that has all of its odds, so that it needs no second look.
        self._backed = {odds.spot: zeros() for odds in plan.odds_behind.values()}
        self._states = {track: zeros() for track in plan.tracks}
        self._progressions = [progression_for(rule, sessions) for rule in plan.strategy.bets]
        self._gains_by_rule = [zeros() if each.moves else None for each in self._progressions]
        bet_on = [spot for turns in plan.turns for spot, _odds in turns]
        # The stake that each progression asks for. It is worked out only when that moves.
        self._wishes = {spot: zeros() for spot in bet_on if spot.wager.size is None}
        self._called_on = {
            spot: np.ones(sessions, np.bool_)
            for spot in bet_on
            if spot.wager.rule.otherwise == "call_off"
        }
        book = plan.playbook
        self._kept = {name: np.full(sessions, start) for name, start in book.at_start.items()}
        self._gains = np.zeros_like(self._stakes) if book.watches_throws else None
        self._view = View(
            ARRAYS,
            plan.setup.unit_cents,
            point=0,
            new_shooter=True,
            stakes=dict(zip(plan.spots, self._stakes, strict=True)),
            memory=dict(self._kept),
            bankroll=self._bankroll,
        )
        for index in range(len(plan.turns)):
            self._resize(index, np.arange(sessions))

    @property
    def needed(self) -> Ints:
        """The bankroll that covered all the bets made so far, and was never ruined."""
        return self._bankroll_at_start - self._lowest

    def bet(self, stopping: Flags | bool) -> bool:
        """Play the strategy's turn, and say whether any session still needs a throw."""
        if stopping is not False:
            self._betting &= np.logical_not(stopping)
        any_betting = np.count_nonzero(self._betting)
        self._is_thinking = bool(any_betting or self._called_on)
        for index, turns in enumerate(self._plan.turns):
            if not self._is_thinking:
                for spot, _odds in turns:
                    self._take_down(spot)
                continue
            if self._progressions[index].minds_shooter:
                who = _where(self._plan.new_hand[self._states[self._plan.main_track]])
                self._progressions[index].new_shooter(who)
                self._resize(index, who)
            for spot, odds in turns:
                self._bet_flat(spot)
                for each in odds if any_betting else ():
                    self._bet_odds(each)
        exposed = self._on_table > 0
        spare = self._bankroll - (self._plan.cheapest or 0) * ~exposed
        np.minimum(self._lowest, spare, out=self._lowest)
        self._betting &= spare >= 0
        playing = self._betting | exposed
        self.rolls += playing
        return bool(np.count_nonzero(playing))

    def throw(self, throws: Ints) -> Ints:
        """Returns the gain or loss so far, with the chips on the table at their price."""
        plan, view = self._plan, self._view
        keys = {track: states * THROWS + throws for track, states in self._states.items()}
        for track, each in keys.items():
            track.following.take(each, out=self._states[track], mode="clip")
        for spot in plan.spots.values():
            if not spot.outcome.flat:
                self._decide(spot, keys[spot.track])
        for spot, rows in plan.moves.items():
            self._travel(spot, rows, keys[spot.track])
        view.net = net = self._bankroll + self._prices() - self._bankroll_at_start
        if not self._is_thinking:
            return net
        for index, gains in enumerate(self._gains_by_rule):
            if gains is not None:
                who = _where(gains != 0)
                self._progressions[index].move(who, gains[who] > 0)
                self._resize(index, who)
                gains[:] = 0
        if plan.playbook.reads:
            states = self._states[plan.main_track]
            view.point, view.new_shooter = plan.points[states], plan.new_hand[states]
        if self._gains is not None:
            self._remember(throws, keys[plan.main_track], self._gains)
        return net

    # Situations: all that the rest of a session depends on, but for its money.

    def situations(self) -> Ints:
        """A row for each session."""
        return np.stack([_as_ints(part) for part in self._situation], axis=1)

    def start_from(self, situations: Ints) -> None:
        """Before a throw, and with no gain or loss so far."""
        for part, column in zip(self._situation, situations.T, strict=True):
            _as_ints(part)[:] = column
        self._bankroll -= self._prices()

    @property
    def _situation(self) -> list[NDArray[Any]]:
        groups = (self._backed, self._states, self._wishes, self._called_on, self._kept)
        return [
            self._betting,
            self._on_table,
            *self._stakes,
            *(part for each in self._progressions for part in each.position),
            *(part for group in groups for part in group.values()),
        ]

    # Betting

    def _resize(self, index: int, who: Ints) -> None:
        """Work out anew the stakes that a rule's progression asks for."""
        cents = in_cents(self._progressions[index].sizes(who), self._plan.setup.unit_cents)
        for spot, _odds in self._plan.turns[index]:
            if spot in self._wishes:
                self._wishes[spot][who] = spot.sizing.stake_for(cents, ARRAYS)

    def _bet_flat(self, spot: Spot) -> None:
        wager, states, standing = spot.wager, self._states[spot.track], self._stakes[spot.row]
        holds = spot.always_holds or spot.holds[states]
        if not spot.holds_by_state:
            holds = wager.holds(self._view, holds)
        if spot in self._called_on:
            self._called_on[spot][:] = holds
        stake = wager.cents(self._view, self._wishes.get(spot))
        if wager.size:
            stake = spot.sizing.stake_for(stake, ARRAYS)
        wanted = wager.target(ARRAYS, stake * self._betting, holds, standing)
        if len(who := _where(wanted < standing)):
            self._lower_to(spot, who, wanted)
        if len(who := _where(wanted > standing)):
            if not spot.always_takes_chips:
                who = who[spot.takes_chips[states[who]]]
            self._raise_to(spot, who, standing[who], wanted[who])

    def _take_down(self, spot: Spot) -> None:
        if len(who := _where(self._stakes[spot.row] > 0)):
            self._lower_to(spot, who, np.zeros_like(self._bankroll))

    def _lower_to(self, spot: Spot, who: Ints, wanted_by_all: Ints) -> None:
        np.minimum(self._lowest, self._bankroll, out=self._lowest)
        if len(who := who[spot.table.comes_down[self._states[spot.track][who]]]):
            standing, wanted = self._stakes[spot.row][who], wanted_by_all[who]
            left = self._bankroll[who] - spot.cost(standing, wanted)
            self._set(spot, who, standing, wanted, left)

    def _bet_odds(self, odds: Odds) -> None:
        spot, flats = odds.spot, self._stakes[odds.flat.row]
        states, standing = self._states[spot.track], self._stakes[spot.row]
        who = _where((flats > self._backed[spot]) & self._betting)
        if not len(who) or not len(who := who[spot.takes_chips[states[who]]]):
            return
        flats = flats[who]
        wanted = odds.wanted(self._view, who, flats, states[who])
        before = standing[who]
        short = _where(wanted > before)
        self._raise_to(spot, who[short], before[short], wanted[short])
        if odds.is_fixed:
            self._backed[spot][who] = flats * (standing[who] >= wanted)

    def _raise_to(self, spot: Spot, who: Ints, standing: Ints, wanted: Ints) -> None:
        if not len(who):
            return
        self._plan.bet_on.add(spot.outcome)
        sizing, limit = spot.sizing, self._plan.setup.limits.limit
        bankroll = self._bankroll[who]
        room = None if limit is None else limit - self._on_table[who]
        left = bankroll - spot.cost(standing, wanted)
        # Only odds can ask for less than the minimum.
        too_small = spot.outcome.flat and np.count_nonzero(wanted < sizing.least)
        if room is not None or too_small or np.count_nonzero(left < 0):
            steps = spot.steps[self._states[spot.track][who]]
            wanted = sizing.fitted(wanted, standing, bankroll, room, ARRAYS, steps)
            left = bankroll - spot.cost(standing, wanted)
        self._set(spot, who, standing, wanted, left)

    def _set(self, spot: Spot, who: Ints, standing: Ints, total: Ints, bankroll: Ints) -> None:
        self._stakes[spot.row][who] = total
        self._on_table[who] += total - standing
        self._bankroll[who] = bankroll
        self._expect(spot, who, standing, total)

    def _expect(self, spot: Spot, who: Ints, before: Ints, after: Ints) -> None:
        if spot.has_edge:
            self.expected[who] += spot.expected(before, after, self._states[spot.track][who])

    def _prices(self) -> Ints:
        prices = self._on_table
        for spot in self._plan.spots.values():
            if spot.sizing.up_front:
                prices = prices + spot.sizing.commission(self._stakes[spot.row], ARRAYS)
        return prices

    # Throwing

    def _decide(self, spot: Spot, all_keys: Ints) -> None:
        concerned = self._stakes[spot.row] > 0
        if not np.count_nonzero(concerned):
            return
        concerned &= spot.in_play[all_keys]
        if spot in self._called_on:
            concerned &= self._called_on[spot]
        who = _where(concerned)
        if not len(who):
            return
        keys = all_keys[who]
        self._settle(spot, who, keys)
        # Odds go when their flat bet is decided: won or lost with it, or returned if they are off.
        if odds := self._plan.odds_behind.get(spot):
            self._settle(odds.spot, who, keys)
            self._backed[odds.spot][who] = 0

    def _settle(self, spot: Spot, who: Ints, keys: Ints) -> None:
        standing = self._stakes[spot.row]
        stakes = standing[who]
        net = stakes * spot.numerator[keys]
        if not spot.pays_whole:
            net //= spot.table.denominator[keys]
        if spot.has_commission:
            net -= spot.sizing.commission(stakes, ARRAYS) * spot.pays_commission[keys]
        self.staked[who] += stakes * spot.in_play[keys] if spot.outcome.flat else stakes
        gains = self._gains_by_rule[spot.wager.index]
        if gains is not None and not spot.outcome.flat:
            gains[who] += net
        if self._gains is not None:
            self._gains[spot.row][who] = net
        if spot.may_stay:
            staying = stakes * ~spot.table.lost[keys]
            standing[who] = staying
            self._expect(spot, who, np.zeros_like(staying), staying)  # it is a new bet
            stakes = stakes - staying
        else:
            standing[who] = 0
        self._on_table[who] -= stakes
        self._bankroll[who] += net + spot.price(stakes)

    def _travel(self, box: Spot, rows: Ints, keys: Ints) -> None:
        """Whatever the throw left in a come box moves to its number, which is clear by now."""
        standing = self._stakes[box.row]
        who = _where(standing > 0)
        self._stakes[rows[keys[who]], who] = standing[who]
        standing[who] = 0

    def _remember(self, throws: Ints, keys: Ints, gains: Ints) -> None:
        view, events = self._view, self._plan.events
        view.total, view.gains = _TOTALS[throws], dict(zip(self._plan.spots, gains, strict=True))
        view.point_set, view.point_made = (
            events[Event.POINT_SET][keys],
            events[Event.POINT_MADE][keys],
        )
        self._betting &= np.logical_not(self._plan.playbook.after_throw(view))
        for name, kept in self._kept.items():
            kept[:] = view.memory[name]
        view.memory = dict(self._kept)
        gains[:] = 0


def _as_ints(part: NDArray[Any]) -> NDArray[Any]:
    """A float goes by its bits."""
    return part.view(np.int64) if part.dtype == np.float64 else part
