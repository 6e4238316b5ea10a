"""The built-in strategies, which are files like anyone else's."""

from difflib import get_close_matches
from functools import cache
from pathlib import Path

from crapsgame.engine.words import as_key, listed, quoted

from .reader import InvalidStrategy, read_strategy
from .schema import Strategy

FOLDER = Path(__file__).parent / "built_in"
# In the order in which people are shown them.
NAMES = (
    "pass",
    "pass-odds",
    "dont-pass",
    "dont-pass-odds",
    "three-point-molly",
    "three-point-dolly",
    "place-6-8",
    "inside",
    "iron-cross",
    "field",
    "martingale",
    "1-3-2-6",
    "fibonacci",
    "cancellation",
)


@cache
def built_ins() -> tuple[Strategy, ...]:
    return tuple(read_strategy((FOLDER / f"{name}.toml").read_bytes(), name) for name in NAMES)


def built_in(name: str) -> Strategy:
    """Finds one by its name or its title, in any letter case, with spaces or hyphens."""
    key = as_key(name[:100])
    for strategy in built_ins():
        if key in (as_key(strategy.name), as_key(strategy.title)):
            return strategy
    close = get_close_matches(key.replace("_", "-"), NAMES, n=1)
    advice = f"Did you mean {close[0]}?" if close else f"They are {listed(NAMES, 'and')}."
    raise InvalidStrategy(f"There is no built-in strategy {quoted(name)}. {advice}")
