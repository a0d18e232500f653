"""Whatever a user may give as a solver: a model, its folder, a function, an object or a URL."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
from scipy import special

from quizmind.errors import QuizmindError
from quizmind.exams.models import load
from quizmind.exams.outside.servers import as_request, from_request, server_at
from quizmind.exams.solver import Solution, Solver
from quizmind.exams.trained import ExamModel
from quizmind.questions import ExamQuestion
from quizmind.runtime import progress
from quizmind.runtime.outside.endpoint import is_address
from quizmind.runtime.outside.functions import calling, names_folder, users_code
from quizmind.runtime.outside.replies import Ask, kept_beside
from quizmind.runtime.places import Source
from quizmind.text.markup import plain

AnySolver = Solver | Callable[[str, list[str]], Any] | Source

_AT_A_TIME = 16


@dataclass(eq=False)
class OutsideSolver(Solver):
    name: str
    ask: Ask  # given questions as Aristo's JSON, which has no key or support

    def answer(self, questions: Sequence[ExamQuestion]) -> list[Solution]:
        replies, starts = [], range(0, len(questions), _AT_A_TIME)
        for start in progress.track(starts, "Answering", len(starts)):
            replies += self.ask([as_request(q) for q in questions[start : start + _AT_A_TIME]])
        if unclear := sum(reply is None for reply in replies):
            progress.warn(
                f"{self.name} chose no option for {unclear:,} questions, which count as ties"
            )
        return list(map(self._solution, questions, replies))

    def _solution(self, question: ExamQuestion, reply: Any) -> Solution:
        count = len(question.options)
        try:
            scores = _scores(reply, question)
            if scores.shape != (count,) or np.isnan(scores).any() or np.isinf(scores.max()):
                raise ValueError
        except (TypeError, ValueError, RuntimeError):
            raise QuizmindError(
                f'{self.name} returned {repr(reply)[:80]} for "{question.stem[:40]}". Return a score '
                f"for each of the {count} options, or one option's index or text."
            ) from None
        is_weights = scores.min() >= 0 and scores.any()
        probabilities = scores / scores.sum() if is_weights else special.softmax(scores)
        return Solution(question, int(scores.argmax()), tuple(probabilities.tolist()), ())


@contextmanager
def opened(source: AnySolver, output: Path | None = None, **options: Any) -> Iterator[Solver]:
    """If the block is interrupted, a server's replies stay beside ``output`` for the next try."""
    if source == "open-book" or names_folder(source):
        model = load(source, **options)
        reader = getattr(model.scorer, "reader", None)
        if reader is None or not is_address(reader.name):
            yield model
        else:
            with kept_beside(output, reader.name, reader.ask) as reader.ask:
                yield model
    elif options.get("knowledge"):
        raise QuizmindError("only open-book takes --knowledge. Leave it out.")
    elif is_address(source):
        name, ask_one = server_at(source)
        with kept_beside(output, name, lambda batch: list(map(ask_one, batch))) as ask:
            yield OutsideSolver(name, ask)
    else:
        yield _from_code(*users_code(source, "answer"))


def _from_code(name: str, code: Any) -> Solver:
    if isinstance(code, ExamModel | OutsideSolver):
        return code

    def ask(requests: Sequence[str]) -> list[Any]:
        questions = [from_request(request) for request in requests]
        with calling(name):
            if not hasattr(code, "answer"):
                return [code(question.stem, list(question.options)) for question in questions]
            pairs = zip(questions, code.answer(questions), strict=True)
            return [getattr(reply, "probabilities", reply) for _, reply in pairs]

    return OutsideSolver(name, ask)


def _scores(reply: Any, question: ExamQuestion) -> Any:
    """From a score for each option, or from one option's index or text."""
    if reply is None:
        return np.ones(len(question.options))
    if isinstance(reply, str):
        reply = [plain(option) for option in question.options].index(reply)
    if isinstance(reply, Integral):
        return np.eye(len(question.options))[range(len(question.options)).index(int(reply))]
    return np.array(reply.tolist() if hasattr(reply, "tolist") else reply, float)
