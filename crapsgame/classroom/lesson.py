"""What a lesson is: steps that draw three screens from a class's state, and take its orders.

A step takes only the orders that it lists, and only if its `why_not_` method has nothing against
them. The methods that are given a LiveClass may change it, once they have read what was typed.
"""

import secrets
import tomllib
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from crapsgame.services.classes import progress
from crapsgame.services.classes.state import ClassState, Data, LiveClass, Member
from crapsgame.services.store.errors import Refusal

from . import blocks
from .blocks import Block, Slide
from .orders import Order

NOTES = Path(__file__).parent / "lessons" / "notes"
# Every die that a lesson throws away from a table comes from the operating system's randomness.
CHANCE = secrets.SystemRandom()

# A fact: simulated students have added to totals that would outlast their removal.
SIMULATED_PLAY = "simulated_play"

P = ParamSpec("P")
T = TypeVar("T")


def once_a_state(
    work_out: Callable[Concatenate[ClassState, P], T],
) -> Callable[Concatenate[ClassState, P], T]:
    """For what every phone needs from the whole class. Only screens may ask: they change nothing.

    The state holds the answer, since a shared cache would keep whole classes in memory.
    """

    @wraps(work_out)
    def once(state: ClassState, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = work_out, args, *kwargs.items()
        if key not in state.worked_out:
            state.worked_out[key] = work_out(state, *args, **kwargs)
        answer: T = state.worked_out[key]
        return answer

    return once


class Calculation(NamedTuple):
    """Work for another process. `keep` turns its result into what is stored under `key`."""

    lesson: str
    key: str
    function: Callable[..., object]
    arguments: tuple[object, ...]
    keep: Callable[[Any], Data]


class Step:
    slug: str
    # What each press of Next does before the class moves on. The presses so far are the stage.
    cues: Sequence[str] = ()
    # Whether students have something to finish here, and whether the lesson's table takes bets.
    has_task = False
    betting = False
    # Homework leaves out a step that needs the whole class at once.
    at_own_pace = True
    # The types of order that `act` and `direct` carry out.
    student_orders: Collection[str] = ()
    teacher_orders: Collection[str] = ()

    def stage(self, state: ClassState) -> int:
        return progress.stage_of(state, self.slug)

    def projector(self, state: ClassState) -> Slide:
        raise NotImplementedError

    def phone(self, state: ClassState, member: Member) -> list[Block]:
        raise NotImplementedError

    def alone(self, state: ClassState, member: Member) -> list[Block]:
        """For a student at their own pace, with no projector. A task comes before its results."""
        own = self.phone(state, member)
        if self.has_task and not (self.stage(state) if self.cues else self.is_done(state, member)):
            return own
        slide = self.slide_on_phone(state)
        first, second = (own, slide) if self.has_task else (slide, own)
        said = {each["text"] for each in first if each["kind"] == "text"}
        return [*first, *(e for e in second if e not in first and e.get("text") not in said)]

    def slide_on_phone(self, state: ClassState) -> list[Block]:
        """It is made once for all who are at the same stage."""
        return _slide_on_phone(state, self, self.stage(state))

    def tools(self, state: ClassState) -> list[Block]:
        """For the teacher's screen alone."""
        return self.public_tools(state)

    def public_tools(self, state: ClassState) -> list[Block]:
        """Those that give nothing away, which the projector offers too."""
        return []

    def shortcuts(self, state: ClassState) -> list[Block]:
        """Buttons for the teacher that the projector shows too."""
        return []

    def is_done(self, state: ClassState, member: Member) -> bool:
        return False

    def completion(self, state: ClassState, member: Member) -> bool | None:
        """Whether they did what the step asks, if anything. It may never have been entered."""
        return self.is_done(state, member) if self.has_task else None

    def is_right(self, state: ClassState, member: Member) -> bool | None:
        """None unless the step has a right answer."""
        return None

    def enter(self, live: LiveClass) -> None:
        """Called each time that the class, or a student alone, arrives here from whichever step."""

    def why_not_act(self, state: ClassState, member: Member, order: Order) -> Refusal | None:
        return None

    def why_not_direct(self, state: ClassState, order: Order) -> Refusal | None:
        return None

    def why_not_show(self, state: ClassState) -> Refusal | None:
        """What keeps the step from going on to its cues."""
        return None

    def act(self, live: LiveClass, member: Member, order: Order) -> None:
        raise NotImplementedError

    def direct(self, live: LiveClass, order: Order) -> None:
        raise NotImplementedError

    def simulated_to_act(self, state: ClassState) -> list[Member]:
        students = state.attending if self.has_task else ()
        return [each for each in students if each.simulated and not self.is_done(state, each)]

    def simulate(self, live: LiveClass, members: Sequence[Member]) -> None:
        """Have some of these simulated students do a little, as a class does in half a second."""

    def job(self, state: ClassState) -> Calculation | None:
        return None

    def done_so_far(self, state: ClassState, verb: str) -> Block:
        students = [e for e in state.students if not e.removed or self.is_done(state, e)]
        done = sum(self.is_done(state, each) for each in students)
        return blocks.progress(f"{done} of {len(students)} {verb}", done, len(students))


@once_a_state
def _slide_on_phone(state: ClassState, step: Step, _stage: int) -> list[Block]:
    return blocks.in_one_column(step.projector(state))


def some_of(members: Iterable[Member], share: float = 0.3) -> list[Member]:
    return [member for member in members if CHANCE.random() < share]


class Columns(NamedTuple):
    """Columns for a spreadsheet, and a student's cells under them."""

    head: Sequence[str]
    cells: Callable[[Member], Sequence[object]]


@dataclass(frozen=True)
class Lesson:
    slug: str
    steps: Sequence[Step]
    columns: Callable[[ClassState], Columns]
    # An earlier version of a teacher's own lesson is not, though it keeps its results.
    is_offered: bool = True

    @cached_property
    def notes(self) -> Data:
        """`title`, `summary`, `aim`, and by slug each step's `title`, `minutes`, `do` and `ask`.

        A step may also have `alone`: what homework says in the teacher's place.
        """
        return tomllib.loads((NOTES / f"{self.slug}.toml").read_text(encoding="utf-8"))

    @property
    def title(self) -> str:
        return str(self.notes["title"])

    @property
    def plan(self) -> list[Data]:
        return [self.notes["steps"][step.slug] for step in self.steps]

    @property
    def homework_steps(self) -> list[int]:
        return [index for index, step in enumerate(self.steps) if step.at_own_pace]

    @property
    def minutes(self) -> int:
        return sum(step["minutes"] for step in self.plan)
