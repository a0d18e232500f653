"""Notes, textbooks and flashcards as passages."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from quizmind.errors import UnsupportedFile
from quizmind.formats import flashcards
from quizmind.formats.banks import tqa
from quizmind.formats.documents.json_files import json_records
from quizmind.formats.documents.lines import Line
from quizmind.formats.documents.unsupported import refuse_other_formats
from quizmind.formats.records import BadRecord
from quizmind.questions import Passage
from quizmind.runtime.files import read_text, suffix
from quizmind.text.markup import PICTURE

_WRAPPED = range(50, 131)  # the length of a line that was broken to fit a page


def file_passages(path: Path) -> list[Passage]:
    refuse_other_formats(path)
    if suffix(path) == ".zip":
        raise UnsupportedFile(
            f"{path}: .zip files of notes can't be read. Unpack it, and give the folder."
        )
    passages = list(_reader(path))
    if not passages:
        raise UnsupportedFile(
            f"{path}: there are no notes in it. Give text, flashcards, Wikipedia articles or TQA lessons."
        )
    return passages


def _reader(path: Path) -> Iterator[Passage]:
    kind = suffix(path)
    if kind == ".docx":
        from quizmind.formats.documents.word.reader import docx_lines

        lines = [line for line in docx_lines(path) if not line.left_out]
        return _titled(path, ((line.place, _text(line), line.is_heading) for line in lines))
    if kind == ".pdf":
        from quizmind.formats.documents.pdf.reader import pdf_lines

        lines = [line for line in pdf_lines(path) if not line.left_out]
        return _unwrapped(path, [(line.place, _text(line)) for line in lines if _text(line)])
    if kind in (".json", ".jsonl"):
        return _lessons(path)
    text = read_text(path)
    if kind in (".md", ".markdown"):
        return _titled(path, _markdown_blocks(text))
    if flashcards.is_flashcards(text):
        return flashcards.card_passages(path, text)
    if kind == ".csv":
        return flashcards.card_passages(path, text, max(",;", key=text.partition("\n")[0].count))
    return _unwrapped(
        path, [(f"line {at}", line.strip()) for at, line in enumerate(text.split("\n"), 1)]
    )


def _lessons(path: Path) -> Iterator[Passage]:
    for record in json_records(path):
        if isinstance(record, BadRecord):
            raise record
        if tqa.is_lesson(record):
            yield from tqa.lesson_passages(record, path.name)


def _titled(path: Path, blocks: Iterable[tuple[str, str, bool]]) -> Iterator[Passage]:
    """``blocks`` are each a place, a text and whether it is a heading."""
    title = ""
    for place, text, is_heading in blocks:
        if is_heading:
            title = text or title
        elif text:
            yield Passage(text, f"{path.name}, {place}", title)


def _text(line: Line) -> str:
    return " ".join(line.styled.flattened().text.replace(PICTURE, "").split())


def _markdown_blocks(text: str) -> Iterator[tuple[str, str, bool]]:
    from markdown_it import MarkdownIt

    tokens = MarkdownIt().parse(text)
    for at, token in enumerate(tokens):
        if token.map and (token.children or token.type in ("fence", "code_block")):
            inline = [child for child in token.children or [token] if child.type != "html_inline"]
            block = "".join(" " if c.type.endswith("break") else c.content for c in inline).strip()
            yield f"line {token.map[0] + 1}", block, tokens[at - 1].type == "heading_open"


def _unwrapped(path: Path, lines: Sequence[tuple[str, str]]) -> Iterator[Passage]:
    """A passage a line, except in prose whose lines were broken in the middle of sentences."""
    filled = [text for _, text in lines if text]
    overlong = sum(len(text) >= _WRAPPED.stop for text in filled)
    with_stops = sum(". " in text or text.endswith(".") for text in filled)
    is_wrapped_prose = overlong <= 0.05 * len(filled) and with_stops >= 0.15 * len(filled)
    paragraph: list[str] = []
    start = ""
    for place, text in [*lines, ("", "")]:
        last = paragraph[-1] if paragraph else ""
        is_finished = last.endswith((".", "?", "!", '."', ".”"))
        broken = (len(last) in _WRAPPED or text[:1].islower()) and not is_finished
        if paragraph and not (is_wrapped_prose and broken and text and text[0] not in "-*•"):
            yield Passage(" ".join(paragraph), f"{path.name}, {start}")
            paragraph = []
        if text:
            start = start if paragraph else place
            paragraph.append(text)
