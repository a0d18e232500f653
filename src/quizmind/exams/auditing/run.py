"""Auditing a bank, a question at a time, so that the work can be shown, stopped and taken up again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from quizmind.errors import QuizmindError
from quizmind.exams.auditing.duplicates import Pair, keys_agree, neighbours
from quizmind.exams.auditing.examining import examined, unchecked_by
from quizmind.exams.auditing.findings import Finding
from quizmind.exams.auditing.second_reading import reader_of
from quizmind.exams.auditing.vectors import Encode, sentence_vectors, word_vectors
from quizmind.exams.outside.solvers import AnySolver, opened
from quizmind.exams.solver import Solver
from quizmind.questions import ExamQuestion
from quizmind.runtime import progress
from quizmind.runtime.hub import DEFAULT_READER

if TYPE_CHECKING:  # it loads PyTorch
    from quizmind.exams.reader import Reader

_AT_A_TIME = 16  # questions, for a solver without a reader


class Audit:
    """Its ``questions`` may be given other keys at any time, and the findings follow."""

    def __init__(self, questions: Sequence[ExamQuestion]) -> None:
        self.questions = _with_own_ids(questions)
        self.answered: list[Finding] = []  # so far, without their duplicates
        self.unchecked: list[str] = []
        self._alike: dict[int, dict[int, bool]] = defaultdict(dict)  # and whether they still are
        self._encode: Encode = word_vectors
        self._reader: Reader | None = None

    def run(self, solver: Solver, after_each: Callable[[], None] = lambda: None) -> None:
        """Go on from the first question that has no answer yet."""
        reader, self.unchecked = reader_of(solver), unchecked_by(solver)
        self._encode = self._encoder()
        self._reader = reader if reader and reader.name == DEFAULT_READER else None
        earlier = neighbours(self.questions, self._encode)
        size = 1 if reader else _AT_A_TIME
        starts = range(len(self.answered), len(self.questions), size)
        for start in progress.track(starts, "Auditing", len(starts)):
            for at, first in enumerate(solver.answer(self.questions[start : start + size]), start):
                finding = examined(solver, first)
                own = _keyed(self.questions[at], finding)
                for other in earlier[at]:
                    if self._are_same(self._with_key(other), own):
                        self._alike[at][other] = self._alike[other][at] = True
                # A slice, since a cancelled run may overlap with the one that goes on from it.
                self.answered[at : at + 1] = [finding]
                after_each()

    def finding(self, at: int) -> Finding:
        question, alike = self.questions[at], sorted(self._alike[at].copy().items())
        others = [self.questions[other] for other, is_same in alike if is_same]
        return replace(
            self.answered[at],
            solution=replace(self.answered[at].solution, question=question),
            duplicates=tuple(other.id for other in others),
            conflicts=tuple(other.id for other in others if not keys_agree(question, other)),
        )

    def findings(self) -> list[Finding]:
        return [self.finding(at) for at in range(len(self.answered))]

    def set_key(self, at: int, key: int | None) -> list[int]:
        """The places of the questions whose findings may change."""
        self.questions[at] = replace(self.questions[at], key=key)
        others = [other for other in self._alike[at].copy() if max(at, other) < len(self.answered)]
        for other in others:
            pair = map(self._with_key, sorted((at, other)))
            self._alike[at][other] = self._alike[other][at] = self._are_same(*pair)
        return [at, *others]

    def with_draft_keys(self) -> list[ExamQuestion]:
        """Of a finished audit."""
        return [self._with_key(at) for at in range(len(self.questions))]

    def _with_key(self, at: int) -> ExamQuestion:
        return _keyed(self.questions[at], self.answered[at])

    def _are_same(self, first: ExamQuestion, second: ExamQuestion) -> bool:
        return Pair(first, second, self._encode, self._reader).asks_the_same()

    def _encoder(self) -> Encode:
        try:
            return sentence_vectors()
        except QuizmindError as error:  # a solver that needs no download still works offline
            progress.warn(str(error))
            self.unchecked.append("Without the sentence encoder, reworded duplicates are missed.")
            return word_vectors


def audit(solver: AnySolver, questions: Sequence[ExamQuestion]) -> list[Finding]:
    """A finding for each question, those with the most doubtful keys first.

    Args:
        solver: As for ``exams.evaluate``.
        questions: A bank's records.
    """
    whole = Audit(questions)
    with opened(solver) as model:
        whole.run(model)
    return sorted(whole.findings(), key=lambda finding: -finding.doubt)


def _keyed(question: ExamQuestion, finding: Finding) -> ExamQuestion:
    """The solver's answer is the key, if there is none."""
    return replace(question, key=finding.solution.choice) if question.key is None else question


def _with_own_ids(questions: Sequence[ExamQuestion]) -> list[ExamQuestion]:
    """Flags name other questions, so no two may go by one id."""
    seen: Counter[str] = Counter()
    named = []
    for number, question in enumerate(questions, 1):
        name = question.id or str(number)
        seen[name] += 1
        named.append(replace(question, id=name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return named
