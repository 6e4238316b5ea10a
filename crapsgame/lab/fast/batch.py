"""Sessions played side by side: what StrategyPlayer and CrapsTable do, with arrays for values.

Most spots change in few sessions on any one roll. So each operation first finds `who`, the
indexes of the sessions that it concerns, and does its arithmetic on those alone. Where it takes
in several spots at once, `bets` are indexes into their rows of stakes, laid end to end, and a
session may be in `who` more than once.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from crapsgame.engine.dice import ALL_THROWS
from crapsgame.engine.state import Event

from ..strategies.expressions import View
from .dice import THROWS, Flags, Ints
from .maths import ARRAYS
from .odds import Odds
from .payouts import Payouts
from .plan import Plan
from .progressions import progression_for
from .spot import Spot

# A bankroll that no session can get through.
ENDLESS = 2**61
_NOBODY = np.zeros(0, np.int64)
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
        # The flat stakes that have all of their odds, so that they need no second look.
        self._backed = np.zeros_like(self._stakes)
        self._states = {track: zeros() for track in plan.tracks}
        # By rule: the spots whose stakes its progression gives.
        self._sized = [
            [spot for spot, _odds in turns if not spot.wager.size] for turns in plan.turns
        ]
        self._progressions = [
            progression_for(rule, [spot.stakes_for for spot in spots], sessions)
            for rule, spots in zip(plan.strategy.bets, self._sized, strict=True)
        ]
        self._moving = [index for index, each in enumerate(self._progressions) if each.moves]
        self._gains_by_rule = np.zeros((1 + len(self._progressions), sessions), np.int64)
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
        any_betting = int(np.count_nonzero(self._betting))
        self._is_thinking = bool(any_betting or self._called_on)
        if self._is_thinking:
            self._take_turns(any_betting)
        else:
            self._take_all_down()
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
        for payouts in plan.payouts:
            self._settle(payouts, keys[payouts.track])
        for spot, rows in plan.moves.items():
            self._travel(spot, rows, keys[spot.track])
        view.net = net = self._bankroll + self._prices() - self._bankroll_at_start
        if not self._is_thinking:
            return net
        for index in self._moving:
            gains = self._gains_by_rule[1 + index]
            who = _where(gains != 0)
            self._progressions[index].move(who, gains[who] > 0)
            self._resize(index, who)
            gains[who] = 0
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
        groups = (self._states, self._wishes, self._called_on, self._kept)
        return [
            self._betting,
            self._on_table,
            *self._stakes,
            *(row for odds in self._plan.odds for row in self._backed[odds.flat_rows]),
            *(part for each in self._progressions for part in each.position),
            *(part for group in groups for part in group.values()),
        ]

    # Betting

    def _take_turns(self, any_betting: int) -> None:
        # Multiplying by flags would convert them again for every spot.
        betting = None if any_betting == len(self._betting) else self._betting.astype(np.int64)
        for index, turns in enumerate(self._plan.turns):
            if self._progressions[index].minds_shooter:
                who = _where(self._plan.new_hand[self._states[self._plan.main_track]])
                self._progressions[index].new_shooter(who)
                self._resize(index, who)
            for spot, odds in turns:
                self._bet_flat(spot, betting)
                for each in odds if any_betting else ():
                    self._bet_odds(each)

    def _resize(self, index: int, who: Ints) -> None:
        """Work out anew the stakes that a rule's progression asks for."""
        stakes = self._progressions[index].stakes(who)
        for spot, each in zip(self._sized[index], stakes, strict=True):
            self._wishes[spot][who] = each

    def _bet_flat(self, spot: Spot, betting: Ints | None) -> None:
        """`betting` is 1 or 0 for each session, or None if they all are."""
        wager, states, standing = spot.wager, self._states[spot.track], self._stakes[spot.row]
        holds = spot.always_holds or spot.holds[states]
        if not spot.holds_by_state:
            holds = wager.holds(self._view, holds)
        if spot in self._called_on:
            self._called_on[spot][:] = holds
        stake = wager.cents(self._view, self._wishes.get(spot))
        if wager.size:
            stake = spot.sizing.stake_for(stake, ARRAYS)
        if betting is not None:
            stake = stake * betting
        elif not np.ndim(stake):
            stake = np.full_like(standing, stake)
        wanted = wager.target(ARRAYS, stake, holds, standing)
        if len(who := _where(wanted < standing)):
            self._lower_to(spot, who, wanted)
        if len(who := _where(wanted > standing)):
            if not spot.always_takes_chips:
                who = who[spot.takes_chips[states[who]]]
            self._raise_to(spot, who, standing[who], wanted[who])

    def _take_all_down(self) -> None:
        largest = self._stakes.max(axis=1)
        for turns in self._plan.turns:
            for spot, _odds in turns:
                if largest[spot.row]:
                    who = _where(self._stakes[spot.row] > 0)
                    self._lower_to(spot, who, np.zeros_like(self._bankroll))

    def _lower_to(self, spot: Spot, who: Ints, wanted_by_all: Ints) -> None:
        np.minimum(self._lowest, self._bankroll, out=self._lowest)
        if len(who := who[spot.table.comes_down[self._states[spot.track][who]]]):
            standing, wanted = self._stakes[spot.row][who], wanted_by_all[who]
            left = self._bankroll[who] - spot.cost(standing, wanted)
            self._set(spot, who, standing, wanted, left)

    def _bet_odds(self, odds: Odds) -> None:
        all_flats, backed = self._stakes[odds.flat_rows], self._backed[odds.flat_rows]
        if not len(bets := _where(((all_flats > backed) & self._betting).ravel())):
            return
        places, who = self._split(bets, len(backed))
        cases = self._states[odds.track][who] + places * odds.states
        if len(taken := _where(odds.takes_chips[cases])) < len(bets):
            bets, who, cases = bets[taken], who[taken], cases[taken]
        flats, standing = all_flats.ravel()[bets], self._stakes[odds.rows].ravel()
        wanted = odds.wanted(self._view, who, flats, cases)
        if len(short := _where(wanted > standing[bets])) == len(bets):
            self._raise_odds(odds, bets, who, cases, wanted)
        else:
            self._raise_odds(odds, bets[short], who[short], cases[short], wanted[short])
        if odds.is_fixed:
            backed.ravel()[bets] = flats * (standing[bets] >= wanted)

    def _raise_odds(self, odds: Odds, bets: Ints, who: Ints, cases: Ints, wanted: Ints) -> None:
        plan, stakes = self._plan, self._stakes[odds.rows].ravel()
        if not plan.bet_on.issuperset(odds.outcomes):
            plan.bet_on.update(
                odds.outcomes[place] for place in set((cases // odds.states).tolist())
            )
        while len(bets):
            standing, bankroll, total = stakes[bets], self._bankroll[who], wanted
            room = self._room(who)
            misfits = (wanted - standing > bankroll) | (wanted < odds.sizing.least)
            if room is not None or np.count_nonzero(misfits):
                total = odds.sizing.fitted(
                    wanted, standing, bankroll, room, ARRAYS, odds.steps[cases]
                )
            added, later = total - standing, _NOBODY
            if len(odds.outcomes) > 1:
                # A session backs one number at a time, since the next has only what that leaves.
                later = self._repeats(who, added > 0)
                added[later] = 0
            stakes[bets] = standing + added
            np.add.at(self._on_table, who, added)
            np.subtract.at(self._bankroll, who, added)
            if odds.has_edge:
                np.add.at(self.expected, who, added * odds.expected[cases])
            if not len(later):
                return
            bets, who, cases, wanted = bets[later], who[later], cases[later], wanted[later]

    def _repeats(self, who: Ints, among: Flags) -> Ints:
        """Where in `who`, among these, a session has come before."""
        order = _where(among)
        sessions = who[order]
        first = np.empty_like(self._bankroll)
        first[sessions] = len(who)
        np.minimum.at(first, sessions, order)
        return order[_where(first[sessions] != order)]

    def _split(self, bets: Ints, rows: int) -> tuple[Ints | int, Ints]:
        """The row and the session of each."""
        if rows == 1:
            return 0, bets
        places = bets // len(self._bankroll)
        return places, bets - places * len(self._bankroll)

    def _room(self, who: Ints) -> Ints | None:
        limit = self._plan.setup.limits.limit
        return None if limit is None else limit - self._on_table[who]

    def _raise_to(self, spot: Spot, who: Ints, standing: Ints, wanted: Ints) -> None:
        if not len(who):
            return
        self._plan.bet_on.add(spot.outcome)
        bankroll, room = self._bankroll[who], self._room(who)
        left = bankroll - spot.cost(standing, wanted)
        if room is not None or np.count_nonzero(left < 0):
            steps = spot.steps[self._states[spot.track][who]]
            wanted = spot.sizing.fitted(wanted, standing, bankroll, room, ARRAYS, steps)
            left = bankroll - spot.cost(standing, wanted)
        self._set(spot, who, standing, wanted, left)

    def _set(self, spot: Spot, who: Ints, standing: Ints, total: Ints, bankroll: Ints) -> None:
        self._stakes[spot.row][who] = total
        added = total - standing
        self._on_table[who] += added
        self._bankroll[who] = bankroll
        if spot.steady_edge is None:
            self.expected[who] += spot.expected(standing, total, self._states[spot.track][who])
        elif spot.steady_edge:
            self.expected[who] += added * spot.steady_edge

    def _prices(self) -> Ints:
        prices = self._on_table
        for spot in self._plan.up_front:
            prices = prices + spot.sizing.commission(self._stakes[spot.row], ARRAYS)
        return prices

    # Throwing

    def _settle(self, payouts: Payouts, keys: Ints) -> None:
        rows, standing = payouts.rows, self._stakes[payouts.rows]
        concerned = payouts.ends.take(keys, axis=1, mode="clip")
        concerned &= standing > 0
        for spot, called_on in self._called_on.items():
            if spot.track is payouts.track:
                concerned[spot.row - rows.start] &= called_on
        if not len(bets := _where(concerned.ravel())):
            return
        places, who = self._split(bets, len(standing))
        stakes, cases = standing.ravel()[bets], keys[who] + places * payouts.keys
        net = payouts.net(stakes, cases)
        np.add.at(
            self.staked, who, stakes * payouts.in_play[cases] if payouts.may_return else stakes
        )
        if self._moving:
            np.add.at(self._gains_by_rule.ravel(), who + payouts.rules[places] * len(keys), net)
        if self._gains is not None:
            self._gains[rows].ravel()[bets] = net
        if self._plan.odds:
            self._backed[rows].ravel()[bets] = 0
        if payouts.may_stay:
            standing.ravel()[bets] = staying = stakes * payouts.stays[cases]
            np.add.at(self.expected, who, payouts.expected(staying, cases))
            stakes -= staying
        else:
            standing.ravel()[bets] = 0
        np.subtract.at(self._on_table, who, stakes)
        np.add.at(self._bankroll, who, net + payouts.prices(stakes, cases))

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
