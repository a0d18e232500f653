"""The Write page's requests. A draft is checked at once, and a set in the background."""

import io
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body, HTTPException, Response
from pydantic import BaseModel, Field

from quizmind.answers.lines import LONGEST_LINE
from quizmind.errors import QuizmindError
from quizmind.questions import Bonus, Question, Tossup
from quizmind.tossups.checks import report
from quizmind.tossups.checks.commenting import commented
from quizmind.tossups.checks.order import why_unfit
from quizmind.tossups.checks.packets import Entry, entries_of, natural_order
from quizmind.tossups.checks.sets import SetCheck, check_entries
from quizmind.tossups.checks.tossup import TossupCheck, check_tossup
from quizmind.tossups.guesser import Guesser
from quizmind.web.jobs import Job
from quizmind.web.served import Served, look_up
from quizmind.web.uploads import Latest, download, read_questions

_LONGEST_DRAFT = 4000  # characters; every prefix is checked at every pause in typing
_MOST_FILES = 100
_MOST_QUESTIONS = 5000


class Draft(BaseModel):
    text: str
    answer: str


class NewCheck(BaseModel):
    packets: Annotated[list[str], Field(min_length=1, max_length=_MOST_FILES)]  # uploads' keys
    left_out: list[str] = []  # why other files couldn't be uploaded


@dataclass(frozen=True)
class _Upload:
    questions: list[Question]
    read: dict[str, Any]
    original: bytes  # of a Word document


@dataclass
class _Check:
    uploads: dict[Path, _Upload]
    left_out: list[str]
    job: Job = field(init=False)
    result: SetCheck | None = None

    @property
    def title(self) -> str:
        first, *others = self.uploads
        return f"{first} and {len(others)} more" if others else str(first)

    def finished(self) -> SetCheck:
        if self.result is None:
            raise HTTPException(409, "This check hasn't finished.")
        return self.result


def write_routes(served: Served) -> APIRouter:
    router = APIRouter(prefix="/api")
    uploads: Latest[_Upload] = Latest("packet", _MOST_FILES)
    checks: Latest[_Check] = Latest("report", 5)

    @router.get("/write")
    def abilities() -> dict[str, Any]:
        return {"unfit": why_unfit(served.model), "most_files": _MOST_FILES}

    @router.post("/check")
    def check_draft(draft: Draft) -> dict[str, Any]:
        _check_length("draft", draft.text, _LONGEST_DRAFT)
        _check_length("answer line", draft.answer, LONGEST_LINE)
        model, decide = served.drafting
        result = check_tossup(model, Entry(Tossup(draft.text, draft.answer)), decide)
        coverage = report.coverage(result.checked, result.unchecked)
        return {"flags": result.flags, "coverage": coverage, "tossup": _view(result, model)}

    @router.post("/uploads/check")
    def upload(name: str, content: Annotated[bytes, Body()] = b"") -> dict[str, Any]:
        questions, read = read_questions(name, content)
        if not any(isinstance(question, Tossup | Bonus) for question in questions):
            raise QuizmindError(
                f"{name}: there are no tossups or bonuses in it. The Exam page takes multiple choice."
            )
        original = content if name.lower().endswith(".docx") else b""
        return {"key": uploads.add(_Upload(questions, read, original))}

    @router.post("/checks")
    def start(wanted: NewCheck) -> dict[str, Any]:
        files = _by_name([uploads[key] for key in wanted.packets])
        entries = entries_of({file: upload.questions for file, upload in files.items()})
        if len(entries) > _MOST_QUESTIONS:
            raise QuizmindError(
                f"These hold {len(entries):,} questions, and the page checks up to "
                f"{_MOST_QUESTIONS:,}. Use `quizmind check` for more."
            )
        check = _Check(
            files, [f"A whole file was left out. {reason}" for reason in wanted.left_out]
        )

        def work(job: Job) -> None:
            check.result = check_entries(served.model, entries, job.step)

        check.job = Job(work, len(entries))
        return {"key": checks.add(check)}

    @router.get("/checks/{key}")
    def look(key: str) -> dict[str, Any]:
        check = checks[key]
        status = check.job.status() | {"title": check.title}
        return status | {"report": _report(check) if status["state"] == "done" else None}

    @router.post("/checks/{key}/cancel")
    def cancel(key: str) -> None:
        checks[key].job.cancel()

    @router.get("/checks/{key}/questions/{number}")
    def question(key: str, number: int) -> dict[str, Any]:
        result = checks[key].finished()
        if not 0 <= number < len(result.entries):
            raise HTTPException(404, "The report has no such question.")
        entry = result.entries[number]
        check = result.tossups.get(entry)
        return report.question_view(result, entry) | {
            "tossup": check and _view(check, served.model),
            "parts": [report.passage_view(item) for item in entry.items if item.part],
        }

    @router.get("/checks/{key}/html")
    def as_html(key: str) -> Response:
        check = checks[key]
        return download(
            report.as_html(check.finished(), check.title, check.left_out), "report.html"
        )

    @router.get("/checks/{key}/csv")
    def as_csv(key: str) -> Response:
        return download(report.as_csv(checks[key].finished(), checks[key].left_out), "flags.csv")

    @router.get("/checks/{key}/docx")
    def as_docx(key: str) -> Response:
        check = checks[key]
        result = check.finished()
        copies = {
            f"{file.stem} (checked).docx": commented(result, file, check.uploads[file].original)
            for file in _word_files(check)
        }
        if len(copies) == 1:
            [(name, content)] = copies.items()
            return download(content, name)
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in copies.items():
                archive.writestr(name, content)
        return download(packed.getvalue(), "checked packets.zip")

    return router


def _check_length(what: str, text: str, limit: int) -> None:
    if len(text) > limit:
        raise QuizmindError(
            f"The {what} has {len(text):,} characters, past the limit of {limit:,}, so it wasn't "
            "checked. Give one tossup at a time, or choose its packet as a file."
        )


def _by_name(given: list[_Upload]) -> dict[Path, _Upload]:
    files: dict[Path, _Upload] = {}
    for upload in sorted(given, key=lambda upload: natural_order(upload.read["name"])):
        file = Path(upload.read["name"])
        files[file.with_stem(f"{file.stem} ({len(files) + 1})") if file in files else file] = upload
    return files


def _word_files(check: _Check) -> list[Path]:
    return [file for file, upload in check.uploads.items() if upload.original]


def _report(check: _Check) -> dict[str, Any]:
    result = check.finished()
    numbers = {entry: at for at, entry in enumerate(result.entries)}
    packets = []
    for name, entries in result.packets.items():
        summary = result.summary(name)
        questions = [report.question_view(result, e) | {"number": numbers[e]} for e in entries]
        row, categories = report.packet_row(summary), report.categories(summary)
        packets.append({"row": row, "categories": categories, "questions": questions})
    return {
        "headline": report.headline(result),
        "gaps": [*check.left_out, *report.gaps(result.tossups.values())],
        "flags": [report.flag_view(f) | {"number": numbers[f.item.entry]} for f in result.flags],
        "columns": report.PACKET_COLUMNS,
        "packets": packets,
        "read": [upload.read for upload in check.uploads.values()],
        "word_files": len(_word_files(check)),
    }


def _view(result: TossupCheck, model: Guesser) -> dict[str, Any]:
    return {
        "answer": result.answer,
        "look_up": look_up(model, result.known_as, result.answer),
        "trace": result.trace,
        "buzz_word": result.buzz_word,
        "power_word": result.power_word,
        "giveaway_words": result.giveaway_words,
        "overview": report.overview(result),
        "clues": [{"text": c.text, "notes": report.clue_notes(c)} for c in result.clues],
    }
