"""What the lab's forms send, read and held to the sizes that a shared server can afford."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.http import QueryDict

from crapsgame.engine import InvalidSetting
from crapsgame.engine.money import dollars
from crapsgame.lab.setup import MAX_BANKROLL_CENTS, MAX_UNIT_CENTS, Setup
from crapsgame.lab.strategies import Strategy, built_in, read_strategy
from crapsgame.lab.typed import parse_amount, parse_count, parse_seed

from .house_rules import Field, read_house_rules

MAX_WEB_ROUNDS = 100_000_000
MAX_WEB_STRATEGIES = 20
MAX_WEB_SESSIONS = 1_000_000
MAX_WEB_ROLLS = 10_000
MAX_WEB_TOTAL_ROLLS = 100_000_000


def _count(most: int) -> Callable[[str, str], int]:
    return lambda typed, label: parse_count(typed, label, most)


def _amount(most_cents: int) -> Callable[[str, str], int]:
    return lambda typed, label: parse_amount(typed, label, most_cents)


def _stop(typed: str, label: str) -> int | None:
    return parse_amount(typed, label, MAX_BANKROLL_CENTS) if typed.strip() else None


SEED = Field(
    "seed",
    "Seed",
    lambda typed, _label: parse_seed(typed),
    "The same seed gives the same dice. Empty for new ones.",
)
ROUNDS = Field("rounds", "Number of rounds", _count(MAX_WEB_ROUNDS), f"Up to {MAX_WEB_ROUNDS:,}.")
SESSION_FIELDS = (
    Field("bankroll", "Bankroll", _amount(MAX_BANKROLL_CENTS), "What you start with."),
    Field("unit", "Unit", _amount(MAX_UNIT_CENTS), "Your basic bet."),
    Field("rolls", "Rolls in a session", _count(MAX_WEB_ROLLS), "100 is about an hour."),
    Field("sessions", "Sessions", _count(MAX_WEB_SESSIONS), "How many to play."),
)
MORE_FIELDS = (
    Field("stop_loss", "Stop when down", _stop, "Empty to play on."),
    Field("stop_win", "Stop when up", _stop, "Empty to play on."),
    SEED,
)
DEFAULTS = {
    "rounds": "1,000",
    "bankroll": dollars(Setup.bankroll_cents),
    "unit": dollars(Setup.unit_cents),
    "rolls": str(Setup.rolls),
    "sessions": f"{Setup.sessions:,}",
}


def read_rounds(sent: QueryDict) -> tuple[int, int]:
    """The count and the seed. Like all of these, it raises an InvalidSetting keyed by field."""
    values = _read(sent, ROUNDS, SEED)
    return values["rounds"], values["seed"]


def read_comparison(sent: QueryDict) -> tuple[list[Strategy], Setup]:
    names, sources = sent.getlist("strategy"), sent.getlist("own")
    with _blaming("strategy"):
        if not 1 <= len(names) + len(sources) <= MAX_WEB_STRATEGIES:
            raise ValueError(f"Choose from 1 to {MAX_WEB_STRATEGIES} strategies.")
        strategies = [*map(read_strategy, sources), *map(built_in, names)]
    values = _read(sent, *SESSION_FIELDS, *MORE_FIELDS)
    rules, limits = read_house_rules(sent)
    most_sessions = MAX_WEB_TOTAL_ROLLS // (len(strategies) * values["rolls"])
    if values["sessions"] > most_sessions:
        raise InvalidSetting(
            "sessions",
            f"A run here plays at most {MAX_WEB_TOTAL_ROLLS:,} rolls in all, which is "
            f"{most_sessions:,} sessions of this length with these strategies.",
        )
    return strategies, Setup(
        seed=values["seed"],
        sessions=values["sessions"],
        rolls=values["rolls"],
        bankroll_cents=values["bankroll"],
        unit_cents=values["unit"],
        stop_loss_cents=values["stop_loss"],
        stop_win_cents=values["stop_win"],
        rules=rules,
        limits=limits,
    )


def _read(sent: QueryDict, *fields: Field) -> dict[str, Any]:
    values = {}
    for field in fields:
        with _blaming(field.key):
            typed = sent.get(field.key, DEFAULTS.get(field.key, ""))
            values[field.key] = field.read(typed, field.label)
    return values


@contextmanager
def _blaming(key: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InvalidSetting(key, str(error)) from None
