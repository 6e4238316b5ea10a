"""The throws of a dice log, made ready for strategies to play."""

from collections.abc import Iterable, Sequence

from crapsgame.engine import CrapsGame, Outcome, Throw
from crapsgame.engine.dice import ALL_THROWS, DISTINCT_THROWS
from crapsgame.engine.rules import Rules

from .dice_log import DiceLog
from .strategies import Strategy

# Where only totals were kept, the widest pair stands for each, so that none looks like a hardway.
_FOR_TOTAL = {throw.total: throw for throw in reversed(DISTINCT_THROWS)}
_FOR_FACES = {(throw.d1, throw.d2): throw for throw in ALL_THROWS}


def throws_for(log: DiceLog, strategies: Sequence[Strategy]) -> tuple[Throw, ...]:
    """For `Setup.dice`. A ValueError says why the log can't be played."""
    if log.is_tally:
        raise ValueError(
            "This is a tally of totals, which doesn't say in what order they came. "
            "A strategy needs the throws one by one."
        )
    if log.doubt_of_order:
        raise ValueError(log.doubt_of_order)
    if any(throw.faces is None for throw in log.in_order):
        for strategy in strategies:
            for outcome in _needing_faces(o for rule in strategy.bets for o in rule.outcomes):
                raise ValueError(
                    f"This log has only totals, but {strategy.title} bets on {outcome}, which "
                    "depends on the faces. Record both dice, or leave that bet out."
                )
    return tuple(_FOR_FACES[t.faces] if t.faces else _FOR_TOTAL[t.total] for t in log.in_order)


def _needing_faces(outcomes: Iterable[Outcome]) -> Iterable[Outcome]:
    decide = CrapsGame(Rules()).decide
    return (
        outcome
        for outcome in outcomes
        if any(decide(outcome, t) != decide(outcome, _FOR_TOTAL[t.total]) for t in DISTINCT_THROWS)
    )
