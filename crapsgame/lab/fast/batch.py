"""Sessions played side by side: what StrategyPlayer and CrapsTable do, with arrays for values.

Most spots change in few sessions on any one roll. So each operation first finds `who`, the
indexes of the sessions that it concerns, and does its arithmetic on those alone.
"""

import numpy as np

from crapsgame.engine.money import MAX_CENTS

from ..strategies.progression import in_cents
from .dice import THROWS, Flags, Ints
from .plan import Odds, Plan, Spot
from .progressions import progression_for


def _where(flags: Flags) -> Ints:
    return flags.nonzero()[0]  # np.flatnonzero's wrappers cost as much as its work


class Batch:
    def __init__(self, plan: Plan, sessions: int) -> None:
        def zeros() -> Ints:
            return np.zeros(sessions, np.int64)

        self._plan = plan
        self.bankroll = zeros() + plan.setup.bankroll_cents
        self.staked = zeros()
        self.rolls = zeros()
        self.expected = np.zeros(sessions)
        self._betting = np.full(sessions, plan.cheapest is not None)
        self._on_table = zeros()
        self._come_bets = zeros()
        self._stakes = np.zeros((len(plan.spots), sessions), np.int64)
        # By odds spot: the flat stake that has all of its odds, so that it needs no second look.
        self._backed = {odds.spot: zeros() for odds in plan.odds_behind.values()}
        self._states = {track: zeros() for track in plan.tracks}
        self._new_hand = plan.main_track.by_state(lambda game: not game.state.hand_begun)
        self._called_on: dict[Spot, Flags] = {}
        self._progressions = [progression_for(rule, sessions) for rule in plan.strategy.bets]
        self._gains = {
            rule: zeros()
            for rule, progression in zip(plan.strategy.bets, self._progressions, strict=True)
            if progression.moves
        }
        self._gains_of = {spot: self._gains.get(spot.rule) for spot in plan.spots.values()}
        self._wishes = {spot: zeros() for turns in plan.turns for spot, _odds in turns}
        for index in range(len(plan.turns)):
            self._resize(index, np.arange(sessions))

    def net(self) -> Ints:
        """The gain or loss so far, with the chips on the table at their price."""
        net = self.bankroll + self._on_table - self._plan.setup.bankroll_cents
        for spot in self._plan.spots.values():
            if spot.sizing.up_front:
                net += spot.commission(self._stakes[spot.row])
        return net

    def stop(self) -> None:
        self._betting[:] = False

    def bet(self) -> bool:
        """Play the strategy's turn, and say whether any session still needs a throw."""
        any_betting = self._betting.any()
        for index, turns in enumerate(self._plan.turns):
            if self._progressions[index].minds_shooter:
                who = _where(self._new_hand[self._states[self._plan.main_track]])
                self._progressions[index].new_shooter(who)
                self._resize(index, who)
            for spot, odds in turns:
                self._bet_flat(spot)
                for each in odds if any_betting else ():
                    self._bet_odds(each)
        exposed = self._on_table > 0
        self._betting &= exposed | (self.bankroll >= (self._plan.cheapest or 0))
        playing = self._betting | exposed
        self.rolls += playing
        return bool(playing.any())

    def throw(self, throws: Ints) -> None:
        keys = {track: states * THROWS + throws for track, states in self._states.items()}
        self._states = {track: track.following[each] for track, each in keys.items()}
        for spot in self._plan.spots.values():
            if not spot.outcome.flat:
                self._decide(spot, keys[spot.track])
        for spot, rows in self._plan.moves.items():
            self._travel(spot, rows, keys[spot.track])
        for index, rule in enumerate(self._plan.strategy.bets):
            if self._progressions[index].moves:
                gains = self._gains[rule]
                who = _where(gains != 0)
                self._progressions[index].move(who, gains[who] > 0)
                self._resize(index, who)
                gains[:] = 0
        if self._plan.stop_loss:
            self._betting &= self.net() > -self._plan.stop_loss
        if self._plan.stop_win:
            self._betting &= self.net() < self._plan.stop_win

    # Betting

    def _resize(self, index: int, who: Ints) -> None:
        """Work out anew the stakes that a rule's progression asks for."""
        cents = in_cents(self._progressions[index].sizes(who), self._plan.setup.unit_cents)
        for spot, _odds in self._plan.turns[index]:
            least, most, step = spot.sizing.least, spot.sizing.most, spot.sizing.step
            stakes = np.minimum(most, -(-np.maximum(cents, least) // step) * step)
            self._wishes[spot][who] = stakes * (cents > 0)

    def _bet_flat(self, spot: Spot) -> None:
        rule, states, standing = spot.rule, self._states[spot.track], self._stakes[spot.row]
        holds = spot.holds[states]
        if rule.counts_come_bets:
            holds &= self._come_bets >= rule.come_bets.start
            holds &= self._come_bets < rule.come_bets.stop
        if rule.otherwise == "call_off":
            self._called_on[spot] = holds
        wanted = self._wishes[spot] * self._betting
        too_high, too_low = wanted < standing, (wanted > standing) & holds
        if rule.otherwise == "take_down":
            wanted *= holds
            too_high = wanted < standing
        else:
            too_high &= holds | (wanted == 0)
        if too_high.any():
            who = _where(too_high & spot.table.comes_down[states])
            self._set(spot, who, standing[who], wanted[who])
        who = _where(too_low & spot.takes_chips[states])
        self._raise_to(spot, who, wanted[who])

    def _bet_odds(self, odds: Odds) -> None:
        spot, flats = odds.spot, self._stakes[odds.flat.row]
        who = _where((flats > self._backed[spot]) & self._betting)
        who = who[spot.takes_chips[self._states[spot.track][who]]]
        flats = flats[who]
        wanted = odds.wanted(flats, self._states[spot.track][who])
        self._raise_to(spot, who, wanted)
        self._backed[spot][who] = flats * (self._stakes[spot.row][who] == wanted)

    def _raise_to(self, spot: Spot, who: Ints, wanted: Ints) -> None:
        """Sizing.fitted, for each of them."""
        if not len(who):
            return
        sizing, limit = spot.sizing, self._plan.setup.limits.limit
        standing = self._stakes[spot.row][who]
        budget = self.bankroll[who] + spot.price(standing)
        whole, ceiling = spot.price(wanted) <= budget, wanted
        if limit is not None:
            ceiling = np.minimum(wanted, standing + limit - self._on_table[who])
            whole &= ceiling == wanted
        total = wanted
        if not whole.all() or wanted.min() < sizing.least:
            budget = np.minimum(budget, 2 * MAX_CENTS)  # more changes nothing, and could overflow
            most = np.minimum(ceiling, budget * 100 // sizing.price_percent)
            most -= most % spot.steps[self._states[spot.track][who]]
            total = np.where(whole, wanted, np.maximum(most, sizing.smallest))
            fits = (sizing.least <= total) & (total <= ceiling) & (spot.price(total) <= budget)
            total = np.maximum(total * fits, standing)
        self._set(spot, who, standing, total)

    def _set(self, spot: Spot, who: Ints, standing: Ints, total: Ints) -> None:
        change = total - standing
        self._stakes[spot.row][who] = total
        self._on_table[who] += change
        self.bankroll[who] -= spot.price(total) - spot.price(standing)
        self._expect(spot, who, change)

    def _expect(self, spot: Spot, who: Ints, cents: Ints) -> None:
        if spot.has_edge:
            self.expected[who] += cents * spot.table.expected[self._states[spot.track][who]]

    # Throwing

    def _decide(self, spot: Spot, all_keys: Ints) -> None:
        concerned = spot.in_play[all_keys] & (self._stakes[spot.row] > 0)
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
        if spot.table.commission:
            net -= spot.commission(stakes) * spot.pays_commission[keys]
        self.staked[who] += stakes * spot.in_play[keys] if spot.outcome.flat else stakes
        if (gains := self._gains_of[spot]) is not None and not spot.outcome.flat:
            gains[who] += net
        if spot.may_stay:
            staying = stakes * ~spot.table.lost[keys]
            standing[who] = staying
            self._expect(spot, who, staying)  # staying up, it is a new bet
            stakes = stakes - staying
        else:
            standing[who] = 0
        self._on_table[who] -= stakes
        self.bankroll[who] += net + spot.price(stakes)
        if spot.travelled and self._plan.counts_come_bets:
            self._come_bets[who] -= 1

    def _travel(self, box: Spot, rows: Ints, keys: Ints) -> None:
        """Whatever the throw left in a come box moves to its number, which is clear by now."""
        standing = self._stakes[box.row]
        who = _where(standing > 0)
        self._stakes[rows[keys[who]], who] = standing[who]
        standing[who] = 0
        if self._plan.counts_come_bets:
            self._come_bets[who] += 1
