"""Throws and results in words."""

from .decisions import Verdict
from .dice import Throw
from .money import MoneyFormat, dollars
from .settlement import Result
from .state import Event
from .words import ratio_text

_TOTALS = dict(
    enumerate(
        (
            "Two",
            "Three",
            "Four",
            "Five",
            "Six",
            "Seven",
            "Eight",
            "Nine",
            "Ten",
            "Yo eleven",
            "Twelve",
        ),
        start=2,
    )
)


def stick_call(throw: Throw, event: Event) -> str:
    """What the stickman says."""
    total = _TOTALS[throw.total]
    if throw.total in (4, 6, 8, 10):
        total += ", the hard way" if throw.hard else ", easy"
    return {
        Event.NATURAL: f"{total}! Front line winner.",
        Event.CRAPS: f"{total}, craps. Line away.",
        Event.POINT_SET: f"{total}. The point is {throw.total}.",
        Event.POINT_MADE: f"{total}! Winner, pay the line.",
        Event.SEVEN_OUT: "Seven out. Line away.",
        Event.NO_CHANGE: f"{total}.",
    }[event]


def explain(result: Result, money: MoneyFormat = dollars) -> str:
    """A result with its arithmetic, as in "Place 6: $12 at 7:6 pays $14"."""
    name, stake = result.outcome.name, money(result.stake)
    match result.verdict:
        case Verdict.WON:
            profit = result.net + result.commission
            text = f"{name}: {stake} at {ratio_text(result.ratio)} pays {money(profit)}"
            if result.stake % result.ratio.denominator:
                text += " (rounded down)"
            if result.commission:
                text += f", less {money(result.commission)} commission: {money(result.net)}"
            return text
        case Verdict.LOST:
            charge = (
                f", with its {money(result.commission)} commission" if result.commission else ""
            )
            return f"{name}: {stake} lost{charge}"
        case Verdict.PUSHED:
            return f"{name}: a push, so {stake} {'stays up' if result.stays else 'came back'}"
        case Verdict.MOVED if result.moved_to:
            return f"{name}: {stake} travels to the {result.moved_to.number}"
        case Verdict.OFF if not result.stays:
            return f"{name} were off, and came back: {stake}"
        case Verdict.OFF:
            return f"{name} was off, so {stake} neither won nor lost"
    return f"{name}: {stake} waits"
