"""The house edges that a table's settings give, for the side of its form."""

from typing import Any

from crapsgame.lab.exact import percent, player_advantages
from crapsgame.lab.exact_sheet import offered_spots, sections
from crapsgame.models import TableSettings


def edges(settings: TableSettings) -> dict[str, Any]:
    rules, limits = settings.rules, settings.limits
    offered = offered_spots(rules, limits)
    groups = []
    for section in sections(rules, limits):
        rows = [
            (row.name, percent(row.odds.house_edge), row.favours_player)
            for row in section.rows
            if row.direct
        ]
        if len(rows) > 1 and not any(row.odds.house_edge for row in section.rows):
            rows = [("Every one", *rows[0][1:])]
        if rows:
            groups.append((section.title, rows))
    warnings = [each.sentence for each in player_advantages(rules) if each.outcome in offered]
    return {"groups": groups, "warnings": warnings}
