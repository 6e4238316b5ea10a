"""The conditions under which strategies are compared."""

from dataclasses import dataclass, field
from typing import Any

from crapsgame.engine import PRESETS, Limits, Rules
from crapsgame.engine.settings import as_data

MAX_SESSIONS = 10_000_000
MAX_ROLLS = 100_000
MAX_UNIT_CENTS = 10**8
MAX_BANKROLL_CENTS = 10**11


@dataclass(frozen=True, kw_only=True)
class Setup:
    seed: int
    sessions: int = 10_000
    rolls: int = 100
    bankroll_cents: int = 100_000
    unit_cents: int = 1_000
    # These apply to every strategy, beside any stops of its own.
    stop_loss_cents: int | None = None
    stop_win_cents: int | None = None
    rules: Rules = PRESETS["casino"]
    limits: Limits = field(default_factory=Limits)

    def __post_init__(self) -> None:
        for name, most in (
            ("sessions", MAX_SESSIONS),
            ("rolls", MAX_ROLLS),
            ("bankroll_cents", MAX_BANKROLL_CENTS),
            ("unit_cents", MAX_UNIT_CENTS),
        ):
            if not 1 <= getattr(self, name) <= most:
                raise ValueError(f"{name} must be from 1 to {most:,}.")

    def as_data(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "sessions": self.sessions,
            "rolls_per_session": self.rolls,
            "bankroll_cents": self.bankroll_cents,
            "unit_cents": self.unit_cents,
            "stop_loss_cents": self.stop_loss_cents,
            "stop_win_cents": self.stop_win_cents,
            "rules": as_data(self.rules),
            "limits": as_data(self.limits),
        }
