"""The body of a Word document, with its tables and text boxes, in the order of reading."""

import io
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import docx
from docx.oxml.exceptions import InvalidXmlError
from docx.oxml.ns import qn

from quizmind.errors import QuizmindError
from quizmind.formats.documents.equations import word_equation
from quizmind.formats.documents.lines import Cell, Line, tidied, with_wrapping
from quizmind.formats.documents.symbols import as_drawn
from quizmind.formats.documents.word.numbers import Numbers
from quizmind.formats.documents.word.styles import Look, Styles, local_name
from quizmind.runtime.files import read_archive
from quizmind.text.markup import PICTURE, Styled

_DAMAGE = (KeyError, ValueError, SyntaxError, AttributeError, RecursionError, InvalidXmlError)
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tracked deletions, properties, and the copy of a shape that is kept for older programs.
_NOT_TEXT = ("del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback")
_PICTURES = ("blip", "imagedata", "chart", "relIds", "wgp")  # the last two: SmartArt, and groups


def docx_lines(path: Path) -> list[Line]:
    content = read_archive(path)
    try:
        document = docx.Document(io.BytesIO(content))
        comments = [
            Line(Styled.of(comment.text), f"comment {at}", left_out="a comment")
            for at, comment in enumerate(document.comments, 1)
        ]
        lines = tidied([*_Body(document).blocks(document.element.body, None), *comments])
    except _DAMAGE as error:
        raise QuizmindError(
            f"{path}: Word can't have saved this. Save it again as .docx."
        ) from error
    return with_wrapping(lines)  # text that was pasted from a PDF keeps its line breaks


def seen_runs(document: Any) -> Iterator[Any]:
    """The runs whose text is read, in the document's order."""
    styles = Styles(document)
    for run in document.element.body.iter(qn("w:r")):
        above = list(run.iterancestors())
        style = next((each.style for each in above if local_name(each) == "p"), None)
        is_text = not any(local_name(each) in _NOT_TEXT for each in above)
        if is_text and styles.look(style, run.find(qn("w:rPr"))).is_seen:
            yield run


class _Body:
    def __init__(self, document: Any) -> None:
        self._styles, self._numbers = Styles(document), Numbers(document)
        self._paragraphs, self._tables = count(1), count(1)

    def blocks(self, parent: Any, cell: Cell | None) -> Iterator[Line]:
        for element in parent:
            name = local_name(element)
            if name == "p":
                yield from self._paragraph(element, cell)
            elif name == "tbl":
                table = next(self._tables)
                for row, cells in enumerate(_within(element, "tr")):
                    for column, own in enumerate(_within(cells, "tc")):
                        yield from self.blocks(own, Cell(table, row, column))
            elif name not in _NOT_TEXT:
                yield from self.blocks(element, cell)

    def _paragraph(self, paragraph: Any, cell: Cell | None) -> Iterator[Line]:
        style = paragraph.style
        is_heading = (style or "").lower().startswith(("heading", "title", "subtitle"))
        place = f"paragraph {next(self._paragraphs)}"
        seen: list[Styled] = []
        unseen: list[str] = []
        for text, look in self._pieces(paragraph, style):
            if look.is_seen:
                seen.append(Styled.of(text.replace("\xa0", " "), look.style))
            else:
                unseen.append(text)
        whole = Styled.join(seen).strip(" \t")
        label = self._numbers.label([*(s.pPr for s in self._styles.chain(style)), paragraph.pPr])
        if label and (whole.text.strip() or (cell and not unseen)):
            whole = Styled.join([Styled.of(f"{label} "), whole.strip()])
        if whole.text or not unseen:
            for row in whole.split(re.finditer("\n", whole.text)):
                yield Line(row, place, is_heading=is_heading, cell=cell)
        if "".join(unseen).strip():
            yield Line(Styled.of("".join(unseen)), place, left_out="struck out or hidden")
        for box in _within(paragraph, "txbxContent"):
            yield from self.blocks(box, cell)

    def _pieces(self, parent: Any, style: str | None) -> Iterator[tuple[str, Look]]:
        for element in parent:
            name = local_name(element)
            if name == "r":
                look = self._styles.look(style, element.find(qn("w:rPr")))
                yield "".join(_run_text(child, look.font) for child in element), look
            elif name == "oMath":
                before = element.getprevious()
                follows_a_digit = before is not None and str(before.text)[-1:].isdigit()
                equation = word_equation(element)
                gap = " " if follows_a_digit and equation[:1].isdigit() else ""  # as in "2 1/3"
                yield gap + equation, Look(0, "", is_seen=True)
            elif name not in _NOT_TEXT:
                yield from self._pieces(element, style)


def _run_text(element: Any, font: str) -> str:
    name = local_name(element)
    if name == "t":
        return as_drawn(element.text or "", font)
    if name == "sym":
        return as_drawn(
            chr(int(element.get(qn("w:char"), "20"), 16)), element.get(qn("w:font"), "")
        )
    if name in ("drawing", "pict", "object", "AlternateContent"):
        return PICTURE if any(local_name(inner) in _PICTURES for inner in element.iter()) else ""
    return _CHARACTERS.get(name, "")


def _within(parent: Any, wanted: str) -> Iterator[Any]:
    """The outermost elements of one name, through any wrappers."""
    for element in parent:
        name = local_name(element)
        if name == wanted:
            yield element
        elif name not in _NOT_TEXT:
            yield from _within(element, wanted)
