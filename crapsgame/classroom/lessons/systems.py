"""Can a system win? One race on the same dice, then many sessions to show what was luck."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from math import ceil

from crapsgame.lab.sentences import share, signed
from crapsgame.lab.strategies import InvalidStrategy, Strategy, families
from crapsgame.services.classes import progress
from crapsgame.services.classes.lifetime import OWN_WORDS
from crapsgame.services.classes.state import ClassState, Data, LiveClass, Member
from crapsgame.services.store.errors import Refusal
from crapsgame.web import svg_charts as charts
from crapsgame.web.spreadsheet import amount

from .. import blocks, simulations
from ..blocks import Block, Slide
from ..lesson import CHANCE, Calculation, Columns, Lesson, Step, once_a_state, some_of
from ..orders import Order
from ..polls import Poll
from . import entrants
from .entrants import OWN, TERMS, sessions_of

LAP = 25
ROWS_SHOWN = 6
SPANS_SHOWN = 5
LINES_SHOWN = 40
_COLOURS = 8
_MOST_RACES = 50
_NO_PICK = "You haven't picked a system, so you are following the pass line."
_AGAIN = "Race again on new dice? This race stays in the results."


def _terms(state: ClassState) -> str:
    bankroll, unit = state.money(TERMS.bankroll_cents), state.money(TERMS.unit_cents)
    return (
        f"Everyone starts with {bankroll}, bets in units of {unit}, and gets {TERMS.rolls} throws."
    )


class Belief(Poll):
    slug = "belief"
    answered_at: tuple[str, int] | None = ("sessions", 0)
    also_answered_at = (("why", 0),)
    question = "Can a clever way of betting beat craps in the long run?"
    options = {"yes": "Yes", "no": "No", "unsure": "Not sure"}


@cache
def _choices(mine: str) -> list[Block]:
    return [
        blocks.section(family, blocks.buttons(*(_choice(e, mine) for e in each), stacked=True))
        for family, each in families().items()
    ]


class Pick(Step):
    slug = "pick"
    has_task = True
    student_orders = ("pick", "build")

    def is_done(self, state: ClassState, member: Member) -> bool:
        return bool(entrants.pick_of(state, member))

    def projector(self, state: ClassState) -> Slide:
        known = entrants.catalogue()
        tally: Counter[str] = Counter()
        for pick, students in entrants.popularity(state).items():
            tally[known[pick].title if pick in known else "Built their own"] += students
        rows = (blocks.meter(title, n, str(n)) for title, n in tally.most_common(ROWS_SHOWN))
        main = blocks.meters("The favourites", rows)
        ask = blocks.text("Pick a system on your phone, or build your own.", "lead")
        return Slide(
            [main if tally else ask], [self.done_so_far(state, "have picked")], _terms(state)
        )

    def phone(self, state: ClassState, member: Member) -> list[Block]:
        known, mine = entrants.catalogue(), entrants.pick_of(state, member)
        title = known[mine].title if mine in known else "your own system"
        if self._is_settled(state, member):
            return [blocks.text(f"You picked {title}, and it has raced.", "win")]
        return [
            blocks.text(f"You picked {title}." if mine else _terms(state), "win" if mine else ""),
            blocks.builder("build", state.work_of(member).get(OWN_WORDS)),
            *_choices(mine if mine in known else ""),
        ]

    def alone(self, state: ClassState, member: Member) -> list[Block]:
        return self.phone(state, member)

    def why_not_act(self, state: ClassState, member: Member, order: Order) -> Refusal | None:
        wanted = order.value if order.type == "pick" else entrants.own_pick(str(order.value))
        if wanted != entrants.pick_of(state, member) and self._is_settled(state, member):
            return Refusal("too_late", "The race has begun, so your system stays as it is.")
        return None

    def _is_settled(self, state: ClassState, member: Member) -> bool:
        """A first pick is still taken, and joins the race on the same dice."""
        return self.is_done(state, member) and (
            progress.has_seen(state, member, RaceByLaps.slug, 1)
            or progress.has_seen(state, member, Sessions.slug)
            or progress.has_seen(state, member, Why.slug)
        )

    def act(self, live: LiveClass, member: Member, order: Order) -> None:
        if order.type == "pick":
            pick = order.choice(entrants.catalogue())
            live.edit(member)["pick"] = pick
        else:
            source = str(order.value)
            try:
                entrants.read_own(source)
            except InvalidStrategy as error:
                raise Refusal("bad_strategy", str(error)) from None
            live.edit(member).update({"pick": entrants.own_pick(source), OWN_WORDS: source})

    def simulate(self, live: LiveClass, members: Sequence[Member]) -> None:
        for member in some_of(members):
            live.edit(member)["pick"] = CHANCE.choice(list(entrants.catalogue()))


def _choice(strategy: Strategy, mine: str) -> Block:
    name, detail = strategy.name, strategy.description
    return blocks.button(strategy.title, "pick", name, detail=detail, pressed=name == mine)


class Simulated(Step):
    """A step that shows nothing but progress until the simulations that it needs are done."""

    needs: Sequence[str] = ("race", "sessions")
    teacher_orders: Collection[str] = ("retry",)
    student_orders = ("retry",)

    def enter(self, live: LiveClass) -> None:
        entrants.draw_dice(live)

    def job(self, state: ClassState) -> Calculation | None:
        jobs = {"race": entrants.race_job, "sessions": entrants.sessions_job}
        return jobs[name](state) if (name := self._missing(state)) else None

    def projector(self, state: ClassState) -> Slide:
        return Slide(self._waiting(state)) if self._missing(state) else self.slide(state)

    def phone(self, state: ClassState, member: Member) -> list[Block]:
        if self._missing(state):
            return [blocks.text("The computer is playing. Watch the projector.")]
        mine, titles = entrants.pick_of(state, member), entrants.titles(state)
        pick = mine if mine in titles else entrants.BASELINE
        title = "Your own system" if pick.startswith(OWN) else titles[pick]
        return [
            *self.own(state, pick, title),
            blocks.text("" if pick == mine else _NO_PICK, "muted"),
        ]

    def alone(self, state: ClassState, member: Member) -> list[Block]:
        if self._missing(state):
            return [*self._waiting(state), blocks.buttons(*Simulated.shortcuts(self, state))]
        return super().alone(state, member)

    def shortcuts(self, state: ClassState) -> list[Block]:
        return [blocks.button("Try again", "retry", only_if_open=True)]

    def why_not_direct(self, state: ClassState, order: Order) -> Refusal | None:
        name = self._missing(state)
        failed = name and simulations.has_failed(state, entrants.key_of(state, name))
        return None if failed else Refusal("not_here", "No simulation has failed.")

    def why_not_act(self, state: ClassState, member: Member, order: Order) -> Refusal | None:
        return self.why_not_direct(state, order) if state.alone else order.out_of_place()

    def act(self, live: LiveClass, member: Member, order: Order) -> None:
        simulations.try_again(live)

    def direct(self, live: LiveClass, order: Order) -> None:
        simulations.try_again(live)

    def slide(self, state: ClassState) -> Slide:
        raise NotImplementedError

    def own(self, state: ClassState, pick: str, title: str) -> list[Block]:
        sessions = entrants.result(state, "sessions")[pick]
        raced = _standings(state)[pick]
        today = blocks.stat(title, signed(raced, state.money), "in our race", blocks.tone_of(raced))
        return [today, *map(blocks.text, sessions["sentences"])]

    def _missing(self, state: ClassState) -> str:
        return next((name for name in self.needs if entrants.unplayed(state, name)), "")

    def _waiting(self, state: ClassState) -> list[Block]:
        return [entrants.waiting(state, self._missing(state))]


@once_a_state
def _standings(state: ClassState, roll: int = -1) -> dict[str, int]:
    """Each pick's result after this many throws, or at the end. The best comes first."""
    paths = entrants.result(state, "race")
    gains = {pick: paths[pick][roll] for pick in entrants.titles(state) if pick in paths}
    return dict(sorted(gains.items(), key=lambda entry: -entry[1]))


def _featured(state: ClassState, most: int, roll: int = -1) -> list[str]:
    """The leader, the last, the teacher's and the most picked, in their order in the race."""
    standings = list(_standings(state, roll))
    first = [standings[0], standings[-1], entrants.TEMPTER]
    wanted = list(dict.fromkeys([*first, *entrants.titles(state)]))[:most]
    return [pick for pick in standings if pick in wanted]


def _colours(state: ClassState, named: Sequence[str]) -> dict[str, str]:
    """Each asks for the colour of its place in the line-up, and so keeps it from lap to lap."""
    taken: dict[int, str] = {}
    for index, pick in enumerate(entrants.titles(state)):
        if pick in named:
            wishes = (each % _COLOURS for each in range(index, index + _COLOURS))
            taken[next(each for each in wishes if each not in taken)] = pick
    return {pick: f"series-{colour + 1}" for colour, pick in taken.items()}


def _money_axis(state: ClassState, cents: Sequence[float]) -> Block:
    low, high = min(-5000, *cents) / 100, max(5000, *cents) / 100
    return charts.axis(low, high, lambda whole: signed(100 * whole, state.money))


class RaceByLaps(Simulated):
    slug = "race"
    needs = ("race",)
    teacher_orders = ("retry", "again")
    cues = ("Start the race", *(f"Race to throw {n}" for n in range(2 * LAP, TERMS.rolls + 1, LAP)))

    def slide(self, state: ClassState) -> Slide:
        roll, titles, paths = (
            self._roll(state),
            entrants.titles(state),
            entrants.result(state, "race"),
        )
        standings, named = _standings(state, roll), _featured(state, ROWS_SHOWN, roll)
        tones, places = _colours(state, named), {pick: n for n, pick in enumerate(standings, 1)}
        drawn = sorted(_featured(state, LINES_SHOWN, roll), key=lambda pick: pick in named)
        so_far = {pick: paths[pick][: roll + 1 or None] for pick in drawn}
        chart = charts.lines(
            f"The results of {len(titles)} systems on the same dice",
            [charts.series([c / 100 for c in so_far[p]], tones.get(p, "muted")) for p in drawn],
            charts.axis(0, TERMS.rolls, str, step=LAP),
            _money_axis(state, [cents for path in so_far.values() for cents in path]),
            "Throws",
            LAP,
        )
        lines = (
            blocks.line(f"{places[p]}. {titles[p]}", signed(standings[p], state.money), tones[p])
            for p in named
        )
        caption = "The same dice for everyone, so only the systems differ."
        if roll < 0:
            caption = f"{titles[named[0]]} came first. Is it the best system?"
        card = blocks.card(self._when(state), lines) | {"key": f"lap-{roll}", "late": roll != 0}
        return Slide([chart], [card], caption)

    def own(self, state: ClassState, pick: str, title: str) -> list[Block]:
        roll = self._roll(state)
        cents = _standings(state, roll)[pick]
        ask = "Was that skill or luck?" if roll < 0 else "Would you stop now?" if roll else ""
        result = blocks.stat(
            title, signed(cents, state.money), self._when(state), blocks.tone_of(cents)
        )
        return [result, blocks.text(f"Everyone has the same dice. {ask}", "muted")]

    def shortcuts(self, state: ClassState) -> list[Block]:
        again = blocks.button("Race again on new dice", "again", confirm=_AGAIN, only_if_open=True)
        return [*super().shortcuts(state), again]

    def why_not_direct(self, state: ClassState, order: Order) -> Refusal | None:
        if order.type != "again":
            return super().why_not_direct(state, order)
        if self._roll(state) >= 0 or self._missing(state):
            return Refusal("not_here", "Finish this race first.")
        if len(state.facts.get("earlier_races", ())) + 1 >= _MOST_RACES:
            return Refusal("too_many", f"A run of this lesson keeps at most {_MOST_RACES} races.")
        return None

    def direct(self, live: LiveClass, order: Order) -> None:
        if order.type == "again":
            entrants.race_again(live)
            progress.show(live, self.slug, 0)
        else:
            super().direct(live, order)

    def _roll(self, state: ClassState) -> int:
        """-1 at the end, by when the last line bets have been played out."""
        return -1 if self.stage(state) == len(self.cues) else self.stage(state) * LAP

    def _when(self, state: ClassState) -> str:
        roll = self._roll(state)
        return "At the finish" if roll < 0 else f"After {roll} throws" if roll else "At the start"


class Sessions(Simulated):
    slug = "sessions"

    def slide(self, state: ClassState) -> Slide:
        sessions, money = entrants.result(state, "sessions"), state.money
        titles, raced, picks = (
            entrants.titles(state),
            _standings(state),
            _featured(state, SPANS_SHOWN),
        )
        rows = [
            charts.span(
                titles[pick],
                _average(state, sessions[pick]),
                (sessions[pick]["low"] / 100, sessions[pick]["high"] / 100),
                sessions[pick]["mean"] / 100,
                "info",
                raced[pick] / 100,
            )
            for pick in picks
        ]
        ends = [100 * each[end] for each in rows for end in ("low", "high", "ring")]
        title = "Bar: 9 sessions in 10. Dot: average ± 95% margin. Ring: our race"
        marks = [charts.mark(0, "even")]
        chart = charts.spans("Each system's results", rows, _money_axis(state, ends), title, marks)
        winner = sessions[picks[0]]
        caption = f"Our winner ends ahead in {_ahead(winner)} of sessions, and averages "
        return Slide([chart], caption=f"{caption}{signed(round(winner['mean'], -2), money)}.")


def _ahead(sessions: Data) -> str:
    return share(sessions["ahead"], sessions_of(sessions))


def _average(state: ClassState, sessions: Data) -> str:
    mean, margin = round(sessions["mean"], -2), ceil(sessions["margin"] / 100)
    return f"average {signed(mean, state.money)} ± {margin}"


class Why(Simulated):
    slug = "why"

    def own(self, state: ClassState, pick: str, title: str) -> list[Block]:
        """Alone, the table takes the place of what the last step said."""
        return [] if state.alone else super().own(state, pick, title)

    def slide(self, state: ClassState) -> Slide:
        sessions, money = entrants.result(state, "sessions"), state.money
        picks = sorted(_featured(state, ROWS_SHOWN), key=lambda pick: -sessions[pick]["expected"])
        rows = (
            [
                entrants.titles(state)[pick],
                _ahead(sessions[pick]),
                money(round(sessions[pick]["staked"] / 100) * 100),
                f"{sessions[pick]['edge']:.2%}",
                signed(sessions[pick]["expected"], money),
            ]
            for pick in picks
        )
        table = blocks.table(["System", "Ends ahead", "Amount bet", "Edge", "Expected"], rows)
        gaining = sum(each["expected"] > 0 for each in sessions.values())
        caption = f"Systems that expect to gain: {gaining} of {len(sessions)}."
        return Slide([table], caption=f"{caption} Expected loss = amount bet × edge.")


class BeliefAgain(Belief):
    slug = "again"
    answered_at = None

    def right_answer(self, state: ClassState) -> str:
        return "no"

    def projector(self, state: ClassState) -> Slide:
        now = self.votes(state, "Now") if self.stage(state) else self.standing(state)
        votes = blocks.row(BELIEF.votes(state, "At the start"), now)
        return Slide([blocks.text(self.question, "lead"), votes])


def _columns(state: ClassState) -> Columns:
    sessions, known = entrants.result(state, "sessions"), entrants.catalogue()
    earlier, has_raced = entrants.earlier_races(state), progress.has_shown(state, RaceByLaps.slug)

    def cells(member: Member) -> list[object]:
        pick = entrants.pick_of(state, member)
        title = known[pick].title if pick in known else "Own" if pick else ""
        if has_raced and not pick:  # as their phone says
            pick, title = entrants.BASELINE, f"{known[entrants.BASELINE].title} (no pick)"
        raced, many = _standings(state).get(pick), sessions.get(pick)
        figures: list[object] = [None] * 4
        if many:
            figures = [amount(round(many[key])) for key in ("mean", "expected")]
            figures += [100 * many[key] / sessions_of(many) for key in ("ahead", "ruined")]
        return [
            *(BELIEF.words_of(state, member), AGAIN.words_of(state, member)),
            title,
            None if raced is None else amount(raced),
            *figures,
            *(amount(race[pick][-1]) if pick in race else None for race in earlier),
        ]

    head = ["Can a system win? (before)", "Can a system win? (after)", "System", "Race result"]
    head += ["Average", "Expected", "Ends ahead (%)", "Goes broke (%)"]
    return Columns([*head, *(f"Earlier race {n}" for n in range(1, len(earlier) + 1))], cells)


BELIEF, AGAIN = Belief(), BeliefAgain()
_STEPS: list[Step] = [BELIEF, Pick(), RaceByLaps(), Sessions(), Why(), AGAIN]
LESSON = Lesson("systems", _STEPS, _columns)
