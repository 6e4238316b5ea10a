"""Several players do anything at all, at a table that is never stored and at one that always is."""

import json
import random
from dataclasses import replace

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from crapsgame.engine import PRESETS, Bet, CrapsGame, CrapsTable, Limits, Outcome, Rules, Throw
from crapsgame.engine.limits import NO_LIMITS
from crapsgame.engine.outlook import outlook
from crapsgame.engine.settings import as_data
from crapsgame.engine.state import GameState
from crapsgame.engine.steps import Call, Place, TakeDown
from tests.support.dealer import KINDS, Dealer
from tests.support.hands import refusal, stakes

SEATS = {"ace": (1_000_000, True), "deuce": (60_000, False), "trey": (9_000, True)}
HOUSES = [
    *PRESETS.values(),
    replace(PRESETS["casino"], commission="up_front", late_bets="any", bar=2),
    replace(PRESETS["casino"], late_bets="put", off_on_come_out={"lay"}),
]
LIMITS = [
    Limits(),
    NO_LIMITS,
    Limits(odds=0),
    Limits(odds=1, maximum=1000, prop_maximum=500),
    Limits(odds=10, minimum=1500, prop_minimum=600),
    Limits(limit=4000),
]
FAVOURITES = ("pass", "dont_pass", "come", "dont_come", "buy_4", "lay_9", "fire", "small")
ODDS = [spot for spot, kind in KINDS.items() if kind == "odds"]

players = st.sampled_from(sorted(SEATS))
spots = st.sampled_from(FAVOURITES) | st.sampled_from([*KINDS, "place_7"])
amounts = st.sampled_from([500, 1013, 2999]) | st.integers(-1, 7000) | st.sampled_from([1.0, True])
faces = st.integers(1, 6)
calls = st.sampled_from([True, False, None])
picks = st.integers(0, 50)


def stored(table):
    """Everything that a database would hold."""
    state = table.game.state
    return json.dumps(
        {
            "rules": as_data(table.game.rules),
            "limits": as_data(table.limits),
            "state": [
                state.point,
                state.hand_begun,
                sorted(state.points_made),
                sorted(state.totals_seen),
            ],
            "bankrolls": {player: table.bankroll(player) for player in SEATS},
            "bets": sorted([b.player, b.outcome.spot, b.amount, b.call, b.odds_cap] for b in table),
        }
    )


def loaded(text):
    data = json.loads(text)
    rules, (point, begun, made, seen) = Rules(**data["rules"]), data["state"]
    game = CrapsGame(rules, GameState(point, begun, frozenset(made), frozenset(seen)))
    table, up_front = CrapsTable(game, Limits(**data["limits"])), rules.commission == "up_front"
    for player, bankroll in data["bankrolls"].items():
        bets = [
            Bet(
                cents,
                Outcome.named(spot),
                owner,
                call=call,
                odds_cap=cap,
                commission_up_front=up_front,
            )
            for owner, spot, cents, call, cap in data["bets"]
            if owner == player
        ]
        table.seat(player, bankroll, stay_up=SEATS[player][1], bets=bets)
    return table


class Casino(RuleBasedStateMachine):
    @initialize(rules=st.sampled_from(HOUSES), limits=st.sampled_from(LIMITS))
    def open(self, rules, limits):
        self.table = CrapsTable(CrapsGame(rules), limits)
        for player, (bankroll, stay_up) in SEATS.items():
            self.table.seat(player, bankroll, stay_up=stay_up)
        self.saved = stored(self.table)
        self.dealers = {player: Dealer(rules, limits, *seat) for player, seat in SEATS.items()}
        self.won = dict.fromkeys(SEATS, 0)

    def on_both(self, action):
        twin = loaded(self.saved)
        answer = action(self.table)
        assert action(twin) == answer
        self.saved = stored(twin)
        return answer

    def command(self, player, step):
        before = self.saved
        code = self.on_both(lambda table: refusal(table.apply, [step], player))
        method = {Place: Dealer.bet, TakeDown: Dealer.take_down, Call: Dealer.call}[type(step)]
        assert code == method(self.dealers[player], *step)
        if code:
            assert stored(self.table) == before

    def own_spot(self, player, pick):
        own = sorted(self.table.bets_of(player)) or ["field"]
        return own[pick % len(own)]

    @rule(player=players, wanted=st.lists(st.tuples(spots, amounts), min_size=1, max_size=4))
    def bet(self, player, wanted):
        for spot, cents in wanted:
            self.command(player, Place(spot, cents))

    @rule(seed=st.integers(0, 2**16))
    def play_a_busy_stretch(self, seed):
        """Left to single steps, a run rarely lasts until come odds meet a come-out."""
        whim = random.Random(seed)
        for player in whim.choices(sorted(SEATS), k=6):
            dealer = self.dealers[player]
            odds = [spot for spot in ODDS if spot.replace("_odds", "") in dealer.bets]
            for spot in (*whim.sample(FAVOURITES, 4), *odds):
                cents = dealer.odds_cap(spot) % 10**5 if spot in odds else whim.randint(500, 2000)
                self.command(player, Place(spot, cents))
            self.take_down(player, whim.randrange(50), whim.choice([None, 300]))
            self.throw(whim.randint(1, 6), whim.randint(1, 6))
            self.the_rulebook_agrees()

    @rule(player=players, pick=picks, cents=st.none() | amounts)
    def take_down(self, player, pick, cents):
        self.command(player, TakeDown(self.own_spot(player, pick), cents))

    @rule(player=players, pick=picks, working=calls)
    def call(self, player, pick, working):
        self.command(player, Call(self.own_spot(player, pick), working))

    @rule(player=players, pick=picks, spot=spots, working=calls, order=st.permutations(range(4)))
    def send_a_batch_whose_last_step_fails(self, player, pick, spot, working, order):
        own = self.own_spot(player, pick)
        steps = [Place(spot, 1500), Place(own, 600), Call(own, working), TakeDown(own)]
        batch = [*(steps[index] for index in order[:2]), Place("nowhere", 500)]
        before = stored(self.table)
        assert refusal(self.table.apply, batch, player)
        assert stored(self.table) == before

    @rule(limits=st.sampled_from(LIMITS))
    def change_limits(self, limits):
        self.on_both(lambda table: setattr(table, "limits", limits))
        for dealer in self.dealers.values():
            dealer.limits = limits

    @rule(d1=faces, d2=faces)
    def throw(self, d1, d2):
        foreseen = {player: outlook(self.table, player)[d1 + d2 - 2] for player in SEATS}
        results = self.on_both(
            lambda table: {
                (result.player, result.outcome.spot): (result.verdict, result.net, result.paid)
                for result in table.throw(Throw(d1, d2))
            }
        )
        for player, dealer in self.dealers.items():
            dealer.throw(d1, d2)
            net = sum(net for (owner, _), (_, net, _) in results.items() if owner == player)
            assert foreseen[player][0] <= net <= foreseen[player][1]
            self.won[player] += net

    @invariant()
    def money_is_conserved(self):
        for player, (bankroll, _) in SEATS.items():
            on_the_felt = sum(bet.price() for bet in self.table.bets_of(player).values())
            assert self.table.bankroll(player) >= 0
            assert self.table.bankroll(player) + on_the_felt == bankroll + self.won[player]

    @invariant()
    def odds_never_stand_without_their_flat_bet(self):
        for bet in self.table:
            if bet.outcome.flat:
                assert bet.outcome.flat in self.table.bets_of(bet.player)
                assert bet.outcome.number or self.table.game.point

    @invariant()
    def the_stored_table_is_the_same(self):
        assert self.saved == stored(self.table)

    @invariant()
    def the_rulebook_agrees(self):
        for player, dealer in self.dealers.items():
            assert stakes(self.table, player) == dealer.bets
            assert self.table.bankroll(player) == dealer.bankroll
            assert self.table.game.state == GameState(
                dealer.point, dealer.hand_begun, dealer.made, dealer.seen
            )
            for spot in ODDS:
                assert self.table.most_odds(Outcome.named(spot), player) == dealer.odds_cap(spot)


TestCasino = Casino.TestCase
TestCasino.settings = settings(
    max_examples=40,
    stateful_step_count=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
