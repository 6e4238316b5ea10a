"""A strategy, compiled for one setup into arrays that say what to do in each state."""

from fractions import Fraction
from functools import cache, cached_property, partial

import numpy as np

from crapsgame.engine import CrapsGame, Outcome
from crapsgame.engine.dice import ALL_THROWS
from crapsgame.engine.kinds import STAYING_UP, WITH_COMMISSION
from crapsgame.engine.limits import most_odds
from crapsgame.engine.money import MAX_CENTS
from crapsgame.engine.state import Event, event_of

from ..exact import EVEN_STAKE, depends_on_stake, expected_cents
from ..setup import Setup
from ..strategies import Strategy
from ..strategies.choices import call_for, cheapest_bet, odds_ratio, stops_in_cents
from ..strategies.expressions import View
from ..strategies.playbook import Wager, playbook
from ..strategies.sizing import sizing
from ..strategies.spot_groups import flats_of
from .dice import THROWS, Flags, Floats, Ints
from .maths import ARRAYS
from .tables import spot_table, track_for


class Spot:
    """A spot on which the strategy's chips can stand. `row` is its place among the stakes."""

    def __init__(
        self, row: int, outcome: Outcome, wager: Wager, strategy: Strategy, setup: Setup
    ) -> None:
        self.row, self.outcome, self.wager, rule = row, outcome, wager, wager.rule
        self.table = table = spot_table(setup.rules, outcome)
        self.track = track = table.track
        self.sizing = sizing(setup.rules, setup.limits, outcome)
        self.has_edge = bool(table.expected.any())
        self.has_commission = outcome.kind in WITH_COMMISSION
        self._expected_of_stake = None
        if depends_on_stake(setup.rules, outcome):
            self._expected_of_stake = cache(partial(expected_cents, setup.rules, outcome))

        # By state.
        self.steps = track.by_state(
            lambda game: sizing(setup.rules, setup.limits, outcome, game.point).step
        )
        self.holds = track.by_state(lambda game: wager.may_hold(game.state))
        self.always_holds = bool(self.holds.all())
        # Whether that is the whole answer.
        self.holds_by_state = not wager.condition or wager.condition.reads <= {"game"}
        self.takes_chips = table.allowed
        if outcome is wager.outcome:
            self.takes_chips = table.allowed & ~track.by_state(lambda g: wager.is_too_late(g.state))
        self.always_takes_chips = bool(self.takes_chips.all())

        # By key.
        on_come_out = rule.odds_on_come_out if outcome.flat else rule.on_come_out
        calls = [call_for(on_come_out, game.point) for game in track.games]
        working = [
            own if own is not None else house
            for own, house in zip(calls, table.working, strict=True)
        ]
        self.in_play = table.decided & np.repeat(working, THROWS)
        self.numerator = table.numerator * self.in_play
        self.pays_whole = bool((table.denominator == 1).all())
        self.pays_commission = (self.numerator > 0) | (table.lost & self.sizing.up_front)
        self.may_stay = strategy.winners_stay_up and outcome.kind in STAYING_UP

    def price(self, stakes: Ints) -> Ints:
        price: Ints = self.sizing.price(stakes, ARRAYS)
        return price

    def cost(self, before: Ints, after: Ints) -> Ints:
        return self.price(after) - self.price(before) if self.sizing.up_front else after - before

    def expected(self, before: Ints, after: Ints, states: Ints) -> Floats:
        """What changing these stakes adds to the expected result."""
        if self._expected_of_stake is None:
            return (after - before) * self.table.expected[states]
        stakes, places = np.unique(np.stack([before, after]), return_inverse=True)
        worth = np.array([self._expected_of_stake(stake) for stake in stakes.tolist()])
        added: Floats = np.diff(worth[places.reshape(2, -1)], axis=0)[0]
        return added


class Odds:
    """How much goes behind a flat bet."""

    def __init__(self, spot: Spot, flat: Spot, setup: Setup) -> None:
        self.spot, self.flat, outcome = spot, flat, spot.outcome
        self._size, self._cap = spot.wager.odds[outcome], setup.limits.odds
        numbers = [outcome.number or game.point for game in spot.track.games]
        most = [most_odds(self._cap, EVEN_STAKE, n, laid=outcome.dont) if n else 0 for n in numbers]
        self._most = np.array([Fraction(each, EVEN_STAKE).as_integer_ratio() for each in most]).T
        self._ratio = np.array([odds_ratio(outcome, n) if n else (0, 1) for n in numbers]).T
        # Whether a flat bet that has all of its odds needs no second look.
        lasting = set() if outcome.number else {"game"}
        self.is_fixed = self._size is None or self._size.reads <= lasting
        self.takes_all = self._size is None and self._cap is None

    def wanted(self, view: View, who: Ints, flats: Ints, states: Ints) -> Ints:
        most: Ints = np.full_like(flats, MAX_CENTS)
        if self._cap is not None:
            np.minimum(most, flats * self._most[0][states] // self._most[1][states], out=most)
        if self._size is None:
            return most
        size = self._size.value(view)
        ratio = self._ratio[0][states], self._ratio[1][states]
        asked = self.spot.wager.odds_cents(view, size[who] if np.ndim(size) else size, flats, ratio)
        return np.minimum(most, asked, out=most)


class Plan:
    def __init__(self, strategy: Strategy, setup: Setup) -> None:
        self.strategy, self.setup, self.playbook = strategy, setup, playbook(strategy)
        self.cheapest = cheapest_bet(strategy, setup.rules, setup.limits)
        own_loss, own_win = stops_in_cents(strategy, setup.unit_cents)
        self.stop_loss = min(filter(None, (own_loss, setup.stop_loss_cents)), default=None)
        self.stop_win = min(filter(None, (own_win, setup.stop_win_cents)), default=None)

        self.spots: dict[str, Spot] = {}
        # For each rule, in the order of play: each spot that it bets, and the odds that follow.
        offers = CrapsGame(setup.rules).offers
        self.turns = [
            [self._turn(wager) for wager in wagers if offers(wager.outcome)]
            for wagers in self.playbook.wagers
        ]
        self.odds_behind = {
            odds.flat: odds for turns in self.turns for _spot, behind in turns for odds in behind
        }
        self.main_track = track_for(setup.rules)
        self.tracks = list(
            dict.fromkeys([self.main_track, *(s.track for s in self.spots.values())])
        )
        self.points: Ints = self.main_track.by_state(lambda game: game.point)
        self.new_hand: Flags = self.main_track.by_state(lambda game: not game.state.hand_begun)
        # By key: the row to which a come bet travels, or -1.
        self.moves = {
            spot: np.array([self.spots[to].row if to else -1 for to in spot.table.moves_to])
            for spot in self.spots.values()
            if any(spot.table.moves_to)
        }
        # The spots on which any batch has put chips.
        self.bet_on: set[Outcome] = set()

    @property
    def sizes_by_bankroll(self) -> bool:
        """Whether a larger bankroll would always mean other bets."""
        takes_all = any(odds.takes_all for odds in self.odds_behind.values())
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
        odds = [Odds(self.spots[o.spot], self.spots[o.flat or ""], self.setup) for o in behind]
        return self.spots[wager.outcome.spot], odds
