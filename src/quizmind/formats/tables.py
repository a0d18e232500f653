"""Rows under a header, from delimited text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from quizmind.errors import QuizmindError
from quizmind.formats.details import ID_FIELDS
from quizmind.formats.exam_records import KEY_FIELDS, OPTION_FIELDS, STEM_FIELDS
from quizmind.formats.quizbowl_records import (
    ANSWER_FIELDS,
    SENTENCE_SEPARATOR,
    TEXT_FIELDS,
)
from quizmind.formats.records import Record, field_name

Row = tuple[int, list[str]]  # its number, and its cells

_DELIMITERS = ",\t;|"
_HEADER_SEARCH = 100  # rows
_LONGEST_NAME = 40
_IYYER_COLUMNS = ["id", "fold", "category", "answer", "text"]
_TEXT_NAMES = frozenset([*STEM_FIELDS, *TEXT_FIELDS])
_OTHER_NAMES = frozenset([*ANSWER_FIELDS, *KEY_FIELDS, *ID_FIELDS, *OPTION_FIELDS, "page", "type"])
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def delimited_records(path: Path, text: str) -> Iterator[Record]:
    if not text.strip():
        return iter(())
    delimiter = find_delimiter(text)
    if delimiter is None:
        raise no_header(path)
    return table_records(f"{path}, line", with_header(delimited_rows(path, text, delimiter)))


def find_delimiter(text: str) -> str | None:
    """The separator under which a header appears."""
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            reader = csv.reader(
                io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True
            )
            if with_header(list(enumerate(islice(reader, _HEADER_SEARCH)))):
                return delimiter
    return None


def with_header(rows: list[Row]) -> list[Row]:
    """The rows from the header on, if there is one. Iyyer's layout is known without its header."""
    for at, (number, cells) in enumerate(rows[:_HEADER_SEARCH]):
        names = [field_name(cell) for cell in cells if 0 < len(cell.strip()) < _LONGEST_NAME]
        if not _TEXT_NAMES.isdisjoint(names) and (not _OTHER_NAMES.isdisjoint(names)):
            return rows[at:]
        if (
            len(cells) == len(_IYYER_COLUMNS)
            and SENTENCE_SEPARATOR in cells[-1]
            and cells[0].isdigit()
        ):
            return [(number, _IYYER_COLUMNS), *rows[at:]]
    return []


def as_text_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{text}" if text.lstrip("' ").startswith(_FORMULA_STARTS) else text


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Results for a spreadsheet. Excel needs the byte order mark to see UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [as_text_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return file.getvalue().encode("utf-8-sig", "replace")


def _from_text_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and as_text_cell(cell[1:]) == cell else cell


def no_header(path: Path) -> QuizmindError:
    return QuizmindError(
        f'{path}: there is no header row. Name the columns, such as "question" and "answer".'
    )


def table_records(place: str, rows: list[Row]) -> Iterator[Record]:
    """The first row is the header. Empty rows and repeats of the header are passed over."""
    (number, first), *body = rows
    header = _column_names(first, f"{place} {number}")
    for number, cells in body:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise QuizmindError(
                f"{place} {number}: the row has more cells than the header. "
                "Put quotation marks around text that holds the separator."
            )
        if any(map(str.strip, cells)) and cells != first:
            padded = [*map(_from_text_cell, cells), *[""] * (len(header) - len(cells))]
            yield Record(dict(zip(header, padded, strict=False)), f"{place} {number}")


def _column_names(cells: Sequence[str], place: str) -> list[str]:
    names = [field_name(cell) for cell in cells]
    named = [name for name in names if name]
    if len(set(named)) < len(named):
        twice = next(name for name in named if named.count(name) > 1)
        raise QuizmindError(f'{place}: two columns are called "{twice}". Rename one.')
    return names


def delimited_rows(path: Path, text: str, delimiter: str) -> list[Row]:
    # Tab-separated files are often written without quoting, and then a quotation mark is text.
    for quoted in (True, False) if delimiter == "\t" else (True,):
        reader = csv.reader(
            io.StringIO(text),
            delimiter=delimiter,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            strict=True,
            skipinitialspace=True,
        )
        rows: list[Row] = []
        line = 1
        with suppress(csv.Error):
            for cells in reader:
                rows.append((line, cells))
                line = reader.line_num + 1
            return rows
    raise QuizmindError(
        f"{path}, line {line}: a quoted cell isn't closed properly, or is far too long. "
        "Close it, and double any quotation marks inside it."
    )
