"""From rows of cells to throws. Where two readings are possible, it asks and doesn't guess."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile

from crapsgame.engine.dice import FACES, TOTALS
from crapsgame.engine.words import listed

from .cells import Cell, Row, UnreadableLog, read_rows
from .columns import Holds, read_header

MAX_THROWS = 100_000
KINDS = ("auto", "pairs", "totals")

_SUMMARY = re.compile(r"(?i)(grand )?(total|sum|average|mean|median|mode|count)s?\b|n ?[=:]?$")
_NO_VALUE = re.compile(r"(?i)nan|-?inf|n/?a|null|none|#.+[!?]|#n/a")
_GROUPED = re.compile(r"[1-9]\d{0,2}[, '’]\d{3}")
_DATE = re.compile(r"\d\d?[- .]+[a-z]{3}\.?|[a-z]{3}[- ]\d\d?|\d+[-/.]\d+[-/.]\d+", re.IGNORECASE)
_CHOOSE = "Choose “pairs” or “totals”"
_LINES_NAMED = 5
# Fewer rows than this may count 1, 2, 3 by chance.
_SURELY_NUMBERED = 7

# Totals, each with how often it came.
_Tally = Iterator[tuple[int, int]]


@dataclass(frozen=True)
class DiceLog:
    counts: tuple[int, ...]  # of the totals 2 to 12
    read_as: str
    lines_left_out: tuple[int, ...]

    @property
    def throws(self) -> int:
        return sum(self.counts)

    def __str__(self) -> str:
        said = f"Read {self.throws:,} throw{'s' * (self.throws != 1)}, as {self.read_as}."
        if not (lines := self.lines_left_out):
            return said
        more = [f"{len(lines) - _LINES_NAMED:,} more"] if len(lines) > _LINES_NAMED else []
        named = listed([*lines[:_LINES_NAMED], *more], "and")
        return f"{said} Left out line{'s' * (len(lines) > 1)} {named}, with no throw."


def read_dice_log(content: bytes | str, kind: str = "auto") -> DiceLog:
    """`kind` says what numbers with no header are. Raises UnreadableLog."""
    rows = read_rows(content)
    header, start = _find_header(rows)
    data = _data_rows(rows[start:], header)
    if not data:
        raise UnreadableLog("No throws were found. Give pairs such as 3-4, or totals such as 7.")
    read_as, tally = _by_header(data, header, kind) if header else _by_shape(data, kind)
    counts: Counter[int] = Counter()
    for total, times in tally:
        counts[total] += times
    if not 0 < counts.total() <= MAX_THROWS:
        raise UnreadableLog(f"A log must have from 1 to {MAX_THROWS:,} throws.")
    used = {row.line for row in data}
    left_out = tuple(row.line for row in rows[start:] if row.line not in used)
    return DiceLog(tuple(counts[total] for total in TOTALS), read_as, left_out)


def _find_header(rows: list[Row]) -> tuple[dict[int, Holds], int]:
    """The header that names most columns above the throws, and the index of the next row."""
    found: tuple[dict[int, Holds], int] = {}, 0
    for index, row in enumerate(rows):
        header = read_header(row)
        if header and len(header) >= len(found[0]):
            found = header, index + 1
        elif _numbers_in(row) > (0 if found[0] else len(row.filled) / 2):
            break
    return found


def _numbers_in(row: Row) -> int:
    return sum(bool(cell.numbers) for cell in row.cells)


def _data_rows(rows: list[Row], header: dict[int, Holds]) -> list[Row]:
    """Without titles, repeated headers, notes and the sums under the data."""

    def is_words(row: Row) -> bool:
        first = row.filled[0].text
        if _SUMMARY.match(first) or read_header(row):
            return True
        return not _numbers_in(row) and not _looks_like_a_slip(first)

    data = [row for row in rows if not is_words(row)]
    # With no header, a title such as "Period, 3" is told by having words where the rest don't.
    if not header and data and _numbers_in(data[-1]) == len(data[-1].filled):
        return list(dropwhile(lambda row: _is_label(row.filled[0]), data))
    return data


def _looks_like_a_slip(text: str) -> bool:
    """Such as "7o" or "#N/A": a throw was meant, so it must be reported and not passed over."""
    mistyped = text[0].isdigit() and not re.search(r"[^\W\d]{4}", text)
    return bool(mistyped or _NO_VALUE.fullmatch(text))


def _is_label(cell: Cell) -> bool:
    return not (cell.numbers or re.search(r"\d", cell.text) or _looks_like_a_slip(cell.text))


def _by_header(rows: list[Row], header: dict[int, Holds], kind: str) -> tuple[str, _Tally]:
    def columns(holds: Holds) -> list[int]:
        return [at for at, each in header.items() if each is holds]

    faces, totals, counts = columns(Holds.FACE), columns(Holds.TOTAL), columns(Holds.COUNT)
    throws = [at for at in columns(Holds.THROW) if not _numbers_rows(rows, at, least=2)]
    if len(faces) % 2:
        raise UnreadableLog("The header must name two dice, such as “Die 1” and “Die 2”.")
    if counts and not _numbers_rows(rows, counts[0], least=_SURELY_NUMBERED):
        return "totals with their counts", _counted(rows, faces or (totals + throws)[:1], counts)
    if faces:
        return "pairs", _pairs_in_columns(rows, faces, totals)
    if totals:
        return "totals", ((_total(row, cell), 1) for row, cell in _cells(rows, totals))
    kept = [at for at in _columns(rows) if header.get(at) not in (Holds.LABEL, Holds.COUNT)]
    kept = [at for at in kept if at in throws or at not in header]
    if len(throws) == 1:
        return _by_shape(_only(rows, throws), kind, "totals")
    return _by_shape(_only(rows, kept), kind)


def _by_shape(rows: list[Row], kind: str, one_column: str = "auto") -> tuple[str, _Tally]:
    """With no header to go by."""
    columns = [at for at in _columns(rows) if not _is_words(rows, at)]
    if len(columns) > 1 and _numbers_rows(rows, columns[0], least=_SURELY_NUMBERED):
        del columns[0]
    cells = list(_cells(rows, columns))
    for row, cell in cells:
        _require_numbers(row, cell)
    if any(len(cell.numbers) == 2 for _, cell in cells):
        if len(columns) == 2 and all(len(row.at(columns[1]).numbers) == 1 for row in rows):
            return "pairs", _pairs_in_columns(rows, columns[:1], columns[1:])
        return "pairs", ((_pair(row, cell), 1) for row, cell in cells)
    if kind != "totals" and len(columns) == 3 and _mostly_add_up(rows, columns):
        return "pairs", _pairs_in_columns(rows, columns[:2], columns[2:])
    if kind == "auto" and len(columns) == 2 and _lists_every_total(rows, columns[0]):
        return "totals with their counts", _counted(rows, columns[:1], columns[1:])
    if kind == "auto":
        kind = _guess(cells, len(columns), one_column)
    if kind == "totals":
        return "totals", ((_total(row, cell), 1) for row, cell in cells)
    if len(columns) == 2:
        return "pairs", _pairs_in_columns(rows, columns, [])
    return "pairs", _pairs_in_order(cells)


def _guess(cells: list[tuple[Row, Cell]], width: int, one_column: str) -> str:
    large = sum(cell.numbers[0] > max(FACES) for _, cell in cells)
    has_ones = any(cell.numbers[0] == 1 for _, cell in cells)
    is_column_of_totals = width == 1 and (large or one_column == "totals") and not has_ones
    if large and all(_is_run_together(cell) for _, cell in cells):
        if any(cell.numbers[0] not in TOTALS for _, cell in cells):
            return "pairs"
    elif width == 2:
        if large * 4 < len(cells):  # a few large numbers are slips, which reading them names
            return "pairs"
        if len(cells) % 2 and not has_ones:  # a list that was broken into lines
            return "totals"
    elif is_column_of_totals or large * 4 >= len(cells):
        return "totals"
    raise UnreadableLog(
        f"These numbers could be single dice or the totals of two. {_CHOOSE}, "
        "or add a header row such as “Die 1, Die 2” or “Total”."
    )


def _columns(rows: list[Row]) -> list[int]:
    return sorted({at for row in rows for at, cell in enumerate(row.cells) if cell.text})


def _only(rows: list[Row], columns: list[int]) -> list[Row]:
    return [Row(row.line, [cell for _, cell in _cells([row], columns, True)]) for row in rows]


def _cells(rows: list[Row], columns: list[int], empty: bool = False) -> Iterator[tuple[Row, Cell]]:
    wanted = set(columns)
    for row in rows:
        for at, cell in enumerate(row.cells):
            if at in wanted and (empty or cell.text):
                yield row, cell


def _is_words(rows: list[Row], column: int) -> bool:
    """Whether the column holds names, notes or times. A lone word is a slip."""
    texts = [row.at(column) for row in rows[:50]]
    is_named = sum(bool(cell.text and not cell.numbers) for cell in texts) > 1
    others = any(cell.numbers for cell in rows[0].cells)
    return is_named and others and not any(cell.numbers for cell in texts)


def _numbers_rows(rows: list[Row], column: int, least: int) -> bool:
    """Whether the column only counts the rows, from 0 or 1."""
    numbers = (row.at(column).numbers for row in rows)
    first = rows[0].at(column).numbers
    if len(rows) < least or first not in ((0,), (1,)):
        return False
    return all(each == (n,) for n, each in enumerate(numbers, first[0]))


def _mostly_add_up(rows: list[Row], columns: list[int]) -> bool:
    first, second, total = columns
    adding = (
        sum(row.at(first).numbers + row.at(second).numbers) == sum(row.at(total).numbers)
        for row in rows
    )
    return len(rows) > 1 and sum(adding) > len(rows) * 0.6


def _lists_every_total(rows: list[Row], column: int) -> bool:
    return [row.at(column).numbers for row in rows] == [(total,) for total in TOTALS]


def _pairs_in_columns(rows: list[Row], faces: list[int], totals: list[int]) -> _Tally:
    for row in rows:
        thrown = [
            _thrown(row, faces[at : at + 2])
            for at in range(0, len(faces), 2)
            if any(row.at(column).text for column in faces[at : at + 2])
        ]
        written = row.at(totals[0]) if len(totals) == 1 and len(faces) <= 2 else None
        # A formula that was filled down past the last throw shows 0.
        if written and written.text and (thrown or written.numbers != (0,)):
            total = _total(row, written)
            if thrown and thrown != [total]:
                raise row.fault(f"the dice add up to {thrown[0]}, but the total says {written}.")
            thrown = [total]
        yield from ((total, 1) for total in thrown)


def _thrown(row: Row, columns: list[int]) -> int:
    if len(columns) == 1:
        return _pair(row, row.at(columns[0]))
    return sum(_face(row, row.at(column)) for column in columns)


def _pairs_in_order(cells: list[tuple[Row, Cell]]) -> _Tally:
    if all(_is_run_together(cell) for _, cell in cells):
        return ((_pair(row, cell), 1) for row, cell in cells)
    faces = [_face(row, cell) for row, cell in cells]
    if len(faces) % 2:
        raise UnreadableLog(f"There are {len(faces):,} faces, so one throw lacks its second die.")
    return ((first + second, 1) for first, second in zip(faces[::2], faces[1::2], strict=True))


def _counted(rows: list[Row], throws: list[int], counts: list[int]) -> _Tally:
    if len(throws) not in (1, 2):
        raise UnreadableLog("Beside the counts there must be a column named “Total”.")
    for row in rows:
        total = _thrown(row, throws) if len(throws) == 2 else _total(row, row.at(throws[0]))
        for _, cell in _cells([row], counts):
            yield total, _count(row, cell)


def _count(row: Row, cell: Cell) -> int:
    if re.fullmatch(r"\d{1,3}\.\d{3}", cell.text):
        raise row.fault(f"the count {cell} is ambiguous. Write it with digits alone.")
    if _GROUPED.fullmatch(cell.text):
        return int(re.sub(r"\D", "", cell.text))
    if len(cell.numbers) != 1:
        raise row.fault(f"{cell} is not a count. Give a whole number, such as 1200.")
    return cell.numbers[0]


def _is_run_together(cell: Cell) -> bool:
    return bool(re.fullmatch("[1-6]{2}", cell.text))


def _require_numbers(row: Row, cell: Cell) -> None:
    if not cell.text:
        raise row.fault("a number is missing.")
    if not cell.numbers and _DATE.fullmatch(cell.text):
        raise row.fault(
            f"{cell} is a date. A spreadsheet turns 3-4 into one: give each die its own column."
        )
    if not cell.numbers:
        raise row.fault(f"{cell} is not a throw. Give pairs such as 3-4, or totals such as 7.")


def _face(row: Row, cell: Cell) -> int:
    _require_numbers(row, cell)
    if len(cell.numbers) != 1 or cell.numbers[0] not in FACES:
        raise row.fault(f"a die shows 1 to 6, not {cell}.")
    return cell.numbers[0]


def _pair(row: Row, cell: Cell) -> int:
    _require_numbers(row, cell)
    faces = tuple(map(int, cell.text)) if _is_run_together(cell) else cell.numbers
    if len(faces) != 2 or not all(face in FACES for face in faces):
        raise row.fault(f"{cell} is not a pair of faces from 1 to 6, as the other throws are.")
    return sum(faces)


def _total(row: Row, cell: Cell) -> int:
    _require_numbers(row, cell)
    if len(cell.numbers) == 2:
        return _pair(row, cell)
    if cell.numbers[0] not in TOTALS:
        raise row.fault(f"two dice total 2 to 12, not {cell}.")
    return cell.numbers[0]
