"""A table of results, as text, CSV or HTML."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from quizmind.formats.tables import csv_bytes
from quizmind.statistics import Estimate


class Marked(NamedTuple):
    """A guess, and whether it was right."""

    text: str
    right: bool


Cell = str | int | float | Estimate | Marked | None


@dataclass(frozen=True)
class Table:
    name: str  # of its file
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    signed: bool = False  # its estimates are differences

    def text_rows(self) -> list[list[str]]:
        return [[_text(cell) for cell in row] for row in self.rows]

    def as_csv(self) -> bytes:
        """An estimate takes three columns, in percent, and a guess two."""
        columns: list[list[object]] = []
        for title, *cells in zip(self.header, *self.rows, strict=True):
            if any(isinstance(cell, Estimate) for cell in cells):
                for at, end in enumerate(["", " low", " high"]):
                    ends = [round(100 * c[at], 2) if isinstance(c, Estimate) else "" for c in cells]
                    columns.append([f"{title}{end}", *ends])
            elif marked := [cell for cell in cells if isinstance(cell, Marked)]:
                columns.append([title, *(cell.text for cell in marked)])
                columns.append([f"{title} right", *(int(cell.right) for cell in marked)])
            else:
                columns.append([title, *cells])
        return csv_bytes(zip(*columns, strict=True))

    def as_html(self) -> str:
        numeric = [
            any(isinstance(cell, int | float | Estimate) for cell in cells)
            for _, *cells in zip(self.header, *self.rows, strict=True)
        ]

        def line(tag: str, cells: Sequence[str]) -> str:
            kinds = [' class="number"' * is_number for is_number in numeric]
            pairs = zip(kinds, cells, strict=True)
            return f"<tr>{''.join(f'<{tag}{kind}>{cell}</{tag}>' for kind, cell in pairs)}</tr>\n"

        head = line("th", [escape(title) for title in self.header])
        body = "".join(line("td", [self._html(cell) for cell in row]) for row in self.rows)
        return f'<div class="wide"><table>\n{head}{body}</table></div>'

    def _html(self, cell: Cell) -> str:
        if isinstance(cell, Estimate):
            value, _, interval = cell.percent().partition(" ")
            is_clear = self.signed and (cell.low > 0 or cell.high < 0)
            return f"{f'<b>{value}</b>' if is_clear else value} <small>{interval}</small>"
        if isinstance(cell, Marked) and cell.right:
            return f'<b class="right">✓&nbsp;{escape(cell.text)}</b>'
        return escape(_text(cell))


def _text(cell: Cell) -> str:
    if isinstance(cell, Estimate):
        return cell.percent()
    if isinstance(cell, Marked):
        return cell.text
    if isinstance(cell, int):
        return f"{cell:,}"
    return "" if cell is None else str(cell)
