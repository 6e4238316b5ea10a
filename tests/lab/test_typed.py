import pytest

from crapsgame.lab.typed import parse_amount, parse_count, parse_seed


@pytest.mark.parametrize(
    "typed",
    [
        *("1000000", " 1000000\r\n", "1,000,000", "1 000 000", "1\N{NARROW NO-BREAK SPACE}000 000"),
        *(
            "1_000_000",
            "1'000'000",
            "1.000.000",
            "1,000,000.00",
            "1000000.0",
            "+1000000",
            "01000000",
        ),
        *("1e6", "1E+06", "1.00E+06", "0.1e7", "１００００００", "\ufeff1000000", "10,00,000"),
    ],
)
def test_a_million_is_read_however_it_is_typed(typed):
    assert parse_count(typed, "It", 10**9) == 1_000_000


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "is missing") for typed in ("", " \n")),
        *((typed, "from 1 to 1,000,000,000") for typed in ("0", "-5", "−1e3", "1e999", "0e0")),
        *((typed, "whole number") for typed in ("ten", "2.5", "1,5", "1e-1", "10⁶", "nan", "1 2")),
        ("1.000", "ambiguous"),
        ("9" * 41, "at most 40 characters"),
    ],
)
def test_anything_else_gets_one_line_that_says_why(typed, cause):
    with pytest.raises(ValueError, match=f"^It .*{cause}[^\n]*$"):
        parse_count(typed, "It", 10**9)


def test_a_seed_may_be_zero_or_huge_and_is_fresh_when_left_out():
    assert (parse_seed("0"), parse_seed(str(2**64 - 1))) == (0, 2**64 - 1)
    assert len({parse_seed(" ") for _ in range(5)}) > 1


def test_an_amount_is_in_dollars_and_above_nothing():
    assert parse_amount(" $1,000.50", "Unit", 10**6) == 100_050
    with pytest.raises(ValueError, match=r"Unit must be from \$0\.01 to \$10,000, not \$0\."):
        parse_amount("0", "Unit", 10**6)
