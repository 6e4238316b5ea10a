"""When a spot takes chips, and when it holds on to them.

Each function returns the reason for a no, or None for a yes.
"""

from collections.abc import Callable

from .rules import Rules
from .state import GameState

Window = Callable[[Rules, GameState], str | None]

LINE_ONLY = "On the come-out this table takes only Pass Line and Don't Pass Line bets."


def always(_rules: Rules, _state: GameState) -> str | None:
    return None


def point_on(_rules: Rules, state: GameState) -> str | None:
    return None if state.point else "This opens once the point is set."


def _takes_late_bet(rules: Rules, *, dont: bool) -> bool:
    return rules.late_bets == "any" or (rules.late_bets == "put" and not dont)


def come_out(*, dont: bool) -> Window:
    def window(rules: Rules, state: GameState) -> str | None:
        if state.point and not _takes_late_bet(rules, dont=dont):
            return "Line bets are made on the come-out, while the point is off."
        return None

    return window


def by_travelling(*, dont: bool) -> Window:
    box = "Don't Come" if dont else "Come"

    def window(rules: Rules, state: GameState) -> str | None:
        if _takes_late_bet(rules, dont=dont):
            return point_on(rules, state)
        return f"Chips only travel here: bet on {box} while the point is on."

    return window


def new_hand(_rules: Rules, state: GameState) -> str | None:
    if state.hand_begun or state.point:
        return "This opens after a seven-out, until the new hand's first throw."
    return None


def after_a_seven(_rules: Rules, state: GameState) -> str | None:
    return "This opens right after a 7." if state.totals_seen or state.point else None


def until_the_point_is_set(_rules: Rules, state: GameState) -> str | None:
    return "it stays until the point or a 7 is thrown" if state.point else None


def never(_rules: Rules, _state: GameState) -> str | None:
    return "it stays until its number or a 7 is thrown"


def while_open(window: Window) -> Window:
    return lambda rules, state: "it stays until it is decided" if window(rules, state) else None
