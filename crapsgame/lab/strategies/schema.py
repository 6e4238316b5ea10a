"""What a strategy can say. docs/strategies.md describes each key."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, PlainValidator

from crapsgame.engine import Outcome
from crapsgame.engine.kinds import Kind
from crapsgame.engine.spots import OUTCOMES
from crapsgame.engine.state import GameState

from . import values

MAX_TITLE_LENGTH = 60
MAX_DESCRIPTION_LENGTH = 200
MAX_COME_BETS = 10

LINE_KINDS = frozenset({Kind.PASS, Kind.DONT_PASS})
COME_KINDS = frozenset({Kind.COME, Kind.DONT_COME})

_Switch = Annotated[bool, PlainValidator(values.switch)]
_Move = Annotated[str, PlainValidator(values.word("next", "back", "back_two", "restart", "stay"))]
_Call = Annotated[str | None, PlainValidator(values.word("on", "off"))]
_Stop = Annotated[float | None, PlainValidator(lambda value: values.units(value))]
_ComeBets = Annotated[int | None, PlainValidator(values.count(1, MAX_COME_BETS))]


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class BetRule(_Strict):
    """One `[[bet]]`: where, how much and when. Its spots share one place in its progression."""

    spots: Annotated[tuple[str, ...], PlainValidator(values.spots)]

    units: Annotated[tuple[float, ...], PlainValidator(values.ladder)] = (1,)
    after_win: _Move = "next"
    after_loss: _Move = "restart"
    after_last: Annotated[str, PlainValidator(values.word("stay", "restart"))] = "stay"
    cancellation: Annotated[tuple[float, ...], PlainValidator(values.cancellation_line)] = ()
    restart_with_shooter: _Switch = False

    when_point: Annotated[str | tuple[int, ...] | None, PlainValidator(values.points)] = None
    when_new_shooter: _Switch = False
    when_come_bets_under: _ComeBets = None
    when_come_bets_at_least: _ComeBets = None
    skip_point: _Switch = False
    otherwise: Annotated[str, PlainValidator(values.word("leave", "take_down", "call_off"))] = (
        "leave"
    )

    on_come_out: _Call = None
    odds: Annotated[int | str, PlainValidator(values.odds)] = 0
    odds_on_come_out: _Call = None

    @property
    def outcomes(self) -> list[Outcome]:
        return [OUTCOMES[spot] for spot in self.spots]

    @property
    def counts_come_bets(self) -> bool:
        return bool(self.when_come_bets_under or self.when_come_bets_at_least)

    @property
    def come_bets(self) -> range:
        """The numbers of travelled come and don't come bets at which the rule holds."""
        return range(self.when_come_bets_at_least or 0, self.when_come_bets_under or len(OUTCOMES))

    def holds_in(self, state: GameState, outcome: Outcome) -> bool:
        """Whether the conditions that look only at the game are met."""
        if self.when_new_shooter and state.hand_begun:
            return False
        if self.skip_point and state.point and outcome.number == state.point:
            return False
        if isinstance(self.when_point, tuple):
            return state.point in self.when_point
        return self.when_point in (None, "on" if state.point else "off")

    def is_too_late(self, state: GameState, outcome: Outcome) -> bool:
        """Line bets are for the come-out, even where late ones are taken, unless the rule asks."""
        return outcome.kind in LINE_KINDS and bool(state.point) and self.when_point is None


class Strategy(_Strict):
    format: Annotated[int, PlainValidator(values.version)]
    title: Annotated[str, PlainValidator(values.text(MAX_TITLE_LENGTH, least=1))]
    description: Annotated[str, PlainValidator(values.text(MAX_DESCRIPTION_LENGTH))] = ""
    stop_at_loss: _Stop = None
    stop_at_win: _Stop = None
    winners_stay_up: _Switch = False
    bets: tuple[BetRule, ...] = Field(alias="bet")

    # The reader sets these; a file can't.
    name: str = ""
    source: str = Field(default="", repr=False)

    @property
    def play(self) -> tuple[object, ...]:
        """Equal for strategies that differ only in their words."""
        return self.bets, self.stop_at_loss, self.stop_at_win, self.winners_stay_up
