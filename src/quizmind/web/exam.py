"""The Exam page's requests. A bank is shown as read, audited in the background, and corrected."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, Body, HTTPException, Response
from pydantic import BaseModel

from quizmind import starter
from quizmind.data.notes import gather_knowledge
from quizmind.errors import QuizmindError
from quizmind.exams.auditing import report
from quizmind.exams.auditing.findings import KINDS
from quizmind.exams.auditing.run import Audit
from quizmind.exams.solver import Solver
from quizmind.formats.banks.exports import FORMATS, TEMPLATE, exported
from quizmind.questions import ExamQuestion, Passage
from quizmind.web.jobs import Job
from quizmind.web.uploads import (
    Latest,
    download,
    questions_and_account,
    read_questions,
    read_upload,
)

_MOST_QUESTIONS = 5000
_MOST_FILES = 100  # of notes


class Decisions(BaseModel):
    """By the questions' places."""

    keys: dict[int, int | None] = {}  # None takes a decision back
    left_out: dict[int, bool] = {}


@dataclass(frozen=True)
class _Notes:
    name: str
    passages: list[Passage]
    warnings: list[str]


@dataclass
class _Bank:
    audit: Audit
    read: dict[str, Any]
    notes: list[_Notes] = field(default_factory=list)
    decided: dict[int, int | None] = field(default_factory=dict)  # the keys that they had before
    left_out: set[int] = field(default_factory=set)  # of the corrected bank
    is_saved: bool = True  # since the last change
    job: Job | None = None
    starting: threading.Lock = field(default_factory=threading.Lock)

    def view(self, at: int) -> dict[str, Any]:
        question = self.audit.questions[at]
        shown = {
            name: getattr(question, name) for name in ("id", "stem", "options", "labels", "key")
        }
        shown |= {"at": at, "is_decided": at in self.decided, "old_key": self.decided.get(at)}
        shown["is_left_out"] = at in self.left_out
        if at >= len(self.audit.answered):
            return shown
        finding = self.audit.finding(at)
        worst = min(map(list(KINDS).index, finding.by_kind), default=len(KINDS))
        return shown | {
            "choice": finding.solution.choice,
            "probabilities": finding.solution.probabilities,
            "evidence": finding.solution.as_json()["evidence"],
            "flags": finding.flags,
            "kinds": list(finding.by_kind),
            "is_sure": finding.is_sure,
            "is_confirmed": finding.confirms_key,
            "is_beyond_solver": finding.is_beyond_solver,
            "rank": worst - finding.doubt / 2,
        }


def exam_routes(
    solver_for: Callable[[list[Passage]], Solver], to_download: Callable[[bool], int]
) -> APIRouter:
    """``to_download`` gives the megabytes that an audit with or without notes has yet to fetch."""
    router = APIRouter(prefix="/api")
    banks: Latest[_Bank] = Latest("question bank")
    notes: Latest[_Notes] = Latest("file of notes", _MOST_FILES)

    @router.post("/uploads/bank")
    def upload_bank(name: str, content: Annotated[bytes, Body()] = b"") -> dict[str, Any]:
        found, read = read_questions(name, content)
        questions = [question for question in found if isinstance(question, ExamQuestion)]
        if not questions:
            raise QuizmindError(
                f'{name}: none of its questions has options to choose from. Letter them "A.", "B." and so on.'
            )
        if len(questions) > _MOST_QUESTIONS:
            raise QuizmindError(
                f"{name}: the page takes up to {_MOST_QUESTIONS:,} questions. Use `quizmind exam audit` for more."
            )
        if others := len(found) - len(questions):
            read["warnings"].append(f"{others:,} without options to choose from are left out.")
        return {"key": banks.add(_Bank(Audit(questions), read))}

    @router.post("/uploads/notes")
    def upload_notes(name: str, content: Annotated[bytes, Body()] = b"") -> dict[str, Any]:
        return {"key": notes.add(_Notes(name, *read_upload(name, content, gather_knowledge)))}

    @router.post("/audits/starter")
    def starter_bank() -> dict[str, Any]:
        found, read = questions_and_account(starter.EXAM)
        questions = [question for question in found if isinstance(question, ExamQuestion)]
        credit = "The starter exam and its notes are model-written."
        own = _Notes("the starter notes", gather_knowledge(starter.NOTES), [credit])
        return {"key": banks.add(_Bank(Audit(questions), read, [own]))}

    @router.get("/audits/template")
    def template() -> Response:
        return download(exported(TEMPLATE, ".xlsx"), "question bank template.xlsx")

    @router.get("/audits/{key}")
    def look(key: str, start: int | None = None) -> dict[str, Any]:
        """With ``start``, a running audit gives only the questions answered from there on."""
        bank = banks[key]
        status = bank.job.status() if bank.job else {"state": "read"}
        answered, total = len(bank.audit.answered), len(bank.audit.questions)
        is_partial = start is not None and status["state"] == "running"
        wanted = range(max(start or 0, 0), answered) if is_partial else range(total)
        return (
            status
            | _summary(bank)
            | {
                "answered": answered,
                "read": None if is_partial else bank.read,
                "notes": [{"name": own.name, "warnings": own.warnings} for own in bank.notes],
                "megabytes": to_download(bool(bank.notes)),
                "formats": [
                    (ending, kind.name, kind.needs_keys) for ending, kind in FORMATS.items()
                ],
                "questions": [bank.view(at) for at in wanted],
            }
        )

    @router.post("/audits/{key}/notes")
    def use_notes(key: str, uploads: Annotated[list[str], Body()]) -> None:
        bank = banks[key]
        with bank.starting:
            if bank.job:
                bank.job.cancel()
            bank.audit, bank.job, bank.notes = Audit(bank.audit.questions), None, []
            bank.notes = [notes[upload] for upload in dict.fromkeys(uploads)]

    @router.post("/audits/{key}/start")
    def start(key: str) -> None:
        bank = banks[key]
        with bank.starting:
            if bank.job and bank.job.state in ("running", "done"):
                return
            audit, passages = bank.audit, [p for own in bank.notes for p in own.passages]
            bank.job = Job(
                lambda job: audit.run(solver_for(passages), job.step),
                total=len(audit.questions),
                done=len(audit.answered),
            )

    @router.post("/audits/{key}/cancel")
    def cancel(key: str) -> None:
        if job := banks[key].job:
            job.cancel()

    @router.post("/audits/{key}/decisions")
    def decide(key: str, given: Decisions) -> dict[str, Any]:
        bank, changed = banks[key], set(given.left_out)
        questions = bank.audit.questions
        for at, option in (dict.fromkeys(given.left_out) | given.keys).items():
            if not (0 <= at < len(questions) and 0 <= (option or 0) < len(questions[at].options)):
                raise HTTPException(422, "The bank has no such question or option.")
        for at, option in given.keys.items():
            bank.decided.setdefault(at, questions[at].key)
            new = bank.decided.pop(at) if option is None else option
            bank.is_saved &= new == questions[at].key
            changed.update(bank.audit.set_key(at, new))
        for at, is_left_out in given.left_out.items():
            (bank.left_out.add if is_left_out else bank.left_out.discard)(at)
            bank.is_saved = False
        return _summary(bank) | {"questions": [bank.view(at) for at in sorted(changed)]}

    @router.get("/audits/{key}/csv")
    def findings(key: str) -> Response:
        return download(report.as_csv(banks[key].audit.findings()), "audit.csv")

    @router.get("/audits/{key}/bank")
    def corrected(key: str, ending: str) -> Response:
        if ending not in FORMATS:
            raise HTTPException(422, f"The formats are {', '.join(FORMATS)}.")
        bank = banks[key]
        kept = [q for at, q in enumerate(bank.audit.questions) if at not in bank.left_out]
        if not kept:
            raise QuizmindError("Every question is left out. Put some back.")
        content = exported(kept, ending)
        bank.is_saved = True
        return download(content, f"{PurePath(bank.read['name']).stem} (corrected){ending}")

    return router


def _summary(bank: _Bank) -> dict[str, Any]:
    audit = bank.audit
    findings = [] if bank.job and bank.job.state == "running" else audit.findings()
    return {
        "keys": report.about_keys(audit.questions),
        "flagged": report.about_flags(findings) if findings else "",
        "unchecked": [*report.about_solver(findings), *audit.unchecked],
        "is_saved": bank.is_saved,
    }
