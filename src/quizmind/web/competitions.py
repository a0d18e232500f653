"""The APIs of the QANTA competition and of Aristo's solvers."""

from typing import Annotated, Any

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field

from quizmind.answers.canonical import Answer
from quizmind.answers.titles import wikipedia_title
from quizmind.exams.solver import Solver
from quizmind.questions import LETTERS, LONGEST_QUESTION, ExamQuestion
from quizmind.tossups.trained import Model
from quizmind.web.served import Served

BATCH_SIZE = 200
LARGEST_BATCH = 1000

_QANTA = "/api/1.0/quizbowl"
PATHS = (f"{_QANTA}/status", f"{_QANTA}/act", f"{_QANTA}/batch_act", "/solver-info", "/answer")

Text = Annotated[str, Field(max_length=LONGEST_QUESTION)]


class Act(BaseModel):
    text: Text


class BatchAct(BaseModel):
    questions: Annotated[list[Act], Field(max_length=LARGEST_BATCH)]


class Choice(BaseModel):
    label: Annotated[str, Field(max_length=100)]
    text: Text


class AristoQuestion(BaseModel):
    stem: Text
    choices: Annotated[list[Choice], Field(min_length=2, max_length=len(LETTERS))]


def qanta_routes(served: Served) -> APIRouter:
    router = APIRouter(prefix=_QANTA)

    @router.get("/status")
    def status() -> dict[str, Any]:
        return {
            "ready": True,
            "batch": True,
            "batch_size": BATCH_SIZE,
            "include_wiki_paragraphs": False,
        }

    @router.post("/act")
    def act(question: Act) -> dict[str, Any]:
        return batch_act(BatchAct(questions=[question]))[0]

    @router.post("/batch_act")
    def batch_act(batch: BatchAct) -> list[dict[str, Any]]:
        model, replies = served.model, []
        for decision in model.decide([question.text for question in batch.questions]):
            answer = Answer(decision.answer, decision.title)
            if isinstance(model, Model) and decision.number >= 0:
                answer = model.answers[decision.number]
            guess, confidence = wikipedia_title(answer), round(decision.confidence, 4)
            replies.append({"guess": guess, "buzz": decision.buzz, "confidence": confidence})
        return replies

    return router


def aristo_routes(solver: Solver) -> APIRouter:
    router = APIRouter()
    info = f"quizmind {solver.name}"

    @router.get("/solver-info", response_class=PlainTextResponse)
    def solver_info() -> str:
        return info

    @router.post("/answer")
    def answer(question: AristoQuestion) -> dict[str, Any]:
        texts = tuple(choice.text for choice in question.choices)
        labels = tuple(choice.label for choice in question.choices)
        [solution] = solver.answer([ExamQuestion(question.stem, texts, labels=labels)])
        pairs = zip(question.choices, solution.probabilities, strict=True)
        confidences = [
            {"choice": choice, "confidence": probability} for choice, probability in pairs
        ]
        return {"solverInfo": info, "multipleChoiceAnswer": {"choiceConfidences": confidences}}

    return router
