"""A closer look by the reader, at the questions where a flag is in doubt."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy import special

from quizmind.exams.auditing.limits import limits
from quizmind.exams.solver import Solution, Solver
from quizmind.exams.trained import ExamModel
from quizmind.exams.wording import Problem

if TYPE_CHECKING:  # it loads PyTorch
    from quizmind.exams.reader import Reader

Floats = NDArray[np.float64]

_SETTLED = 0.5  # the key's probability
_SETTLED_DRAFT = 0.95
_CLEAR_OF_THE_REST = 1.5  # log-odds


def reader_of(solver: Solver) -> "Reader | None":
    """Only open-book has one, and only one that picks letters can be asked in these ways."""
    reader = getattr(solver.scorer, "reader", None) if isinstance(solver, ExamModel) else None
    return reader if reader and reader.picks_letters else None


def reconsidered(reader: "Reader", solution: Solution, has_notes: bool) -> Solution:
    """One reading is swayed by the options' order, so it isn't enough to doubt a key."""
    if not needs_second_reading(solution):
        return solution
    weights = limits()["second reading"]["with notes" if has_notes else "closed book"]
    probabilities = special.softmax(views(reader, solution) @ weights)
    choice = int(probabilities.argmax())
    return replace(solution, choice=choice, probabilities=tuple(probabilities.tolist()))


def needs_second_reading(solution: Solution) -> bool:
    question = solution.question
    problem = Problem.of(question)
    # "All of the above" means nothing alone, and the odd one out looks wrong by design.
    is_plain = not problem.negated and not any(option.members for option in problem.options)
    if question.key is None:
        return is_plain and max(solution.probabilities) < _SETTLED_DRAFT
    return is_plain and solution.probabilities[question.key] < _SETTLED


def views(reader: "Reader", solution: Solution) -> Floats:
    """A row for each option, in the question's order: the first reading, and then the others."""
    problem = Problem.of(solution.question)
    again = reader.score_again(problem.stem, [option.text for option in problem.options])
    return np.column_stack([_logs(solution), again[np.argsort(problem.order)]])


def both_right(reader: "Reader", solution: Solution) -> tuple[int, int] | None:
    """The solver's two favourite options, if they seem equally right."""
    found = leading_pair(reader, solution)
    if found is None:
        return None
    pair, features = found
    fitted = limits()["both right"]
    return pair if features @ fitted["weights"] > fitted["limit"] else None


def leading_pair(reader: "Reader", solution: Solution) -> tuple[tuple[int, int], Floats] | None:
    """Two options that stand clear of the rest, with that lead and how the reader compares them."""
    problem, logs = Problem.of(solution.question), _logs(solution)
    if len(logs) < 3 or any(option.members for option in problem.options):
        return None
    first, second, third = np.argsort(-logs)[:3].tolist()
    if (lead := logs[second] - logs[third]) < _CLEAR_OF_THE_REST:
        return None
    texts = [problem.options[problem.order.index(at)].text for at in (first, second)]
    compared = reader.compare(problem.stem, *texts)
    return (min(first, second), max(first, second)), np.r_[lead, compared]


def _logs(solution: Solution) -> Floats:
    return np.log(np.maximum(solution.probabilities, 1e-9))
