"""What a strategy's words can name: amounts, moments, and groups of bets."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from crapsgame.engine import Outcome
from crapsgame.engine.kinds import Kind
from crapsgame.engine.rules import CRAPLESS_POINT_NUMBERS
from crapsgame.engine.spots import OUTCOMES

from .expressions import Expression, Tally, Value, View, combined, in_units, reading, remembered
from .spot_groups import LINE_KINDS, flats_of, has_travelled

Spots = frozenset[str]


class Term(NamedTuple):
    meaning: str  # as it is read back
    expression: Expression


class OnBets(NamedTuple):
    """A phrase that is followed by a spot or a group."""

    meaning: str
    expression: Callable[[Spots], Expression]


class Group(NamedTuple):
    meaning: str
    spots: Spots


def _among(by_spot: Mapping[str, Value], spots: Spots) -> Iterator[Value]:
    return (value for spot, value in by_spot.items() if spot in spots)


def _kept(tally: Tally) -> Expression:
    return remembered(tally.name, tally)


def _named(what: str, spots: Spots) -> str:
    return f"{what} {' '.join(sorted(spots))}"


def _summed(what: str, each: Callable[[Value], Value]) -> Callable[[Spots], Expression]:
    """Something about each gain on these spots, added up over the shooter's hand."""

    def expression(spots: Spots) -> Expression:
        def step(view: View) -> Value:
            return sum(map(each, _among(view.gains, spots)))

        return _kept(Tally(_named(what, spots), step, "shooter"))

    return expression


def result_on(spots: Spots) -> Expression:
    def step(view: View) -> Value:
        return sum(_among(view.gains, spots))

    return in_units(_kept(Tally(_named("result", spots), step, "throw")))


def bets_on(spots: Spots) -> Expression:
    def bets(view: View) -> Value:
        return view.maths.how_many(stake > 0 for stake in _among(view.stakes, spots))

    return reading("bets", bets)


def _stake_on(spots: Spots) -> Expression:
    return in_units(reading("bets", lambda view: sum(_among(view.stakes, spots))))


def is_covered(number: Expression) -> Expression:
    """Whether a line or come bet of the player's stands on this number."""

    def covered(view: View, wanted: Value, _bets: None) -> Value:
        found = False
        for spot, stake in view.stakes.items():
            outcome = OUTCOMES[spot]
            if outcome.kind in LINE_KINDS or has_travelled(outcome):
                on = outcome.number or view.point
                found = found | ((stake > 0) & (on == wanted) & (on != 0))
        return found

    return combined(covered, number, reading("bets", lambda _view: None))


def _group(meaning: str, belongs: Callable[[Outcome], object]) -> Group:
    return Group(meaning, frozenset(spot for spot, each in OUTCOMES.items() if belongs(each)))


def _kind(meaning: str, *kinds: Kind) -> Group:
    return _group(meaning, lambda each: each.kind in kinds)


def group_of(outcome: Outcome) -> Group:
    """Come and don't come include the bets that have travelled from them."""
    return Group(outcome.name, frozenset(each.spot for each in flats_of(outcome)))


GROUPS = {
    "line": _kind("line bets", *LINE_KINDS),
    "come": _kind("come bets", Kind.COME),
    "don't come": _kind("don't come bets", Kind.DONT_COME),
    "come numbers": _group("come and don't come bets that have travelled", has_travelled),
    "odds": _kind("odds", Kind.ODDS),
    "place": _kind("place bets", Kind.PLACE),
    "buy": _kind("buy bets", Kind.BUY),
    "lay": _kind("lay bets", Kind.LAY),
    "hardways": _kind("hardways", Kind.HARD),
    "numbers": _group("numbers", lambda each: each.number and not each.flat),
    "everything": _group("the whole table", lambda _each: True),
}
ON_A_NUMBER = {
    str(number): Group(
        f"the {number}",
        frozenset(spot for spot in GROUPS["numbers"].spots if OUTCOMES[spot].number == number),
    )
    for number in CRAPLESS_POINT_NUMBERS
}
# What "hits" counts when it names no bets.
HIT = _kind("place and buy bets", Kind.PLACE, Kind.BUY)

POINT = reading("game", lambda view: view.point)
_winnings = _summed("winnings", lambda gain: gain * (gain > 0))
_throws = _kept(Tally("throws", lambda _view: 1, "shooter"))

AMOUNTS = {
    "point": Term("the point", POINT),
    "throw": Term("the last throw", _kept(Tally("throw", lambda view: view.total, "throw"))),
    "throws": Term("the number of this shooter's throws", _throws),
    "points made": Term(
        "the number of points that this shooter has made",
        _kept(Tally("points made", lambda view: view.point_made, "shooter")),
    ),
    "shooters": Term(
        "the number of shooters who have sevened out",
        _kept(Tally("shooters", lambda view: view.new_shooter, "session")),
    ),
    "shooter's profit": Term(
        "your profit on this shooter",
        in_units(_kept(Tally("profit", lambda view: sum(view.gains.values()), "shooter"))),
    ),
    "profit": Term("your profit so far", in_units(reading("money", lambda view: view.net))),
    "bankroll": Term("your bankroll", in_units(reading("bankroll", lambda view: view.bankroll))),
}
ON_BETS = {
    "hits on": OnBets("the number of this shooter's hits on", _summed("hits", lambda g: g > 0)),
    "losses on": OnBets(
        "the number of this shooter's losses on", _summed("losses", lambda gain: gain < 0)
    ),
    "winnings on": OnBets("this shooter's winnings on", lambda spots: in_units(_winnings(spots))),
    "result on": OnBets("the last throw's result on", result_on),
    "stake on": OnBets("your stake on", _stake_on),
    "bets on": OnBets("the number of bets that you have on", bets_on),
    "other bets on": OnBets("the number of other bets that you have on", bets_on),
}
MOMENTS = {
    "come-out": Term("the come-out is next", reading("game", lambda view: view.point == 0)),
    "new shooter": Term(
        "a new shooter is about to throw", reading("game", lambda view: view.new_shooter)
    ),
    "point was set": Term(
        "the last throw set the point",
        combined(lambda _view, n: n > 0, _kept(Tally("set", lambda view: view.point_set, "throw"))),
    ),
    "point was made": Term(
        "the last throw made the point",
        combined(
            lambda _view, n: n > 0, _kept(Tally("made", lambda view: view.point_made, "throw"))
        ),
    ),
}
# Other ways to say a phrase above.
SYNONYMS = {
    "shooter profit": "shooter's profit",
    "last throw": "throw",
    "roll": "throw",
    "rolls": "throws",
    "wins on": "hits on",
    "seven out": "new shooter",
    "hard": "hardways",
    "table": "everything",
}
_OF_THE_SPOT = {
    "number": "the spot's own number; for a line bet, the point",
    "sister": "the number that pays alike: 8 for 6, 9 for 5, 10 for 4",
    "hits": f"{ON_BETS['hits on'].meaning} {HIT.meaning}",
}
_TESTS = {
    "point is on": "there is a point",
    "point is off": "the come-out is next",
    "number is covered": "a line or come bet of yours stands on that number",
    "it won": "the last throw won this bet; or name a spot or a group",
    "it lost": "the last throw lost this bet; or name a spot or a group",
}
COMPARISONS = ("is", "is not", "is at least", "is at most", "is over", "is under")


def phrases() -> list[tuple[str, str, str]]:
    """Each with its kind and its meaning, for a page to suggest."""
    by_kind: dict[str, dict[str, str]] = {
        "amount": _OF_THE_SPOT | {key: term.meaning for key, term in AMOUNTS.items()},
        "amount on bets": {key: term.meaning for key, term in ON_BETS.items()},
        "group": {"it": "this spot"} | {key: group.meaning for key, group in GROUPS.items()},
        "comparison": dict.fromkeys(COMPARISONS, ""),
        "condition": _TESTS | {key: term.meaning for key, term in MOMENTS.items()},
    }
    return [(kind, *pair) for kind, table in by_kind.items() for pair in table.items()]
