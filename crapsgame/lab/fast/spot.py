"""One spot of a strategy, with the engine's tables as the strategy's calls change them."""

from functools import cache, partial

import numpy as np

from crapsgame.engine import Outcome
from crapsgame.engine.kinds import STAYING_UP, WITH_COMMISSION

from ..exact import depends_on_stake, expected_cents
from ..setup import Setup
from ..strategies import Strategy
from ..strategies.choices import call_for
from ..strategies.playbook import Wager
from ..strategies.progression import in_cents
from ..strategies.sizing import sizing
from .dice import THROWS, Floats, Ints
from .maths import ARRAYS
from .tables import spot_table


class Spot:
    """A spot on which the strategy's chips can stand. `row` is its place among the stakes."""

    def __init__(
        self, row: int, outcome: Outcome, wager: Wager, strategy: Strategy, setup: Setup
    ) -> None:
        self.row, self.outcome, self.wager, rule = row, outcome, wager, wager.rule
        self.table = table = spot_table(setup.rules, outcome)
        self.track = track = table.track
        self.sizing = sizing(setup.rules, setup.limits, outcome)
        self._unit_cents = setup.unit_cents
        self.has_edge = bool(table.expected.any())
        self.has_commission = outcome.kind in WITH_COMMISSION
        self.edge_depends_on_stake = depends_on_stake(setup.rules, outcome)
        self._expected_of_stake = None
        if self.edge_depends_on_stake:
            self._expected_of_stake = cache(partial(expected_cents, setup.rules, outcome))
        # The expected gain per cent of stake, if it is the same whenever chips go on or come off.
        edges = table.expected[table.allowed | table.comes_down]
        is_steady = len(edges) and (edges == edges[0]).all() and not self.edge_depends_on_stake
        self.steady_edge = float(edges[0]) if is_steady else None

        # By state.
        self.steps = track.by_puck(
            lambda game: sizing(setup.rules, setup.limits, outcome, game.point).step
        )
        self.holds = track.by_puck(lambda game: wager.may_hold(game.state))
        self.always_holds = bool(self.holds.all())
        # Whether that is the whole answer.
        self.holds_by_state = not wager.condition or wager.condition.reads <= {"game"}
        self.takes_chips = table.allowed
        if outcome is wager.outcome:
            self.takes_chips = table.allowed & ~track.by_puck(lambda g: wager.is_too_late(g.state))
        self.always_takes_chips = bool(self.takes_chips.all())

        # By key.
        on_come_out = rule.odds_on_come_out if outcome.flat else rule.on_come_out
        is_called = track.by_puck(lambda game: call_for(on_come_out, game.point) is not None)
        called_on = track.by_puck(lambda game: bool(call_for(on_come_out, game.point)))
        self.in_play = table.decided & np.where(is_called, called_on, table.working).repeat(THROWS)
        self.numerator = table.numerator * self.in_play
        self.pays_commission = (self.numerator > 0) | (table.lost & self.sizing.up_front)
        self.may_stay = strategy.winners_stay_up and outcome.kind in STAYING_UP

    def stakes_for(self, sizes: Ints) -> Ints:
        """What a progression's sizes come to here."""
        stakes: Ints = self.sizing.stake_for(in_cents(sizes, self._unit_cents), ARRAYS)
        return stakes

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
