"""Shows on each button and form what `why_not` says of its order."""

from collections.abc import Iterable
from functools import lru_cache

from crapsgame.services.classes.progress import place_of
from crapsgame.services.classes.state import ClassState

from .actions import why_not
from .blocks import Block
from .orders import Order


@lru_cache(maxsize=4096, typed=True)  # a whole class is asked about the same few orders
def _asking(place: str, kind: str, value: bool | int | str | None) -> Order:
    return Order(type=kind, id="asking", place=place, value=value)


def checked(
    state: ClassState, blocks: Iterable[Block], student_id: int | None = None
) -> list[Block]:
    """One that would be refused says why, under "closed", or goes if it is `only_if_open`."""
    shown, place = [], place_of(state)
    for block in blocks:
        if order := block.get("order"):
            asked = _asking(place, order["type"], order.get("value"))
            if refusal := why_not(state, student_id, asked):
                if block.get("only_if_open"):
                    continue
                block = block | {"closed": refusal.message}
        for key in ("blocks", "buttons"):
            if key in block:
                block = block | {key: checked(state, block[key], student_id)}
        shown.append(block)
    return shown


def is_open(state: ClassState, kind: str, value: int) -> bool:
    """For an order of the teacher's that the page words itself."""
    return not why_not(state, None, _asking(place_of(state), kind, value))


def if_open(state: ClassState, button: Block) -> Block | None:
    """For a button of the teacher's that has a place of its own on the page."""
    return next(iter(checked(state, [button | {"only_if_open": True}])), None)
