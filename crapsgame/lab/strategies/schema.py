"""What a strategy can say. docs/strategies.md describes each key."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, PlainValidator

from crapsgame.engine import Outcome
from crapsgame.engine.spots import OUTCOMES
from crapsgame.engine.state import GameState

from . import values
from .spot_groups import flats_of

MAX_TITLE_LENGTH = 60
MAX_DESCRIPTION_LENGTH = 200
MAX_COME_BETS = 10
MAX_COUNTS = 8

_Switch = Annotated[bool, PlainValidator(values.switch)]
_Move = Annotated[str, PlainValidator(values.word("next", "back", "back_two", "restart", "stay"))]
_Call = Annotated[str | None, PlainValidator(values.word("on", "off"))]
_Stop = Annotated[float | None, PlainValidator(lambda value: values.units(value))]
_ComeBets = Annotated[int | None, PlainValidator(values.count(1, MAX_COME_BETS))]
_Words = Annotated[str, PlainValidator(values.words)]
_Lines = Annotated[tuple[str, ...], PlainValidator(values.lines)]

FORMAT_2_KEYS = ("count", "stop_when", "by", "when", "take_down_when", "odds_units")


class Fault(Exception):
    """A cause, and the key and the bet or count at which the reader will find its line."""

    def __init__(
        self, cause: str, key: str | None, bet: int | None = None, count: int | None = None
    ) -> None:
        super().__init__(cause)
        self.cause, self.key, self.bet, self.count = cause, key, bet, count


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class BetRule(_Strict):
    """One `[[bet]]`: where, how much and when. Its spots share one place in its progression."""

    spots: Annotated[tuple[str, ...], PlainValidator(values.spots)]

    units: Annotated[tuple[int | float, ...] | str, PlainValidator(values.sizes)] = (1,)
    by: _Words = ""
    after_win: _Move = "next"
    after_loss: _Move = "restart"
    after_last: Annotated[str, PlainValidator(values.word("stay", "restart"))] = "stay"
    cancellation: Annotated[tuple[float, ...], PlainValidator(values.cancellation_line)] = ()
    restart_with_shooter: _Switch = False

    when: _Lines = ()
    take_down_when: _Words = ""
    when_point: Annotated[str | tuple[int, ...] | None, PlainValidator(values.points)] = None
    when_new_shooter: _Switch = False
    when_come_bets_under: _ComeBets = None
    when_come_bets_at_least: _ComeBets = None
    skip_point: _Switch = False
    otherwise: Annotated[str, PlainValidator(values.word("leave", "take_down", "call_off"))] = (
        "leave"
    )

    on_come_out: _Call = None
    odds: Annotated[int | float | str, PlainValidator(values.any_odds)] = 0
    odds_units: Annotated[int | float | str, PlainValidator(values.size)] = 0
    odds_on_come_out: _Call = None

    @property
    def outcomes(self) -> list[Outcome]:
        return [OUTCOMES[spot] for spot in self.spots]

    @property
    def ladder(self) -> tuple[float, ...]:
        """The steps that wins and losses move between. Sizes in words or stages have only one."""
        return (1,) if self.by or isinstance(self.units, str) else self.units

    @property
    def has_odds(self) -> bool:
        return bool(self.odds or self.odds_units)

    def holds_in(self, state: GameState, outcome: Outcome) -> bool:
        """Whether the conditions that look only at the game are met."""
        if self.when_new_shooter and state.hand_begun:
            return False
        if self.skip_point and state.point and outcome.number == state.point:
            return False
        if isinstance(self.when_point, tuple):
            return state.point in self.when_point
        return self.when_point in (None, "on" if state.point else "off")


class CountRule(_Strict):
    """One `[[count]]`: a number that the strategy keeps in its head."""

    name: Annotated[str, PlainValidator(values.name)]
    start: Annotated[float, PlainValidator(values.start)] = 0
    changes: _Lines
    restart_with_shooter: _Switch = False


class Strategy(_Strict):
    format: Annotated[int, PlainValidator(values.version)]
    title: Annotated[str, PlainValidator(values.text(MAX_TITLE_LENGTH, least=1))]
    description: Annotated[str, PlainValidator(values.text(MAX_DESCRIPTION_LENGTH))] = ""
    stop_at_loss: _Stop = None
    stop_at_win: _Stop = None
    winners_stay_up: _Switch = False
    stop_when: _Words = ""
    counts: tuple[CountRule, ...] = Field(alias="count", default=())
    bets: tuple[BetRule, ...] = Field(alias="bet")

    # The reader sets these; a file can't.
    name: str = ""
    family: str = ""
    source: str = Field(default="", repr=False)

    @property
    def play(self) -> tuple[object, ...]:
        """Equal for strategies that differ only in their words."""
        stops = self.stop_at_loss, self.stop_at_win, self.stop_when
        return self.bets, self.counts, stops, self.winners_stay_up

    @property
    def size(self) -> int:
        """A rough measure of a roll's work: each spot that it can play, and more for its words."""
        size = sum(len(change) for count in self.counts for change in count.changes) // 40
        for rule in self.bets:
            words = (rule.units, rule.by, *rule.when, rule.take_down_when, rule.odds)
            each = 1 + sum(len(w) for w in (*words, rule.odds_units) if isinstance(w, str)) // 40
            size += each * sum(len(flats_of(o)) * (1 + rule.has_odds) for o in rule.outcomes)
        return size
