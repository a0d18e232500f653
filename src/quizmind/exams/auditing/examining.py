"""What the solver and the notes say of one question, apart from the rest of its bank."""

from dataclasses import replace

from quizmind.exams.auditing.findings import Finding
from quizmind.exams.auditing.limits import limits
from quizmind.exams.auditing.options import is_calculation, synonyms_in
from quizmind.exams.auditing.second_reading import both_right, reader_of, reconsidered
from quizmind.exams.family import SearchingScorer
from quizmind.exams.knowledge import Knowledge
from quizmind.exams.solver import Solution, Solver
from quizmind.exams.trained import ExamModel
from quizmind.exams.wording import Problem
from quizmind.questions import ExamQuestion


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


def notes_of(solver: Solver) -> Knowledge | None:
    if isinstance(solver, ExamModel) and isinstance(solver.scorer, SearchingScorer):
        return solver.scorer.knowledge or None
    return None


def coverage(notes: Knowledge, question: ExamQuestion) -> float:
    """How much of a question one sentence holds, plus how much the notes hold at all."""
    problem = Problem.of(question)
    with_an_option = 2 * float(notes.search(problem).overlap.max())  # which says more
    # The odd one out is known by what the notes say of the others.
    told = [o for at, o in enumerate(question.options) if (at == question.key) != problem.negated]
    anywhere = notes.known_share(" ".join([problem.stem, *told]))
    return max(notes.coverage(problem.stem), with_an_option) + anywhere


def _with_own_evidence(solution: Solution, notes: Knowledge) -> Solution:
    problem, findings = notes.consult(Problem.of(solution.question))
    hits = findings.grounds(problem)[problem.order.index(solution.choice)]
    return replace(solution, evidence=tuple(notes[hit.sentence] for hit in hits[:2]))


def unchecked_by(solver: Solver) -> list[str]:
    gaps = []
    if not notes_of(solver):
        gaps.append(
            "Without notes, the solver goes by its own patchy knowledge, and is often wrong."
        )
    if reader_of(solver) is None:
        gaps.append("With this solver, two right options are found only if they are the same.")
    return gaps
