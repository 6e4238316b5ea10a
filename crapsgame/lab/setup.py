"""The conditions under which strategies are compared."""

from dataclasses import dataclass, field
from typing import Any

from crapsgame.engine import PRESETS, Limits, Rules, Throw
from crapsgame.engine.settings import as_data

MAX_SESSIONS = 10_000_000
MAX_ROLLS = 100_000
MAX_SHOOTERS = 10_000
MAX_HOURS = 200
MAX_ROLLS_PER_HOUR = 500
MAX_UNIT_CENTS = 10**8
MAX_BANKROLL_CENTS = 10**11
# The mean length of a shooter's hand, with the usual points.
ROLLS_PER_SHOOTER = 1671 / 196
# About how long the last of many sessions takes to play out its bets.
PLAYED_OUT_ROLLS = 35


@dataclass(frozen=True, kw_only=True)
class Setup:
    """`dice`, `shooters` or `hours` takes the place of `rolls`, which is then set to match."""

    seed: int
    sessions: int = 10_000
    rolls: int = 100  # with `shooters`, only about how many a session will have
    shooters: int | None = None
    hours: float | None = None
    rolls_per_hour: int = 100
    # Recorded throws, for one session that ends with them.
    dice: tuple[Throw, ...] | None = field(default=None, repr=False)
    bankroll_cents: int = 100_000
    unit_cents: int = 1_000
    # These apply to every strategy, beside any stops of its own.
    stop_loss_cents: int | None = None
    stop_win_cents: int | None = None
    rules: Rules = PRESETS["casino"]
    limits: Limits = field(default_factory=Limits)

    def __post_init__(self) -> None:
        if sum(each is not None for each in (self.dice, self.shooters, self.hours)) > 1:
            raise ValueError("A session is counted in one of rolls, shooters, hours or dice.")
        if self.hours is not None and not 0 < self.hours <= MAX_HOURS:
            raise ValueError(f"hours must be above 0, and at most {MAX_HOURS}.")
        if self.dice is not None:
            object.__setattr__(self, "sessions", 1)
            object.__setattr__(self, "rolls", max(1, len(self.dice)))
        elif self.shooters:
            object.__setattr__(self, "rolls", round(self.shooters * ROLLS_PER_SHOOTER))
        elif self.hours:
            object.__setattr__(self, "rolls", max(1, round(self.hours * self.rolls_per_hour)))
        for name, most in (
            ("sessions", MAX_SESSIONS),
            ("shooters", MAX_SHOOTERS),
            ("rolls_per_hour", MAX_ROLLS_PER_HOUR),
            ("rolls", MAX_ROLLS),
            ("bankroll_cents", MAX_BANKROLL_CENTS),
            ("unit_cents", MAX_UNIT_CENTS),
        ):
            if (value := getattr(self, name)) is not None and not 1 <= value <= most:
                raise ValueError(f"{name} must be from 1 to {most:,}.")

    def is_over(self, rolls: int, shooters: int) -> bool:
        """Whether betting ends after so many rolls and seven-outs."""
        if self.shooters:
            return shooters >= self.shooters
        return self.dice is None and rolls >= self.rolls

    def as_data(self) -> dict[str, Any]:
        return {
            "seed": self.seed if self.dice is None else None,
            "sessions": self.sessions,
            "rolls_per_session": None if self.shooters else self.rolls,
            "shooters_per_session": self.shooters,
            "hours_per_session": self.hours,
            "bankroll_cents": self.bankroll_cents,
            "unit_cents": self.unit_cents,
            "stop_loss_cents": self.stop_loss_cents,
            "stop_win_cents": self.stop_win_cents,
            "rules": as_data(self.rules),
            "limits": as_data(self.limits),
        }
