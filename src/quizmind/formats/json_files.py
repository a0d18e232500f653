"""JSON documents and JSON Lines, plain or in MongoDB's extended form."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from quizmind import progress
from quizmind.errors import QuizmindError
from quizmind.files import decoded, read_bytes
from quizmind.formats.records import BadRecord, Record, Skipped

_LISTS = {"questions": "question", "tossups": "tossup", "bonuses": "bonus", "data": "question"}
_SPACE = re.compile(r"\s*")
_BLOCK = 1 << 20  # bytes
_BETWEEN_RECORDS = re.compile(rb"\}\r?\n(?=\{)")  # which no single JSON value contains
_LINE = re.compile(r".+")
_FIRST_OF_LINES = re.compile(r"\{[^\n]*+\s*+(?=\Z|(?<=\n)\{)")
_MOST_BROKEN_LINES = 1000


def json_records(path: Path) -> Iterator[Record | BadRecord]:
    for line, value in _values(path):
        if isinstance(value, BadRecord):
            yield value
            continue
        lists = _lists(value)
        if not lists:
            yield _record(value, f"{path}, line {line}", is_listed=False)
        for name, items in lists.items():
            for number, item in enumerate(items, 1):
                yield _record(item, f"{path}, {_LISTS[name]} {number}", name != "questions")


def _record(fields: Any, place: str, is_listed: bool) -> Record | BadRecord:
    """``is_listed`` is for an entry under "tossups" or "bonuses", as sites export them."""
    try:
        return Record(fields, place, is_listed or (isinstance(fields, dict) and "_id" in fields))
    except BadRecord as error:
        return error


def _values(path: Path) -> Iterator[tuple[int, Any]]:
    """Each top-level value with its line. A document is JSON Lines with one long line."""
    decoder = json.JSONDecoder(strict=False, object_hook=_unwrapped)
    lines_before = broken = 0
    is_by_lines = False  # whether the last record took just one
    for text in _blocks(path):
        line, counted, position = lines_before + 1, 0, 0
        while (position := _skip_space(text, position)) < len(text):
            line += text.count("\n", counted, position)
            counted = position
            try:
                value, position = decoder.raw_decode(text, position)
            except json.JSONDecodeError as error:
                value = _not_json(path, lines_before, error, line)
                # With a record on each line, the next line is a fresh start.
                rest = (_LINE if is_by_lines else _FIRST_OF_LINES).match(text, position)
                broken += 1
                if not rest or broken > _MOST_BROKEN_LINES:
                    raise value from error
                position = rest.end()
            except (RecursionError, ValueError) as error:
                raise QuizmindError(
                    f"{path}, line {line}: the JSON nests too deeply or holds a huge number. "
                    "Check that it is the right file."
                ) from error
            else:
                is_by_lines = text.find("\n", counted, position) < 0
            yield line, value
        lines_before += text.count("\n")


def _blocks(path: Path) -> Iterator[str]:
    """The text, some records at a time. Whole, it could take four times the file's size."""
    content, edges = read_bytes(path), [0]
    while between := _BETWEEN_RECORDS.search(content, edges[-1] + _BLOCK):
        edges.append(between.end())
    spans = zip(edges, [*edges[1:], len(content)], strict=True)
    for start, end in progress.track(spans, f"Reading {path.name}", len(edges)):
        yield decoded(content[start:end], path)


def _not_json(path: Path, lines_before: int, error: json.JSONDecodeError, start: int) -> BadRecord:
    problem = BadRecord(
        f"{path}, line {lines_before + error.lineno}, column {error.colno}",
        f"not valid JSON ({error.msg.removesuffix(' at')}). Mend it there or just before.",
    )
    problem.skipped = Skipped(f"{path}, line {start}", "not valid JSON")
    return problem


def _unwrapped(fields: dict[str, Any]) -> Any:
    """MongoDB writes 3 as {"$numberInt": "3"}, and ids and dates likewise."""
    if len(fields) == 1:
        [(name, value)] = fields.items()
        if name.startswith(("$number", "$oid", "$date")):
            return value
    return fields


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _lists(value: Any) -> dict[str, list[Any]]:
    """The lists of questions in a document. QuizDB keeps them a level down, under "data"."""
    if not isinstance(value, dict):
        return {"questions": value} if isinstance(value, list) else {}
    fields = value["data"] if isinstance(value.get("data"), dict) else value
    return {k.lower(): v for k, v in fields.items() if isinstance(v, list) and k.lower() in _LISTS}
