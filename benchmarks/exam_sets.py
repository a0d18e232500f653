"""The exam data that the other scripts share: a folder with one subfolder a set, and knowledge/."""

import random
from types import SimpleNamespace

import numpy as np

import quizmind
from quizmind.exams.family import Scored
from quizmind.exams.supports import without_repeated_supports
from quizmind.exams.trained import ExamModel

SETS = ["sciq", "arc-easy", "arc-challenge", "openbookqa"]
TESTED = SETS[:3]


def split(folder, name, sets=SETS):
    return [
        q
        for each in sets
        for path in (folder / each).glob(f"{name}.*")
        for q in quizmind.read(path)
    ]


def dev_sample(folder, most=600):
    """Each question's set, and the questions."""
    drawn = []
    for name in TESTED:
        questions = split(folder, "dev", [name])
        drawn += [(name, q) for q in random.Random(0).sample(questions, min(most, len(questions)))]
    return np.array([name for name, _ in drawn]), [question for _, question in drawn]


def control(name, score):
    """A solver, from a function that scores a problem's options."""

    def solve(problems):
        return [Scored(np.array(score(problem), float)) for problem in problems]

    return ExamModel(name, SimpleNamespace(solve=solve), about={}, seen=frozenset())


def training_arguments(folder):
    """For `quizmind.exams.train`. Supports that repeat a dev or test question's are left out."""
    questions, dev = split(folder, "train"), split(folder, "dev")
    return {
        "questions": without_repeated_supports(questions, dev + split(folder, "test")),
        "dev": dev,
        "knowledge": sorted((folder / "knowledge").iterdir()),
    }
