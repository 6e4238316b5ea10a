"""A step at which the whole class bets at the lesson's table, and the teacher's tools there."""

from collections.abc import Collection, Sequence

from django.db.models import Sum

from crapsgame.engine import Outcome
from crapsgame.lab.sentences import signed
from crapsgame.models import OpenBet, Seat, Table
from crapsgame.services.classes import class_table
from crapsgame.services.classes.state import ClassState, LiveClass, Member
from crapsgame.services.store.broadcast import encode
from crapsgame.services.store.errors import Refusal
from crapsgame.services.table.layout import layout

from .. import blocks
from ..blocks import Block
from ..lesson import CHANCE, SIMULATED_PLAY, Step, once_a_state
from ..orders import Order
from ..table_form import TeacherForm

PACES = {"0": "Only when I throw", **{str(n): f"Every {n} seconds" for n in (3, 6, 10, 20, 30)}}
_ME, _ANYONE = "me", "anyone"
_HABITS = (
    ("pass",),
    ("pass", "pass_odds"),
    ("field",),
    ("pass", "place_6", "place_8"),
    ("dont_pass",),
    ("pass", "come", "hard_8"),
    ("place_5", "place_9", "any_7"),
)
# Well within a seat's lease, so that simulated students stay present between slow throws.
_SIMULATED_TAP_SECONDS = 10


def table_of(state: ClassState) -> Table:
    if state.table is None:
        raise RuntimeError("The step was not entered.")
    return state.table


def chips_by_spot(state: ClassState) -> list[tuple[Outcome, int]]:
    """The largest first."""
    bets = OpenBet.objects.filter(table=state.table).values_list("spot")
    sums = bets.annotate(cents=Sum("stake_cents")).order_by("-cents", "spot")
    return [(Outcome.named(spot), int(cents)) for spot, cents in sums]


def shooter_of(table: Table) -> Seat | None:
    return Seat.objects.filter(table=table, number=table.shooter or 0).first()


def result_stats(state: ClassState) -> list[Block]:
    table, money = table_of(state), state.money
    expected = f"expected {signed(table.expected_cents, money)}\non {money(table.staked_cents)} bet"
    net = signed(table.net_cents, money)
    return [blocks.stat("The class so far", net, expected, blocks.tone_of(table.net_cents))]


class AtTable(Step):
    """Any step of a lesson that has a table."""

    at_own_pace = False
    table_name = "Class table"
    preset = "beginner"

    def enter(self, live: LiveClass) -> None:
        if live.table is None:
            class_table.open_table(live, self.table_name, self.preset)

    def settings_form(self, state: ClassState) -> Block:
        return _settings_form(state)

    def why_not_direct(self, state: ClassState, order: Order) -> Refusal | None:
        return class_table.why_not_use(table_of(state))

    def direct(self, live: LiveClass, order: Order) -> None:
        most = class_table.most_held(table_of(live))
        class_table.configure(
            live, lambda now: TeacherForm(now, live.money, order.fields).read(most)
        )


class Betting(AtTable):
    betting = True
    teacher_orders: Collection[str] = ("throw", "pace", "shooter", "reset", "settings")
    habits: Sequence[Sequence[str]] = _HABITS

    def phone(self, state: ClassState, member: Member) -> list[Block]:
        return [_felt(state)]

    def shortcuts(self, state: ClassState) -> list[Block]:
        return [blocks.button("Throw the dice", "throw", table_of(state).roll, primary=True)]

    def public_tools(self, state: ClassState) -> list[Block]:
        return _tools(state)

    def why_not_direct(self, state: ClassState, order: Order) -> Refusal | None:
        if order.type == "throw":
            return class_table.why_not_throw(table_of(state), order.value)
        return super().why_not_direct(state, order)

    def direct(self, live: LiveClass, order: Order) -> None:
        match order.type:
            case "throw":
                if late := self.simulated_to_act(live):
                    self.simulate(live, late)
                class_table.throw(live, order.number(1, 2**53))
            case "pace":
                class_table.set_pace(live, int(order.choice(PACES, "pace")))
            case "shooter":
                class_table.give_dice(live, _shooter(live, order.fields.get("shooter", "")))
            case "reset":
                class_table.reset_bankrolls(live)
            case _:
                super().direct(live, order)

    def simulated_to_act(self, state: ClassState) -> list[Member]:
        simulated, table = [each for each in state.attending if each.simulated], table_of(state)
        if not simulated or class_table.why_not_use(table):
            return []
        lately = state.now - _SIMULATED_TAP_SECONDS
        seats = Seat.objects.filter(table=table).exclude(ready_roll=table.roll, acted_at__gt=lately)
        unready = set(seats.values_list("player_id", flat=True))
        return [each for each in simulated if each.player_id in unready]

    def simulate(self, live: LiveClass, members: Sequence[Member]) -> None:
        habits = {each.player_id: self.habits[each.id % len(self.habits)] for each in members}
        class_table.bet_for(live, habits)
        live.facts[SIMULATED_PLAY] = True


@once_a_state
def _felt(state: ClassState) -> Block:
    """With the layout, which every phone would otherwise ask for at the same moment."""
    table = table_of(state)
    return blocks.felt(table.code) | {"layout": encode(layout(table))}


@once_a_state
def _tools(state: ClassState) -> list[Block]:
    table = table_of(state)
    people = _able_to_shoot(state)
    shooters = ({_ANYONE: "A student at random"} if people else {}) | {_ME: "Me"}
    shooters |= {str(each.id): each.name for each in sorted(people, key=lambda each: each.name)}
    holder = shooter_of(table)
    ready = Seat.objects.filter(table=table, ready_roll=table.roll).count()
    betting = OpenBet.objects.filter(table=table).values("player").distinct().count()
    reset = "Return every bet, and give everyone the starting bankroll? The results stay."
    return [
        blocks.text(
            f"{betting} of {len(state.attending)} have a bet down, and {ready} tapped Ready. "
            + (f"{holder.name} has the dice." if holder else "You have the dice.")
            + (" The table is resting: throw, or set the pace again." if table.resting else "")
        ),
        blocks.form("pace", "Set the pace", _select("pace", "Throws", table.auto_seconds, PACES)),
        blocks.form(
            "shooter",
            "Hand over the dice",
            _select("shooter", "Shooter", _ANYONE, shooters),
            note="They come back to you at the seven-out.",
        ),
        blocks.folded(
            "Bets, limits and bankrolls",
            _settings_form(state),
            blocks.buttons(blocks.button("Reset the bankrolls", "reset", confirm=reset)),
        ),
    ]


def _settings_form(state: ClassState) -> Block:
    return TeacherForm(table_of(state).wanted_settings, state.money).block()


def _select(name: str, label: str, value: object, options: dict[str, str]) -> Block:
    return blocks.field(name, label, str(value), "select", options=list(options.items()))


def _able_to_shoot(state: ClassState) -> list[Member]:
    seats = Seat.objects.filter(table=state.table, away=False, sitting_out="")
    at_table = set(seats.values_list("player_id", flat=True))
    people = (each for each in state.attending if not each.simulated and state.is_present(each))
    return [each for each in people if each.player_id in at_table]


def _shooter(live: LiveClass, chosen: str) -> Member | None:
    if chosen == _ME:
        return None
    able = [each for each in _able_to_shoot(live) if chosen in (_ANYONE, str(each.id))]
    if not able:
        raise Refusal("no_such_student", "No such student is at the table just now.")
    return CHANCE.choice(able)
