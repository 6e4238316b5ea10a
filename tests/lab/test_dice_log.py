import random
from collections import Counter

import pytest

from crapsgame.lab.dice_log import KINDS, MAX_BYTES, UnreadableLog, read_dice_log


def totals(content, kind="auto"):
    counts = read_dice_log(content, kind).counts
    return [total for total, count in enumerate(counts, start=2) for _ in range(count)]


# Each holds the throws 1-2, 3-4 and 6-6.
@pytest.mark.parametrize(
    "content",
    [
        "1-2, 3-4, 6-6",
        "1-2 3-4 6-6",
        "1 - 2\n3 – 4\n6+6\n",
        "1 and 2; 3 and 4; 6 and 6",
        "(1, 2), (3, 4), (6, 6)",
        "1,2 3,4 6,6",
        "1 2, 3 4, 6 6",
        "12 34 66",
        "1 2\n3 4\n6 6",
        "1. 1-2\n2. 3-4\n3. 6-6",
        "Roll 1: 3\nRoll 2: 7\nRoll 3: 12",
        "１，２\n３，４\n６，６",
        "3, 7, 12",
        "3 7 12",
        "3, 7,\n12,",
        "three\nseven\ntwelve",
        "1,2\r\n3,4\r\n6,6\r\n",
        "1;2\r3;4\r6;6",
        "1\t2\n\n\t\n3\t4\n6\t6",
        "1|2\n3|4\n6|6",
        "1,0;2,0\n3,0;4,0\n6,0;6,0",
        '"1","2"\n"3.0","4.0"\n="6",\'6',
        "1E+00,2E+00\n3E+00,4E+00\n6E+00,6E+00",
        "1,2,3\n3,4,7\n6,6,12",
        "sep=;\nDie 1;Die 2\n1;2\n3;4\n6;6",
        "Die 1 Die 2\n1 2\n3 4\n6 6",
        "Our dice, period 3\n,,\nRed,Blue,\n1,2,\n,,\n3,4,\n6,6,\n,,\n",
        "Period,3\n1,2\n3,4\n6,6",
        "Dice rolls\nRoll #,Die 1,Die 2,Sum\n1,1,2,3\n2,3,4,7\n3,6,6,12\n4,,,0\nTotal,10,12,22",
        "Name,Total\nAda,3\nBo,7\nChen,12\nAverage,7.33",
        "Ada,1,2\nBo,3,4\nChen,6,6",
        "Throw,Result\n1,3\n2,7\n3,12",
        "Total,Frequency\n3,1\n5,0\n7,1\n12,1",
        "# thrown on Monday\nDé 1;Dé 2\n1;2\n3;4\n6;6".encode("cp1252"),
        "Die 1\tDie 2\r\n1\t2\r\n3\t4\r\n6\t6".encode("utf-16"),
        "Total\n3\n7\n12".encode("utf-8-sig"),
    ],
)
def test_throws_read_the_same_however_they_were_typed_or_saved(content):
    assert totals(content) == [3, 7, 12]


def test_a_column_that_numbers_the_rows_is_not_taken_for_throws():
    assert totals("".join(f"{n},7\n" for n in range(1, 9))) == [7] * 8


def test_a_tally_may_group_its_thousands():
    assert read_dice_log('Total,Count\n7,"1,200"\n8,1 000').counts[5:7] == (1200, 1000)


def test_a_tally_of_every_total_needs_no_header():
    assert read_dice_log("".join(f"{t},{t + 1}\n" for t in range(2, 13))).counts == tuple(
        range(3, 14)
    )


def test_small_numbers_in_a_list_are_read_only_once_their_kind_is_given():
    with pytest.raises(UnreadableLog, match="single dice or the totals"):
        totals("2 3 4 6")
    assert totals("2 3 4 6", "pairs") == [5, 10]
    assert totals("2 3 4 6", "totals") == [2, 3, 4, 6]


def test_lines_that_were_passed_over_are_named():
    said = str(read_dice_log("Total\n7\nfell off the desk\n8"))
    assert said == "Read 2 throws, as totals. Left out line 3, with no throw."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "No throws were found"),
        ("Die 1,Die 2\n", "No throws were found"),
        ("1,2\n3,7\n2,2\n1,1", 'Line 2: a die shows 1 to 6, not "7"'),
        ("Total\n7\n13", 'Line 3: two dice total 2 to 12, not "13"'),
        ("Total\n7\n#N/A\n8", 'Line 3: "#N/A" is not a throw'),
        ("Die 1,Die 2\nn/a,2\n1,1", 'Line 2: "n/a" is not a throw'),
        ("NaN,2\n1,1\n3,4", 'Line 1: "NaN" is not a throw'),
        ("Die 1,Die 2\n1,2\n3,", "Line 3: a number is missing"),
        ("Die 1,Die 2,Total\n1,2,3\n3,4,8", "Line 3: the dice add up to 7"),
        ("Throw\n03-Apr\n06-Jun", 'Line 2: "03-Apr" is a date'),
        ("3-4, 7, 2-2", 'Line 1: "7" is not a pair'),
        ("Total,Count\n7,1.200", "ambiguous"),
        ("Total,Count\n7,100001", "1 to 100,000 throws"),
        ("11 12 12", "single dice or the totals"),
        ('1,2\n"3,4\n5,6\n1,1\n', "quotation mark"),
        (b"PK\x03\x04rest", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        pytest.param(b"7\n" * (MAX_BYTES // 2 + 1), "at most 1 MiB", id="too large"),
    ],
)
def test_a_log_that_cannot_be_trusted_is_refused_with_its_cause(content, cause):
    with pytest.raises(UnreadableLog, match=cause):
        read_dice_log(content)


def random_log(source):
    throws = [(source.randint(1, 6), source.randint(1, 6)) for _ in range(source.randint(8, 40))]
    throws.append((5, 6))  # so that bare totals can't pass for faces
    header, row = source.choice(
        [
            (["Die 1", "Die 2"], lambda n, a, b: [a, b]),
            (["Roll", "Name", "red", "blue", "SUM"], lambda n, a, b: [n, "Zoé", a, b, a + b]),
            (["Total"], lambda n, a, b: [a + b]),
            (["Throw"], lambda n, a, b: [f"{a}-{b}"]),
            (["#", "Total"], lambda n, a, b: [n, a + b]),
        ]
    )
    rows = [row(n, *throw) for n, throw in enumerate(throws, start=1)]
    rows = [header, *rows] if source.random() < 0.7 else rows
    for _ in range(source.randrange(3)):
        rows.insert(source.randrange(len(rows)), [""] * len(header))
    rows = [["Dice experiment, 2B"], *rows] if source.random() < 0.5 else rows
    separator, quote = source.choice(",;\t|"), source.choice(["", '"'])
    lines = (separator.join(f"{quote}{cell}{quote}" for cell in cells) for cells in rows)
    text = source.choice(["\n", "\r\n", "\r"]).join(lines)
    return text.encode(source.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])), throws


def test_any_mix_of_layout_separator_and_encoding_gives_the_right_counts():
    source = random.Random(6)
    for _ in range(400):
        content, throws = random_log(source)
        assert Counter(totals(content)) == Counter(map(sum, throws)), content


def test_damaged_logs_are_read_or_refused_and_never_crash():
    source, outcomes = random.Random(7), Counter()
    junk = [b'"', b"\0", b"\n", b",", b";", b"-", b"9" * 30, b"\xff\xfe", b"Total", b"Count", b"#"]
    for _ in range(1500):
        content = bytearray(random_log(source)[0])
        for _ in range(source.randint(1, 5)):
            at = source.randrange(len(content) + 1)
            content[at : at + source.choice([0, 1, 9, 200])] = source.choice(
                [*junk, source.randbytes(2)]
            )
        try:
            outcomes[read_dice_log(bytes(content), source.choice(KINDS)).throws > 0] += 1
        except UnreadableLog as error:
            outcomes["refused"] += len(str(error)) < 250
    assert outcomes[True] > 50 and outcomes[True] + outcomes["refused"] == 1500
