"""Questions as JSON Lines, MODAQ's packet JSON or CSV. The readers take all three back."""

import csv
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TextIO

from quizmind.errors import QuizmindError
from quizmind.files import replacing
from quizmind.formats.tables import as_text_cell
from quizmind.questions import TYPE_NAMES, Bonus, ExamQuestion, Question, Tossup
from quizmind.text.markup import Styled


def as_json(question: Question) -> dict[str, Any]:
    fields: dict[str, Any] = {"type": TYPE_NAMES[type(question)], "id": question.id}
    if isinstance(question, Tossup):
        fields |= {"text": question.text, "answer": question.answer, "page": question.page}
        fields |= {"set": question.set, "tokenizations": question.sentence_spans}
        fields["rooms"] = [[buzz._asdict() for buzz in room] for room in question.rooms]
    elif isinstance(question, Bonus):
        fields |= _bonus_fields(question, str) | {"set": question.set}
    else:
        choices = zip(question.labels, question.options, strict=True)
        fields |= {
            "question": question.stem,
            "choices": [{"label": a, "text": b} for a, b in choices],
        }
        key = "" if question.key is None else question.labels[question.key]
        fields |= {"answerKey": key, "support": question.support}
    fields |= {"category": question.category, "fold": question.fold}
    return {name: value for name, value in fields.items() if value}


def write_json_lines(questions: Sequence[Question], file: TextIO) -> None:
    for question in questions:
        file.write(json.dumps(as_json(question), ensure_ascii=False) + "\n")


def write_modaq(questions: Sequence[Question], file: TextIO) -> None:
    packet: dict[str, list[dict[str, Any]]] = {"tossups": [], "bonuses": []}
    for question in questions:
        if isinstance(question, ExamQuestion):
            raise QuizmindError(
                f"{question.place}: MODAQ has no multiple-choice questions. Use jsonl or csv."
            )
        details = (
            {"metadata": question.category, "category": question.category}
            if question.category
            else {}
        )
        if isinstance(question, Tossup):
            fields = {
                "question": _modaq_markup(question.text),
                "answer": _modaq_markup(question.answer),
            }
            packet["tossups"].append(fields | details)
        else:
            values = {"values": [10] * len(question.parts)}
            packet["bonuses"].append(_bonus_fields(question, _modaq_markup) | values | details)
    json.dump(packet, file, indent=1)
    file.write("\n")


def write_csv(questions: Sequence[Question], file: TextIO) -> None:
    rows = [_row(question) for question in questions]
    writer = csv.DictWriter(file, list({name: None for row in rows for name in row}))
    writer.writeheader()
    writer.writerows({name: as_text_cell(cell) for name, cell in row.items()} for row in rows)


WRITERS = {"jsonl": write_json_lines, "modaq": write_modaq, "csv": write_csv}
SUFFIXES = {".jsonl": "jsonl", ".json": "modaq", ".csv": "csv"}


def write_file(questions: Sequence[Question], path: Path) -> None:
    """In the format that the file's ending names."""
    kind = SUFFIXES[path.suffix.lower()]
    encoding = "utf-8-sig" if kind == "csv" else "utf-8"  # Excel needs the mark to see UTF-8
    with replacing(path) as scratch, scratch.open("w", encoding=encoding, newline="") as file:
        WRITERS[kind](questions, file)


def _bonus_fields(bonus: Bonus, written: Callable[[str], str]) -> dict[str, Any]:
    return {
        "leadin": written(bonus.leadin),
        "parts": [written(part.text) for part in bonus.parts],
        "answers": [written(part.answer) for part in bonus.parts],
    }


def _modaq_markup(text: str) -> str:
    return Styled.parse(text).markup().replace("<i>", "<em>").replace("</i>", "</em>")


def _row(question: Question) -> dict[str, str]:
    row = as_json(question)
    row["question"] = row.pop("text", row.get("question", ""))
    for name in ("tokenizations", "rooms", "parts", "answers", "choices", "answerKey"):
        row.pop(name, None)
    if isinstance(question, Bonus):
        for number, part in enumerate(question.parts, 1):
            row |= {f"part {number}": part.text, f"part {number} answer": part.answer}
    elif isinstance(question, ExamQuestion):
        row |= {f"option {chr(ord('A') + at)}": text for at, text in enumerate(question.options)}
        row["answer"] = "" if question.key is None else chr(ord("A") + question.key)
    return row
