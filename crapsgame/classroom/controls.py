"""The teacher's buttons that belong to no one step. One that is closed is None, or left out."""

from crapsgame.services.classes.lifetime import KEPT_FOR
from crapsgame.services.classes.progress import question_asked
from crapsgame.services.classes.state import ClassState, Data, Member

from . import blocks
from .blocks import Block
from .lessons import lesson_of, lessons_of, step_of
from .lessons.own import asking
from .offers import checked, if_open, is_open

SIMULATED_CLASS = 30
_SWITCHES = {
    "own_names": "New students may type their own names",
    "ask_id": "Ask each student for a student ID",
    "chat": "Chat at the class’s table",
    "ranking": "Name the five luckiest in “One table”",
}
_RESTART = "Start this lesson again from nothing? Its results so far stay, as an earlier run."
_DISMISS = (
    "Remove the simulated students? What they have done stays in the results, labelled. "
    "Start a lesson again for a run without them."
)
_END = (
    "End the class for good? Nobody can join, play or do homework after that. The results stay. "
    "To carry on another day, just close this page."
)
_ERASE = (
    "End the class and erase every name and student ID for good? The results stay, without names."
)


def on_both_screens(state: ClassState) -> Data:
    step, paused = step_of(state), state.row.paused
    lessons = (
        blocks.button(each.title, "lesson", slug, detail=each.notes["summary"], only_if_open=True)
        for slug, each in lessons_of(state).items()
        if each.is_offered
    )
    return {
        **_moves(state),
        "pause": if_open(
            state, blocks.button("Resume" if paused else "Pause", "paused", not paused)
        ),
        "shortcuts": checked(state, step.shortcuts(state)) if step else [],
        "simulate": if_open(state, _simulate(state)),
        "leave": if_open(state, blocks.button("Other lessons", "lesson", "")) if step else None,
        "end": if_open(state, blocks.button("End the class", "end", confirm=_END)),
        "lessons": [] if step else checked(state, lessons),
    }


def on_teachers_screen(state: ClassState) -> Data:
    row, step = state.row, step_of(state)
    lock = blocks.button(
        f"{'Unlock' if row.locked else 'Lock'} the class", "locked", not row.locked
    )
    restart = blocks.button("Start this lesson again", "restart", confirm=_RESTART)
    erase = "Erase the names" if row.ended else "End and erase the names"
    if step and state.run.homework:
        restart["confirm"] += " It will no longer be homework."
    kept = [(str(days), words) for days, words in KEPT_FOR.items()]
    days = blocks.field(
        "days", "Kept after its last use for", str(row.kept_days), "select", options=kept
    )
    return {
        "plan": checked(state, _plan(state)) if step else [],
        "tools": checked(state, step.tools(state)) if step else [],
        "asking": _asking(state) if step else None,
        "restart": if_open(state, restart),
        "lock": if_open(state, lock),
        "switches": checked(state, (_switch(state, name) for name in _SWITCHES)),
        "keep": checked(state, [blocks.form("keep", "Keep it", days, eager=True)]),
        "erase": if_open(state, blocks.button(erase, "erase", confirm=_ERASE, style="danger")),
    }


def for_student(state: ClassState, member: Member) -> list[str]:
    """The orders that are open for one line of the roster. The page words them, once."""
    kinds = ("rename", "set_id", "restore" if member.removed else "remove")
    return [kind for kind in kinds if is_open(state, kind, member.id)]


def _moves(state: ClassState) -> Data:
    """What Back and Next do: through a step's cues first, then from step to step."""
    step = step_of(state)
    if step is None:
        return {"back": None, "next": None}
    index, stage, plan = state.run.step, step.stage(state), lesson_of(state).plan
    back = blocks.button("Back", "go", index - 1) if index else None
    if question_asked(state):
        back = blocks.button("Back", "show_question", 0)
    if stage:
        back = blocks.button("Back", "stage", stage - 1)
    if stage < len(step.cues):
        onward = blocks.button(step.cues[stage], "stage", stage + 1)
    elif question_asked(state):
        onward = blocks.button(f"Back to: {plan[index]['title']}", "show_question", 0)
    elif index + 1 < len(plan):
        onward = blocks.button(f"Next: {plan[index + 1]['title']}", "go", index + 1)
    else:
        onward = blocks.button("Finish the lesson", "lesson", "")
    return {"back": back and if_open(state, back), "next": checked(state, [onward])[0]}


def _asking(state: ClassState) -> Data:
    panel = asking.panel(state)
    return panel | {"blocks": checked(state, panel["blocks"])}


def _plan(state: ClassState) -> list[Block]:
    return [
        blocks.button(
            f"{index + 1}. {each['title']}",
            "go",
            index,
            detail=f"{each['minutes']} min",
            pressed=index == state.run.step,
            style="quiet",
        )
        for index, each in enumerate(lesson_of(state).plan)
    ]


def _simulate(state: ClassState) -> Block:
    if any(each.simulated for each in state.attending):
        return blocks.button("Remove the simulated students", "simulated", 0, confirm=_DISMISS)
    return blocks.button(f"Add {SIMULATED_CLASS} simulated students", "simulated", SIMULATED_CLASS)


def _switch(state: ClassState, name: str) -> Block:
    on = getattr(state.row, name)
    look = {"detail": "On" if on else "Off", "pressed": on, "only_if_open": True}
    return blocks.button(_SWITCHES[name], name, not on, **look)
