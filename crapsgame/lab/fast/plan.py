"""A strategy, compiled for one setup into arrays that say what to do in each state."""

from functools import cached_property
from itertools import chain, groupby

import numpy as np

from crapsgame.engine import CrapsGame, Outcome
from crapsgame.engine.dice import ALL_THROWS
from crapsgame.engine.state import Event, event_of

from ..setup import Setup
from ..strategies import Strategy
from ..strategies.choices import cheapest_bet, stops_in_cents
from ..strategies.playbook import Wager, playbook
from ..strategies.spot_groups import flats_of
from .dice import Flags, Ints
from .odds import Odds, odds_for
from .payouts import Payouts
from .spot import Spot
from .tables import Track, track_for


class Plan:
    def __init__(self, strategy: Strategy, setup: Setup) -> None:
        self.strategy, self.setup, self.playbook = strategy, setup, playbook(strategy)
        self.cheapest = cheapest_bet(strategy, setup.rules, setup.limits)
        own_loss, own_win = stops_in_cents(strategy, setup.unit_cents)
        self.stop_loss = min(filter(None, (own_loss, setup.stop_loss_cents)), default=None)
        self.stop_win = min(filter(None, (own_win, setup.stop_win_cents)), default=None)

        offers = CrapsGame(setup.rules).offers
        wagers = [[each for each in rule if offers(each.outcome)] for rule in self.playbook.wagers]
        self.main_track = track_for(setup.rules)
        on_track: dict[Track, list[Wager]] = {self.main_track: []}
        for wager in chain.from_iterable(wagers):
            on_track.setdefault(track_for(setup.rules, wager.outcome), []).append(wager)
        self.tracks = list(on_track)
        # A track's spots lie in neighbouring rows, so that they can be settled together.
        self.spots: dict[str, Spot] = {}
        turns = {wager: self._turn(wager) for wager in chain.from_iterable(on_track.values())}
        self.payouts = [
            Payouts(list(spots), self.spots)
            for _track, spots in groupby(self.spots.values(), lambda spot: spot.track)
        ]
        # For each rule, in the order of play: each spot that it bets, and the odds that follow.
        self.turns = [[turns[wager] for wager in rule] for rule in wagers]
        self.odds = [odds for _spot, behind in turns.values() for odds in behind]
        self.up_front = [spot for spot in self.spots.values() if spot.sizing.up_front]
        self.points: Ints = self.main_track.by_state(lambda game: game.point)
        self.new_hand: Flags = self.main_track.by_state(lambda game: not game.state.hand_begun)
        # By key: the row to which a come bet travels, or -1.
        self.moves = {
            spot: np.array([self.spots[to].row if to else -1 for to in spot.table.moves_to])
            for spot in self.spots.values()
            if spot.table.moves_to
        }
        # The spots on which any batch has put chips.
        self.bet_on: set[Outcome] = set()

    @property
    def sizes_by_bankroll(self) -> bool:
        """Whether a larger bankroll would always mean other bets."""
        takes_all = any(odds.takes_all for odds in self.odds)
        return takes_all or "bankroll" in self.playbook.reads

    @cached_property
    def events(self) -> dict[Event, Flags]:
        """By key of the main track."""
        rules = self.setup.rules
        events = [event_of(rules, point, t.total) for point in self.points for t in ALL_THROWS]
        return {event: np.array([each is event for each in events]) for event in Event}

    def _turn(self, wager: Wager) -> tuple[Spot, list[Odds]]:
        offers = CrapsGame(self.setup.rules).offers
        behind = list(filter(offers, wager.odds)) if self.setup.limits.odds != 0 else []
        for each in (*filter(offers, flats_of(wager.outcome)), *behind):
            self.spots[each.spot] = Spot(len(self.spots), each, wager, self.strategy, self.setup)
        odds, flats = (
            [self.spots[o.spot] for o in behind],
            [self.spots[o.flat or ""] for o in behind],
        )
        return self.spots[wager.outcome.spot], list(odds_for(odds, flats, self.setup))
