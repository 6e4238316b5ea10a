"""CSV downloads that a spreadsheet opens as they were meant."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from decimal import Decimal

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

_CHUNK_CHARACTERS = 16 * 1024
# Without it, Excel reads UTF-8 as the local code page.
BYTE_ORDER_MARK = "\ufeff"
# Where the list separator is a semicolon, what follows one starts a cell too.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NUMBER_DATE_OR_TRUTH = re.compile(
    rf"(?=.*\d)(?:[\d\s.,:/%$€£()+-]|e(?=[+-]?\d)|[ap]m|{_MONTH})+|\s*(?:true|false)\s*",
    re.IGNORECASE,
)
_LONGEST_VALUE = 40


def csv_response(
    filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> StreamingHttpResponse:
    """Strings stay text, so pass numbers and times as such. Rows are read as they are sent."""
    response = StreamingHttpResponse(_chunks(header, rows), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"
    response["Cache-Control"] = "private, no-store"
    return response


def amount(cents: int) -> Decimal:
    """Dollars or points, as a number that a spreadsheet can add up."""
    return Decimal(cents).scaleb(-2)


def as_text(text: str) -> str:
    """With an apostrophe before whatever a spreadsheet would run, or turn into a number or date."""
    guarded = _FORMULA.sub(r"\1'", text)
    is_value = len(guarded) <= _LONGEST_VALUE and _NUMBER_DATE_OR_TRUTH.fullmatch(guarded)
    return f"'{text}" if is_value else guarded


def _chunks(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    buffer = io.StringIO()
    buffer.write(BYTE_ORDER_MARK)
    writer = csv.writer(buffer)
    writer.writerow(map(_cell, header))
    for row in rows:
        if buffer.tell() >= _CHUNK_CHARACTERS:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
        writer.writerow(map(_cell, row))
    yield buffer.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
    return as_text(value) if isinstance(value, str) else value
