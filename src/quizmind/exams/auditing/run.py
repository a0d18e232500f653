"""Auditing a bank, a question at a time, so that the work can be shown, stopped and taken up again."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from quizmind.errors import QuizmindError
from quizmind.exams.auditing.duplicates import (
    Encode,
    Vectors,
    duplicates_in,
    keys_agree,
    word_vectors,
)
from quizmind.exams.auditing.findings import Finding
from quizmind.exams.auditing.limits import limits
from quizmind.exams.auditing.options import is_calculation, synonyms_in
from quizmind.exams.auditing.second_reading import both_right, reader_of, reconsidered
from quizmind.exams.family import SearchingScorer
from quizmind.exams.knowledge import Knowledge
from quizmind.exams.outside.solvers import AnySolver, opened
from quizmind.exams.solver import Solution, Solver
from quizmind.exams.trained import ExamModel
from quizmind.exams.wording import Problem
from quizmind.questions import ExamQuestion
from quizmind.runtime import progress

_AT_A_TIME = 16  # questions, for a solver without a reader


class Audit:
    """Its ``questions`` may be given other keys at any time, and the findings follow."""

    def __init__(self, questions: Sequence[ExamQuestion]) -> None:
        self.questions = _with_own_ids(questions)
        self.answered: list[Finding] = []  # so far, without their duplicates
        self.unchecked: list[str] = []
        self._same: list[list[int]] = [[] for _ in questions]
        self._parted: set[frozenset[int]] = set()  # pairs that a change of key showed to differ
        self._encode: Encode = word_vectors

    def run(self, solver: Solver, after_each: Callable[[], None] = lambda: None) -> None:
        """Go on from the first question that has no answer yet."""
        self.unchecked = _unchecked_by(solver)
        self._encode = self._encoder()
        self._same, self._parted = duplicates_in(self.questions, self._encode), set()
        size = 1 if reader_of(solver) else _AT_A_TIME
        starts = range(len(self.answered), len(self.questions), size)
        for start in progress.track(starts, "Auditing", len(starts)):
            for at, first in enumerate(solver.answer(self.questions[start : start + size]), start):
                # A slice, since a cancelled run may overlap with the one that goes on from it.
                self.answered[at : at + 1] = [examined(solver, first)]
                after_each()
        if any(question.key is None for question in self.questions):
            drafted = duplicates_in(self.with_draft_keys(), self._encode)
            self._same = [sorted({*a, *b}) for a, b in zip(self._same, drafted, strict=True)]

    def finding(self, at: int) -> Finding:
        question = self.questions[at]
        others = [
            self.questions[n] for n in self._same[at] if frozenset((at, n)) not in self._parted
        ]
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
        for other in self._same[at]:
            pair = [self.questions[at], self.questions[other]]
            self._parted.discard(frozenset((at, other)))
            if not keys_agree(*pair) and not any(duplicates_in(pair, self._encode)):
                self._parted.add(frozenset((at, other)))
        return [at, *self._same[at]]

    def with_draft_keys(self) -> list[ExamQuestion]:
        """The solver's answer is the key wherever there was none."""
        drafted = [
            replace(question, key=finding.solution.choice) if question.key is None else question
            for question, finding in zip(self.questions, self.answered, strict=False)
        ]
        return drafted + self.questions[len(drafted) :]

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


def examined(solver: Solver, first: Solution) -> Finding:
    question, notes, reader = first.question, notes_of(solver), reader_of(solver)
    uncovered = notes is not None and coverage(notes, question) < limits()["covered"]
    pair = synonyms_in(question, " ".join(found.text for found in first.evidence))
    if isinstance(solver, ExamModel) and is_calculation(question):
        return Finding(first, is_beyond_solver=True)
    if reader is None:
        return Finding(first, both_right=pair, uncovered=uncovered)
    solution = reconsidered(reader, first, has_notes=bool(notes))
    if notes and solution.choice != first.choice:
        solution = _with_own_evidence(solution, notes)
    return Finding(solution, both_right=pair or both_right(reader, first), uncovered=uncovered)


def sentence_vectors() -> Encode:
    from quizmind.text.encoder import SentenceEncoder

    encoder = SentenceEncoder()
    encoder.encode(["This loads it."])

    def encode(texts: list[str]) -> Vectors:
        vectors = encoder.encode_cached(texts).astype(np.float32)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)

    return encode


def notes_of(solver: Solver) -> Knowledge | None:
    if isinstance(solver, ExamModel) and isinstance(solver.scorer, SearchingScorer):
        return solver.scorer.knowledge or None
    return None


def coverage(notes: Knowledge, question: ExamQuestion) -> float:
    """How much of a question one sentence holds, plus how much the notes hold at all."""
    problem = Problem.of(question)
    with_an_option = 2 * float(notes.search(problem).overlap.max())  # which says more
    key = "" if question.key is None else question.options[question.key]
    anywhere = notes.known_share(f"{problem.stem} {key}")
    return max(notes.coverage(problem.stem), with_an_option) + anywhere


def _with_own_evidence(solution: Solution, notes: Knowledge) -> Solution:
    problem, findings = notes.consult(Problem.of(solution.question))
    hits = findings.grounds(problem)[problem.order.index(solution.choice)]
    return replace(solution, evidence=tuple(notes[hit.sentence] for hit in hits[:2]))


def _unchecked_by(solver: Solver) -> list[str]:
    gaps = []
    if not notes_of(solver):
        gaps.append(
            "Without notes, the solver goes by its own patchy knowledge, and is often wrong."
        )
    if reader_of(solver) is None:
        gaps.append("With this solver, two right options are found only if they are the same.")
    return gaps


def _with_own_ids(questions: Sequence[ExamQuestion]) -> list[ExamQuestion]:
    """Flags name other questions, so no two may go by one id."""
    seen: Counter[str] = Counter()
    named = []
    for number, question in enumerate(questions, 1):
        name = question.id or str(number)
        seen[name] += 1
        named.append(replace(question, id=name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return named
