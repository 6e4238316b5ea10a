"""Names and lines that people type."""

import re
import unicodedata

from .errors import Refusal

# Scripts and emoji need these two invisible characters. Others could hide or reorder text.
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"
_UNSEEN = re.compile(f"[{_JOINERS}{_BLANK_LETTERS} ]")
_UNPRINTABLE = ("Cc", "Cf", "Cs")
# A flag such as Scotland's is a black flag and invisible tags, which are kept only there.
_FLAG_OR_LETTER = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{2,7}\U000e007f|.", re.DOTALL)
# Where Unicode adds emoji and letters, which phones know before Python does.
_GROWING_PLANES = range(0x1_0000, 0x4_0000)


def tidy(typed: str, what: str, most: int) -> str:
    """One line of visible text, with single spaces. `what` names it in a refusal."""
    if len(typed) <= 20 * most:
        composed = unicodedata.normalize("NFC", " ".join(typed.split()))
        kept = (
            letter
            for letter in _FLAG_OR_LETTER.findall(composed)
            if letter in _JOINERS or unicodedata.category(letter[0]) not in _UNPRINTABLE
        )
        typed = " ".join("".join(kept).split())
    if len(typed) > most:
        raise Refusal("malformed", f"A {what} can be at most {most} characters long.")
    if not any(map(_is_visible, typed)):
        raise Refusal("malformed", f"Type a {what}.")
    return typed


def likeness(name: str) -> str:
    """Equal for two names that a person would take for the same."""
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", name).casefold())


def _is_visible(letter: str) -> bool:
    category = unicodedata.category(letter)
    if category == "Cn":
        return ord(letter) in _GROWING_PLANES
    return category[0] in "LNPS" and letter not in _BLANK_LETTERS
