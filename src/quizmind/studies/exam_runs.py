"""What a run records of an exam model."""

from typing import Any

from quizmind.exams import models
from quizmind.exams.metrics import evaluate
from quizmind.exams.network_solver import NetworkSolver
from quizmind.exams.solver import Solver
from quizmind.exams.supports import without_repeated_supports
from quizmind.studies.data import Data
from quizmind.studies.runs import Result, Run


def train(run: Run, recipe: dict[str, Any]) -> Solver:
    data = run.data
    return models.train(
        # A test question's support, attached to a training question, would give its answer away.
        without_repeated_supports(data.train, [*data.dev, *data.test]),
        run.model,
        dev=data.dev,
        knowledge=data.knowledge,
        reader=run.pretrained,
        recipe=recipe,
        seed=run.seed,
        device=run.device,
    )


def measure(solver: Solver, data: Data) -> Result:
    test = evaluate(solver, data.test)
    credit = {"test": [solution.credit for solution in test.solutions]}
    if data.dev and data.dev != data.test:
        credit["dev"] = [solution.credit for solution in evaluate(solver, data.dev).solutions]
    result = Result(
        credit,
        {name: [1] * len(each) for name, each in credit.items()},
        {"seen_in_training": test.seen_in_training},
    )
    if isinstance(solver, NetworkSolver):
        result.epochs = solver.history
        result.facts["parameters"] = sum(
            weights.numel() for weights in solver.network.parameters() if weights.requires_grad
        )
    return result
