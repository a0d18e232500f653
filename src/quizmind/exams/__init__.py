"""Solvers for multiple-choice exams, and their evaluation."""

from quizmind.exams.auditing.run import audit
from quizmind.exams.metrics import evaluate
from quizmind.exams.models import load, train

__all__ = ["audit", "evaluate", "load", "train"]
