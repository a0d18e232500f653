"""What every exam model does, and what it is given to train on."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import special

from quizmind import store
from quizmind.exams.knowledge import Knowledge
from quizmind.exams.recipe import ExamRecipe
from quizmind.exams.wording import Problem
from quizmind.questions import ExamQuestion, Passage
from quizmind.store import State
from quizmind.text.words import words

KIND = "exams"

_TIE = 1e-7  # probabilities this close are equal


class Verdict(NamedTuple):
    """A model's view of a problem, in the problem's order of options."""

    logits: NDArray[np.float64]
    evidence: Sequence[Sequence[Passage]] = ()  # for each option


@dataclass(frozen=True)
class Solution:
    question: ExamQuestion
    choice: int
    probabilities: tuple[float, ...]  # in the question's order
    evidence: tuple[Passage, ...]

    @property
    def label(self) -> str:
        return self.question.labels[self.choice]

    @property
    def credit(self) -> float:
        """1 if the key has the highest probability, and 1/k if it shares that with others."""
        best = max(self.probabilities)
        tied = [at for at, value in enumerate(self.probabilities) if value > best - _TIE]
        return (self.question.key in tied) / len(tied)

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.question.id,
            "label": self.label,
            "answer": self.question.options[self.choice],
            "probabilities": dict(zip(self.question.labels, self.probabilities, strict=True)),
            "evidence": [{"text": found.text, "source": found.source} for found in self.evidence],
        }


@dataclass(frozen=True)
class ExamRuntime:
    device: str = "cpu"
    reader: str | None = None  # in place of the default, or of the one that a model names


@dataclass(frozen=True)
class ExamTraining:
    model: str
    train: list[ExamQuestion]
    held_out: list[ExamQuestion]
    knowledge: list[Passage]  # the files', and the supports of ``train``
    held_out_supports: list[Passage]  # from the training files; to be used only after fitting
    recipe: ExamRecipe
    seed: int
    runtime: ExamRuntime


class Solver(ABC):
    """Gives each option of a question a probability."""

    name: str
    about: dict[str, Any]
    knowledge: Knowledge | None = None
    seen: frozenset[int] = frozenset()  # the identities of the training questions

    @classmethod
    @abstractmethod
    def train(cls, training: ExamTraining) -> Self: ...

    @classmethod
    @abstractmethod
    def restore(cls, name: str, state: State, runtime: ExamRuntime) -> Self: ...

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def solve(self, problems: Sequence[Problem]) -> list[Verdict]: ...

    def answer(self, questions: Sequence[ExamQuestion]) -> list[Solution]:
        problems = [Problem.of(question) for question in questions]
        solutions = []
        for question, problem, verdict in zip(
            questions, problems, self.solve(problems), strict=True
        ):
            # Options that read alike are a tie, wherever a model was shown them.
            alike = np.array([[a == b for a in problem.options] for b in problem.options])
            probabilities = alike @ special.softmax(verdict.logits) / alike.sum(axis=1)
            best = int(probabilities.argmax())
            solutions.append(
                Solution(
                    question,
                    problem.order[best],
                    tuple(probabilities[np.argsort(problem.order)].tolist()),
                    tuple(verdict.evidence[best]) if verdict.evidence else (),
                )
            )
        return solutions

    def save(self, folder: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        seen = np.array(sorted(self.seen), np.uint64)
        state = State({"model": self.name, "training": self.about}, arrays={"seen": seen})
        state.add("solver", self.state())
        store.save(Path(folder), KIND, state, overwrite)


def identity(question: ExamQuestion) -> int:
    """The same for questions with the same stem and right answer, whatever the other options."""
    answer = "" if question.key is None else question.options[question.key]
    return store.short_hash(" ".join([*words(question.stem), "=", *words(answer)]))


def keyed_problems(questions: Sequence[ExamQuestion]) -> tuple[list[Problem], list[int]]:
    problems = [Problem.of(question) for question in questions]
    pairs = zip(problems, questions, strict=True)
    return problems, [problem.order.index(question.key) for problem, question in pairs]
