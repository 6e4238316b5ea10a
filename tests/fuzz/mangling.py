"""Seeded ways to spoil a value, a message or a text. FUZZ_SEED and FUZZ_SCALE make a longer run."""

import copy
import json
import os

SEED = int(os.environ.get("FUZZ_SEED", "1"))
SCALE = int(os.environ.get("FUZZ_SCALE", "1"))

TEXTS = [
    *("", " ", "\t\n", "\0", "a\0b", "\ud800", "\udfff x", "\ufeff", "\u202e", "\u200b", "\x1b[2J"),
    *("é", "e\u0301" * 40, "ß", "İ", "ﷺ" * 24, "🎲" * 24, "🎲" * 64, "٣", "²", "１２"),
    *("x" * 24, "x" * 25, "x" * 64, "x" * 65, "x" * 201, "x" * 9000, "9" * 5000),
    *("%", "%s", "%(a)s", "{0}", "{{a}}", "'", '"', "\\", "<b>", "=1+1", "../..", "null", "-1"),
    *("PASS", " pass ", "place_7", "place_", "come_6", "hop_6_1", "hop_7_7", "come_odds_2"),
    *("name = 1", "=", "[[bet]]\nspot = 'pass'", "a = " + "[" * 500),
]
NUMBERS = [
    *(0, -1, 1, 2, 7, 499, 500, 2**31, -(2**31) - 1, 2**63, -(2**63) - 1, 10**12, 10**12 + 1),
    *(10**30, 10**400, 0.5, -0.0, 500.0, 1e308, float("inf"), float("nan")),
]
_OTHERS = [None, True, False, [], {}, [[]], [None], {"type": "bet"}, {"\0": 1}, [[1, 2]] * 101]


def odd_value(chance, like=None):
    """Often of the same type as `like`, which gets it past the schema."""
    pool = TEXTS if isinstance(like, str) else NUMBERS if type(like) is int else None
    if pool is None or chance.random() < 0.3:
        pool = chance.choice((TEXTS, NUMBERS, _OTHERS))
    return copy.deepcopy(chance.choice(pool))


def spoil_message(chance, message):
    """Replaces, removes or adds one value, at any depth."""
    holder, key = chance.choice(list(_places(message)))
    how = chance.random()
    if how < 0.1:
        del holder[key]
    elif how < 0.2 and isinstance(holder, dict):
        holder[chance.choice(("spot", "cents", "seat", "on", *TEXTS[:8]))] = odd_value(chance)
    else:
        holder[key] = odd_value(chance, holder[key])


def spoil_text(chance, text):
    """A frame that is no longer quite JSON, or no longer text."""
    at = chance.randrange(len(text))
    return chance.choice(
        (
            text[:at],
            text[:at] + text[at + 1 :],
            text[:at] + chance.choice('{}[]",:\\\0\n-e9é') + text[at:],
            text + text,
            text.encode(),
            chance.randbytes(40),
            "[" * 8000 + "]" * 8000,
            text[:-1] + ',"cents":' + "[" * 150 + "]" * 150 + "}",
            text[:-1] + ',"cents":' + "9" * 4299 + "}",
            text[:-1] + ',"roll":' + "9" * 9000 + "}",
            text.ljust(16 * 1024 + chance.choice((0, 1, 100_000))),
            json.dumps(odd_value(chance)),
        )
    )


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
