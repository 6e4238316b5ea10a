"""Small pieces of the engine's sentences."""

import re
import reprlib
from collections.abc import Iterable
from fractions import Fraction

QUOTE_LENGTH = 40


def listed(items: Iterable[object], joiner: str = "or") -> str:
    """As in "2, 3 or 12"."""
    *rest, last = [str(item) for item in items]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def ratio_text(ratio: Fraction) -> str:
    return f"{ratio.numerator}:{ratio.denominator}"


def printable(text: str) -> str:
    """Without the control characters that could rewrite a terminal or a log."""
    return "".join(character if character.isprintable() else "?" for character in text)


def quoted(value: object) -> str:
    """Someone's input as JSON would spell it, cut short enough for a message."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int) and abs(value) >= 10**QUOTE_LENGTH:
        return "a number that large"
    text = value if isinstance(value, str) else reprlib.repr(value)
    text = printable(text[: QUOTE_LENGTH + 1])
    if len(text) > QUOTE_LENGTH:
        text = text[:QUOTE_LENGTH] + "…"
    return f'"{text}"' if isinstance(value, str) else text


def as_key(typed: str) -> str:
    """Fold case, apostrophes, spaces and hyphens: "Don't Pass" becomes "dont_pass"."""
    bare = re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", typed.casefold())
    return re.sub(r"[\s_-]+", "_", bare.strip())
