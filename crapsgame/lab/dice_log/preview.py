"""A sheet as it was understood, small enough to show and to hand back from a job."""

from dataclasses import dataclass, field
from typing import Any

from ..progress import Progress
from .cells import UnreadableLog, cell_at
from .reader import MOST_COLUMNS_ASKED, AmbiguousLog, Upload

_ROWS_SHOWN = 12
_LONGEST_SHOWN = 24
_MOST_LEFT_OUT = 20


@dataclass
class Preview:
    sheet: dict[str, Any] = field(default_factory=dict)  # empty if it has no rows to show
    # If it can't be read:
    fault: str = ""
    is_ambiguous: bool = False
    # If it can:
    summary: str = ""
    in_full: str = ""
    counts: list[int] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def preview(content: bytes | str, columns: str, _progress: Progress) -> Preview:
    sheet: dict[str, Any] = {}
    try:
        upload = Upload(content, columns)
        sheet = _top_of(upload)
        log = upload.read()
    except UnreadableLog as fault:
        return Preview(sheet, str(fault), isinstance(fault, AmbiguousLog))
    more = len(log.left_out) - _MOST_LEFT_OUT
    return Preview(
        sheet,
        summary=log.summary,
        in_full=str(log),
        counts=list(log.counts),
        left_out=[*log.left_out[:_MOST_LEFT_OUT], *[f"and {more:,} more"] * (more > 0)],
    )


def _top_of(upload: Upload) -> dict[str, Any]:
    sheet, shown = upload.sheet, list(upload.columns)[:MOST_COLUMNS_ASKED]
    return {
        "is_list": upload.is_list,
        "headings": [sheet.heading(at)[:_LONGEST_SHOWN] for at in shown],
        "holds": [upload.columns[at] or "?" for at in shown],
        "rows": [
            [cell_at(row, at).text[:_LONGEST_SHOWN] for at in shown]
            for row in sheet.rows[:_ROWS_SHOWN]
        ],
        "more_rows": max(0, len(sheet.rows) - _ROWS_SHOWN),
        "more_columns": len(upload.columns) - len(shown),
    }
