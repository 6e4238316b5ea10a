from datetime import datetime, timedelta, timezone

import pytest

from crapsgame.web.spreadsheet import amount, as_text, csv_response


@pytest.mark.parametrize(
    "text",
    [
        *("=1+1", "+cmd", "-2+3", "@SUM(A1)", "  =1", "＝1"),
        *("007", "3-4", "1/2", "1E5", "12:30", "50%", "$5", "Mar 1", "TRUE"),
    ],
)
def test_what_a_spreadsheet_would_run_or_convert_is_marked_as_text(text):
    assert as_text(text) == f"'{text}"


def test_a_formula_cannot_hide_behind_another_countrys_separator():
    assert as_text("a;=1+1") == "a;'=1+1"


@pytest.mark.parametrize("text", ["", "Ann", "May", "Place 6", "R2-D2", "a = b", "Ann-Marie", "李"])
def test_ordinary_text_is_left_alone(text):
    assert as_text(text) == text


def test_a_download_is_marked_as_utf_8_and_keeps_numbers_and_times_usable():
    at = datetime(2030, 1, 2, 5, 4, 5, 678, timezone(timedelta(hours=2)))
    response = csv_response("é.csv", ["a", "b"], [['Zoë, "Z"', amount(-750), -3, None, at]])
    assert response.getvalue() == (
        '\ufeffa,b\r\n"Zoë, ""Z""",-7.50,-3,,2030-01-02 03:04:05\r\n'.encode()
    )
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''%C3%A9.csv"


def test_a_long_download_starts_before_its_last_row_is_read():
    numbers = iter(range(50_000))
    chunks = iter(csv_response("long.csv", ["n"], ([number] for number in numbers)))
    first = next(chunks)
    assert numbers.__length_hint__() > 0
    whole = first + b"".join(chunks)
    assert whole.split()[1:] == [b"%d" % number for number in range(50_000)]
