"""The odds pages: every bet's exact figures, for one table or for a preset."""

from fractions import Fraction
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from crapsgame.engine import PRESETS, Limits, Rules
from crapsgame.engine.describe import odds_text, rule_lines
from crapsgame.engine.kinds import Kind
from crapsgame.engine.words import as_key
from crapsgame.lab.exact import percent, player_advantages
from crapsgame.lab.exact_sheet import METHOD, Row, headline_figures, sections
from crapsgame.web.lookup import visible_table

# An edge this large fills its bar. Bets under the other two count as cheap and as middling.
FULL_BAR, CHEAP, MIDDLING = Fraction(1, 5), Fraction(1, 50), Fraction(7, 100)
LONGEST_FRACTION = 13


@require_safe
def preset_odds(request: HttpRequest) -> HttpResponse:
    name = as_key(request.GET.get("preset") or "casino")
    if name not in PRESETS:
        raise Http404("There is no such preset.")
    context = {"preset": name, "presets": list(PRESETS), **_sheet(PRESETS[name], Limits())}
    return render(request, "odds/page.html", context)


@require_safe
def table_odds(request: HttpRequest, code: str) -> HttpResponse:
    table = visible_table(request, code)
    settings = table.settings
    context = {"table": table, **_sheet(settings.rules, settings.limits)}
    return render(request, "odds/page.html", context)


def _sheet(rules: Rules, limits: Limits) -> dict[str, Any]:
    odds = limits.odds if Kind.ODDS in rules.offered else 0
    return {
        "house_rules": [odds_text(odds), *rule_lines(rules)],
        "advantages": player_advantages(rules),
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


urlpatterns = [
    path("odds/", preset_odds, name="odds"),
    path("t/<code>/odds/", table_odds, name="table-odds"),
]
