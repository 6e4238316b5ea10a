"""Search that minds neither capitals nor accents. SQLite's own knows only the capitals A to Z."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from django.db.models import Q

SEARCH_LENGTH = 100
# Latin, Greek and Cyrillic, where an accent is often left off.
_ALPHABETS = (*range(0x41, 0x530), *range(0x1E00, 0x2000))


def matching(fields: Sequence[str], typed: str) -> Q:
    """Each word must be in one of the fields, or be the whole of one that starts with "="."""
    term = unicodedata.normalize("NFC", typed[:SEARCH_LENGTH].replace("\0", ""))
    every_word = Q()
    for word in term.split():
        pattern = "".join(_spellings().get(_bare(letter), re.escape(letter)) for letter in word)
        any_field = Q()
        for field in fields:
            is_whole = field.startswith("=")
            any_field |= Q(
                (f"{field[1:]}__iexact", word) if is_whole else (f"{field}__iregex", pattern)
            )
        every_word &= any_field
    return every_word


def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0].lower()


@cache
def _spellings() -> dict[str, str]:
    """By bare letter, a pattern for all its forms."""
    forms: dict[str, str] = {}
    for letter in filter(str.isalpha, map(chr, _ALPHABETS)):
        forms[_bare(letter)] = forms.get(_bare(letter), "") + letter
    return {bare: f"[{letters}]" for bare, letters in forms.items()}
