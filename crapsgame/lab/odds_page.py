"""What an odds page shows, in plain values that a job can hand back."""

from fractions import Fraction
from typing import Any

from crapsgame.engine import Limits, Rules
from crapsgame.engine.describe import odds_text, rule_lines
from crapsgame.engine.kinds import Kind

from .exact import percent, player_advantages
from .exact_sheet import METHOD, Row, headline_figures, sections
from .progress import Progress

# An edge this large fills its bar. Bets under the other two count as cheap and as middling.
FULL_BAR, CHEAP, MIDDLING = Fraction(1, 5), Fraction(1, 50), Fraction(7, 100)
LONGEST_FRACTION = 13


def sheet(rules: Rules, limits: Limits, _progress: Progress) -> dict[str, Any]:
    odds = limits.odds if Kind.ODDS in rules.offered else 0
    return {
        "house_rules": [odds_text(odds), *rule_lines(rules)],
        "advantages": [advantage.sentence for advantage in player_advantages(rules)],
        "figures": headline_figures(rules, limits),
        "sections": [
            {"title": title, "note": note, "rows": [_row(row) for row in rows]}
            for title, note, rows in sections(rules, limits)
        ],
        "method": METHOD,
    }


def _row(row: Row) -> dict[str, Any]:
    odds, edge = row.odds, row.odds.house_edge
    exact = str(edge).replace("-", "\N{MINUS SIGN}")
    return {
        "name": row.name,
        "pays": row.pays,
        "direct": row.direct,
        "favours_player": row.favours_player,
        "only_when_late": edge >= 0,
        "edge": percent(edge),
        "exact": exact if edge and len(exact) <= LONGEST_FRACTION else "",
        "bar": percent(min(max(edge / FULL_BAR, Fraction(0)), Fraction(1))),
        "tone": "cheap" if edge < CHEAP else "middling" if edge < MIDDLING else "dear",
        "cells": [
            ("Win", percent(odds.win)),
            ("Lose", percent(odds.lose)),
            ("Push", percent(odds.push) if odds.push else ""),
            ("Per roll", percent(odds.edge_per_roll)),
            ("Rolls", f"{float(odds.rolls):.2f}"),
            ("Std dev", f"{odds.standard_deviation:.2f}"),
        ],
    }
