"""The game: its point, and the answers that depend on it."""

from dataclasses import replace

from . import windows
from .course_names import CourseNames
from .decisions import Decision
from .dice import Throw
from .money import is_whole
from .outcome import Outcome
from .rules import PRESETS, Rules
from .spots import LINE_SPOTS, OUTCOMES
from .state import Event, GameState, event_of
from .words import listed, quoted

NEW_HAND = GameState()


class CrapsGame(CourseNames):
    """Knows which outcomes are allowed and working, and what a throw does to each.

    It knows nothing of players or amounts: those are the table's.
    """

    def __init__(self, rules: Rules = PRESETS["textbook"], state: GameState = NEW_HAND) -> None:
        if not isinstance(rules, Rules):
            raise TypeError('A game takes house rules: CrapsGame(PRESETS["casino"]).')
        self.rules = rules
        self.state = state

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: the point is {self.point or 'off'}>"

    @property
    def point(self) -> int:
        """0 while the point is off."""
        return self.state.point

    @point.setter
    def point(self, point: int) -> None:
        numbers = self.rules.point_numbers
        if not is_whole(point) or (point and point not in numbers):
            raise ValueError(f"The point is 0 (off), {listed(numbers)}, not {quoted(point)}.")
        self.state = replace(self.state, point=point)

    def offers(self, outcome: Outcome) -> bool:
        """Whether these house rules have the spot at all."""
        if outcome.flat and not self.offers(OUTCOMES[outcome.flat]):
            return False
        on_the_layout = not outcome.number or outcome.number in self.rules.point_numbers
        return on_the_layout and outcome.kind in self.rules.offered

    def offered_outcomes(self) -> list[Outcome]:
        return [outcome for outcome in OUTCOMES.values() if self.offers(outcome)]

    def why_closed(self, outcome: Outcome) -> str | None:
        """Why an offered spot takes no chips just now, or None if it does."""
        line_only = self.rules.come_out_bets == "line_only" and not self.point
        if line_only and outcome.spot not in LINE_SPOTS:
            return windows.LINE_ONLY
        return outcome.opens(self.rules, self.state)

    def is_allowed(self, outcome: Outcome) -> bool:
        _check_outcome(outcome)
        return self.offers(outcome) and self.why_closed(outcome) is None

    def allowed_outcomes(self) -> list[Outcome]:
        return [outcome for outcome in OUTCOMES.values() if self.is_allowed(outcome)]

    def is_working(self, outcome: Outcome) -> bool:
        """Whether the coming throw can decide a bet here that its player hasn't called."""
        _check_outcome(outcome)
        return bool(self.point) or outcome.off_group not in self.rules.off_on_come_out

    def why_contract(self, outcome: Outcome) -> str | None:
        """Why a bet here can't come down just now, or None if it can."""
        return outcome.comes_down(self.rules, self.state)

    def decide(self, outcome: Outcome, throw: Throw) -> Decision:
        """Whether this throw would win, lose, push or move a working bet. Changes nothing."""
        return outcome.decide(self.rules, self.state, throw)

    def advance(self, throw: Throw) -> Event:
        """Move the puck."""
        event = event_of(self.rules, self.point, throw.total)
        self.state = self.state.after(self.rules, throw)
        return event

    isAllowed = is_allowed
    isWorking = is_working
    allowedOutcomes = allowed_outcomes


def _check_outcome(outcome: object) -> None:
    if not isinstance(outcome, Outcome):
        raise TypeError(
            'The game is asked about an Outcome: Outcome.named("Field"), or bet.outcome.'
        )
