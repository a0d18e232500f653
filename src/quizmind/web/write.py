"""The Write page's requests."""

from typing import Annotated, Any

from fastapi import APIRouter, Body
from pydantic import BaseModel, Field

from quizmind.answers.lines import LONGEST_LINE
from quizmind.errors import QuizmindError
from quizmind.questions import Tossup
from quizmind.tossups.checks.report import clue_notes, overview
from quizmind.tossups.checks.tossup import TossupCheck, check, check_tossup
from quizmind.tossups.guesser import Guesser
from quizmind.web.served import Served, look_up
from quizmind.web.uploads import read_questions

_LONGEST_DRAFT = 4000  # characters; every prefix is checked at every pause in typing
_MOST_QUESTIONS = 200


class Draft(BaseModel):
    text: Annotated[str, Field(max_length=_LONGEST_DRAFT)]
    answer: Annotated[str, Field(max_length=LONGEST_LINE)]


def write_routes(served: Served) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.post("/check")
    def check_draft(draft: Draft) -> dict[str, Any]:
        return _view(check_tossup(served.model, Tossup(draft.text, draft.answer)), served.model)

    @router.post("/uploads/check")
    def check_packet(name: str, content: Annotated[bytes, Body()] = b"") -> dict[str, Any]:
        questions, read = read_questions(name, content)
        if len(questions) > _MOST_QUESTIONS:
            raise QuizmindError(
                f"{name}: the page checks up to {_MOST_QUESTIONS} questions. Use `quizmind check` for more."
            )
        results = check(served.model, questions)
        return {"tossups": [_view(result, served.model) for result in results], "read": read}

    return router


def _view(result: TossupCheck, model: Guesser) -> dict[str, Any]:
    return {
        "answer": result.answer,
        "look_up": look_up(model, result.known_as, result.answer),
        "trace": result.trace,
        "buzz_word": result.buzz_word,
        "giveaway_words": result.giveaway_words,
        "flags": result.flags,
        "overview": overview(result),
        "clues": [{"text": clue.text, "notes": clue_notes(clue)} for clue in result.clues],
    }
