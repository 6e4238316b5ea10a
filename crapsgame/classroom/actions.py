"""What teachers and students can do. `why_not` alone says whether, and `perform` does it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from crapsgame.engine import InvalidSetting
from crapsgame.realtime import priority
from crapsgame.services.classes import changes, class_table, homework, lifetime, progress, roster
from crapsgame.services.classes.state import ClassState, LiveClass, Member
from crapsgame.services.store.errors import Refusal

from . import own_pace
from .lesson import Step
from .lessons import lesson_of, lessons_of, step_of
from .lessons.own import asking
from .orders import Order


class SentOrder(NamedTuple):
    """Without a student it is the teacher's."""

    student_id: int | None
    order: Order
    # The lesson, if it was sent from homework.
    homework: str = ""


def why_not(state: ClassState, student_id: int | None, order: Order) -> Refusal | None:
    """What stands in this order's way. What its sender typed is read only in carrying it out."""
    if state.row.ended and (student_id or order.type not in ("erase", "keep")):
        return Refusal("closed", "This class has ended.")
    if student_id is None:
        return _why_not_teacher(state, order)
    member, step = state.members.get(student_id), step_of(state)
    if member is None or member.removed:
        return Refusal("removed", "You are no longer in this class.")
    if order.type == "identify":
        return roster.why_not_identify(state, member, order.fields.get("school_id", ""))
    if state.row.paused and not state.alone:
        return Refusal("paused", "The class is paused.")
    if order.place != progress.place_of(state):
        return _moved_on()
    if state.alone and (refusal := own_pace.why_not(state, member, order)):
        return refusal
    if state.alone and order.type in HOMEWORK_ORDERS:
        return None
    if step is None or order.type not in step.student_orders:
        return order.out_of_place()
    return step.why_not_act(state, member, order)


def _why_not_teacher(state: ClassState, order: Order) -> Refusal | None:
    step = step_of(state)
    match order.type:
        case "erase" if state.row.erased:
            return Refusal("closed", "The names have been erased already.")
        case "paused" if step is None:
            return Refusal("not_here", "There is no lesson to pause.")
        case "assign" | "close_homework" if step:
            return Refusal("not_here", "Leave the lesson first.")
        case "close_homework":
            return homework.why_not_work(state, state.runs.get(str(order.value)))
        case "set_id" if not state.row.ask_id:
            return Refusal("not_here", "This class doesn't ask for student IDs.")
        case "rename" | "set_id" | "remove" | "restore":
            return roster.why_not_change(state, order.value)
        case kind if kind in CLASS_ORDERS:
            return None
    if order.place != progress.place_of(state):
        return _moved_on()
    if step is None or order.type not in (*LESSON_ORDERS, *step.teacher_orders):
        return order.out_of_place()
    match order.type:
        case "go":
            return None
        case "stage":
            return step.why_not_show(state) if order.value else None
        case "ask" | "ask_saved" | "show_question":
            return asking.why_not(state, order)
        case "restart":
            return progress.why_not_start_again(state)
    return step.why_not_direct(state, order)


def _moved_on() -> Refusal:
    return Refusal("moved_on", "The class has moved on.")


def perform(class_id: int, sent: Sequence[SentOrder]) -> list[Refusal | None]:
    outcomes: list[Refusal | None] = []
    for (by_teacher, lesson), group in groupby(sent, lambda e: (not e.student_id, e.homework)):
        if by_teacher:
            outcomes += [direct(class_id, each.order) for each in group]
        else:
            acts = [partial(_act, each) for each in group]
            outcomes += changes.by_students(class_id, acts, lesson or None)
    return outcomes


def direct(class_id: int, order: Order) -> Refusal | None:
    seating = _Seating()

    def change(live: LiveClass) -> None:
        _direct(order, live)
        seating.begin(live)

    refusal = changes.by_teacher(class_id, order.id, change)
    if refusal is None:
        seating.finish(class_id)
    return refusal


def _act(sent: SentOrder, live: LiveClass) -> None:
    order, student_id = sent.order, sent.student_id or 0
    with live.at_pace_of(live.members.get(student_id) if sent.homework else None):
        if refusal := why_not(live, student_id, order):
            raise refusal
        member = live.members[student_id]
        if order.type == "identify":
            roster.set_school_id(live, member, order.fields.get("school_id", ""))
        elif live.alone and order.type in HOMEWORK_ORDERS:
            HOMEWORK_ORDERS[order.type](live, order)
        else:
            _step(live).act(live, member, order)


def _direct(order: Order, live: LiveClass) -> None:
    if refusal := why_not(live, None, order):
        raise refusal
    carry_out = CLASS_ORDERS.get(order.type) or LESSON_ORDERS.get(order.type) or _step(live).direct
    try:
        carry_out(live, order)
    except InvalidSetting as invalid:
        raise Refusal("bad_setting", invalid.message) from None


def has_chores(state: ClassState, *, watched: bool) -> bool:
    """Whether `do_chores` has work. Simulated students act only while a teacher is watching."""
    step = step_of(state)
    if step and watched and not state.row.paused and step.simulated_to_act(state):
        return True
    return _lacks_seats(state)


def seat_newcomers(state: ClassState) -> None:
    if _lacks_seats(state):
        seating = _Seating()
        changes.by_itself(state.row.id, seating.begin)
        seating.finish(state.row.id)


def _lacks_seats(state: ClassState) -> bool:
    step = step_of(state)
    return bool(step and step.betting and class_table.unseated(state))


def do_chores(class_id: int) -> None:
    seating = _Seating()

    def chores(live: LiveClass) -> None:
        seating.begin(live)
        step = step_of(live)
        if step and not live.row.paused and (members := step.simulated_to_act(live)):
            step.simulate(live, members)

    changes.by_itself(class_id, chores)
    seating.finish(class_id)


def _open(live: LiveClass, order: Order) -> None:
    lesson = order.choice(["", *(e.slug for e in lessons_of(live).values() if e.is_offered)])
    if lesson != live.row.lesson:
        progress.open_lesson(live, lesson)
        if lesson:
            _arrive(live, live.run.step)


def _go(live: LiveClass, order: Order) -> None:
    index = order.number(0, len(lesson_of(live).steps) - 1)
    _finish_simulated(live)
    _arrive(live, index)


def _show_stage(live: LiveClass, order: Order) -> None:
    step = _step(live)
    stage = order.number(0, len(step.cues))
    if stage > step.stage(live):
        _finish_simulated(live)
    progress.show(live, step.slug, stage)


def _restart(live: LiveClass, order: Order) -> None:
    progress.start_again(live)
    _arrive(live, 0)


def _arrive(live: LiveClass, index: int) -> None:
    progress.go_to(live, index)
    step = _step(live)
    step.enter(live)
    progress.show(live, step.slug, step.stage(live))


def _finish_simulated(live: LiveClass) -> None:
    """The teacher needn't wait for them."""
    step = _step(live)
    while step.has_task and not live.alone and (members := step.simulated_to_act(live)):
        step.simulate(live, members)


class _Seating:
    """Has the table follow the class. A large one takes several transactions to seat."""

    _has_more = False

    def begin(self, live: LiveClass) -> None:
        step = step_of(live)
        self._has_more = step is not None and class_table.follow_class(live, step.betting)

    def finish(self, class_id: int) -> None:
        while self._has_more:
            priority.give_way()
            changes.by_itself(class_id, self.begin)


def _step(state: ClassState) -> Step:
    return asking.being_asked(state) or lesson_of(state).steps[state.step]


def _member(live: LiveClass, order: Order) -> Member:
    return live.members[order.number(1, 2**63 - 1)]


def _switch(live: LiveClass, order: Order) -> None:
    progress.switch(live, order.type, order.switch())


def _simulate(live: LiveClass, order: Order) -> None:
    roster.set_simulated(live, order.number(0, roster.MOST_SIMULATED))


def _rename(live: LiveClass, order: Order) -> None:
    roster.rename(live, _member(live, order), order.fields.get("name", ""))


def _set_id(live: LiveClass, order: Order) -> None:
    roster.set_school_id(live, _member(live, order), order.fields.get("school_id", ""))


def _keep(live: LiveClass, order: Order) -> None:
    lifetime.keep_for(live, int(order.choice([str(days) for days in lifetime.KEPT_FOR], "days")))


def _assign(live: LiveClass, order: Order) -> None:
    lesson = order.choice(own_pace.lessons_to_set(live), "lesson")
    homework.assign(live, lesson, order.time("closes"))


def _remove(live: LiveClass, order: Order) -> None:
    roster.set_removed(live, _member(live, order), order.type == "remove")


CarryOut = Callable[[LiveClass, Order], None]

# The teacher's orders that hold wherever the class is, and those that hold at any step.
CLASS_ORDERS: dict[str, CarryOut] = {
    "lesson": _open,
    **dict.fromkeys(progress.SWITCHES, _switch),
    "simulated": _simulate,
    "rename": _rename,
    "set_id": _set_id,
    "keep": _keep,
    "assign": _assign,
    "close_homework": lambda live, order: homework.close(live, str(order.value)),
    "remove": _remove,
    "restore": _remove,
    "end": lambda live, _: lifetime.end(live),
    "erase": lambda live, _: lifetime.erase(live),
}
LESSON_ORDERS: dict[str, CarryOut] = {
    "go": _go,
    "stage": _show_stage,
    "restart": _restart,
    "ask": asking.ask,
    "ask_saved": asking.ask_saved,
    "show_question": asking.show_question,
}
# How a student moves through homework.
HOMEWORK_ORDERS: dict[str, CarryOut] = {
    "go": _go,
    "stage": _show_stage,
    "finish": lambda live, _: progress.finish_homework(live),
}
