"""The engine's answers, written out as arrays.

A `state` indexes a track's game states; a `key` is `state * THROWS + throw`.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crapsgame.engine import CrapsGame, Outcome, Rules, Throw, Verdict
from crapsgame.engine.decisions import Decision
from crapsgame.engine.dice import ALL_THROWS, DISTINCT_THROWS
from crapsgame.engine.game import NEW_HAND
from crapsgame.engine.state import GameState

from ..exact import expected_net
from ..strategies.spot_groups import is_played_out
from .dice import Flags, Floats, Ints

_GOING_ON = (Verdict.UNDECIDED, Verdict.MOVED)
_ALWAYS_WATCHED = frozenset({"point", "hand_begun"})
# Faces decide some bets, but only the total moves the game.
_ONE_OF_EACH_TOTAL = {throw.total: throw for throw in DISTINCT_THROWS}
DISTINCT_INDEX = [DISTINCT_THROWS.index(Throw(*sorted((t.d1, t.d2)))) for t in ALL_THROWS]


@dataclass(frozen=True, eq=False)
class Track:
    """The states of a game, told apart only as far as some bets can tell them apart."""

    games: list[CrapsGame]  # one in each state; the first is a new hand
    following: Ints  # by key
    # In a cache of their own they would outlast the track, and lie on one that no plan knows.
    spot_tables: dict[Outcome, "SpotTable"] = field(default_factory=dict, repr=False)

    def by_state(self, ask: Callable[[CrapsGame], object]) -> NDArray[Any]:
        return np.array([ask(game) for game in self.games])

    def by_puck(self, ask: Callable[[CrapsGame], object]) -> NDArray[Any]:
        """By state, for what depends only on the point and on whether the hand has begun.

        A side bet's track has thousands of states, but no more pucks than any other.
        """
        games, puck_of_state = self._pucks
        return np.array([ask(game) for game in games])[puck_of_state]

    @cached_property
    def _pucks(self) -> tuple[list[CrapsGame], Ints]:
        return _alike(self.games, _ALWAYS_WATCHED)


@dataclass(frozen=True, eq=False)
class SpotTable:
    """What the engine says of one spot."""

    outcome: Outcome
    track: Track
    # By state:
    allowed: Flags
    comes_down: Flags
    working: Flags
    expected: Floats  # per cent of stake, in states where chips can go on or come off
    # By key, for a working bet:
    decided: Flags
    lost: Flags
    numerator: Ints  # of the gain per cent of stake: -1 for a loss
    denominator: Ints
    moves_to: list[str | None]  # empty unless it travels


def track_for(rules: Rules, outcome: Outcome | None = None) -> Track:
    return _track(rules, _ALWAYS_WATCHED.union(outcome.watches if outcome else ()))


@lru_cache(maxsize=32)
def _track(rules: Rules, fields: frozenset[str]) -> Track:
    seen_of = attrgetter(*fields)
    states, numbers, following = [NEW_HAND], {seen_of(NEW_HAND): 0}, []
    for state in states:  # grows as states are found
        for throw in _ONE_OF_EACH_TOTAL.values():
            seen = seen_of(state.after(rules, throw))
            if (number := numbers.get(seen)) is None:
                number = numbers[seen] = len(states)
                states.append(GameState(**dict(zip(fields, seen, strict=True))))
            following.append(number)
    by_total = np.array(following, np.int64).reshape(len(states), -1)
    places = [list(_ONE_OF_EACH_TOTAL).index(throw.total) for throw in ALL_THROWS]
    return Track([CrapsGame(rules, state) for state in states], by_total[:, places].ravel())


def spot_table(rules: Rules, outcome: Outcome) -> SpotTable:
    track = track_for(rules, outcome)
    if outcome not in track.spot_tables:
        track.spot_tables[outcome] = _ask_about(rules, outcome, track)
    return track.spot_tables[outcome]


def _ask_about(rules: Rules, outcome: Outcome, track: Track) -> SpotTable:
    # The engine is asked once about states that this spot can't tell apart.
    games, game_of_state = _alike(track.games, outcome.watches)
    decisions = [game.decide(outcome, throw) for game in games for throw in DISTINCT_THROWS]
    decision_of_key = (game_of_state[:, None] * len(DISTINCT_THROWS) + DISTINCT_INDEX).ravel()

    def by_key(ask: Callable[[Decision], object]) -> NDArray[Any]:
        answers: NDArray[Any] = np.array([ask(each) for each in decisions])[decision_of_key]
        return answers

    allowed = track.by_state(lambda game: game.is_allowed(outcome))
    comes_down = track.by_state(lambda game: not is_played_out(game, outcome))
    lost = by_key(lambda each: each.verdict is Verdict.LOST)
    expected = [
        float(expected_net(rules, outcome, game.state)) if needed else 0.0
        for game, needed in zip(track.games, allowed | comes_down, strict=True)
    ]
    travels = any(each.moves_to for each in decisions)
    return SpotTable(
        outcome,
        track,
        allowed=allowed,
        comes_down=comes_down,
        working=track.by_state(lambda game: game.is_working(outcome)),
        expected=np.array(expected),
        decided=by_key(lambda each: each.verdict not in _GOING_ON),
        lost=lost,
        numerator=np.where(lost, -1, by_key(lambda each: each.ratio.numerator)),
        denominator=by_key(lambda each: each.ratio.denominator),
        moves_to=by_key(lambda each: each.moves_to).tolist() if travels else [],
    )


def _alike(games: Sequence[CrapsGame], fields: Collection[str]) -> tuple[list[CrapsGame], Ints]:
    """One game for each way that these fields of a state can be, and which stands for each game."""
    seen = [tuple(getattr(game.state, name) for name in fields) for game in games]
    examples = dict(zip(seen, games, strict=True))
    numbers = {each: number for number, each in enumerate(examples)}
    return list(examples.values()), np.array([numbers[each] for each in seen])
