"""Processor time that open-book takes over a question, from an empty cache, on one thread.

    python benchmarks/exam_speed.py exams

It times 50 dev questions of each set, with the default recipe and with one plain reading.
Prints Markdown rows.
"""

import os
import random
import sys
import tempfile
import time
from pathlib import Path

import torch
from exam_sets import TESTED, split

import quizmind
from quizmind.exams.family import ExamRuntime
from quizmind.exams.open_book import OpenBookScorer
from quizmind.exams.recipe import ExamRecipe
from quizmind.exams.trained import ExamModel

RECIPES = {
    "The default": ExamRecipe(),
    "One plain reading": ExamRecipe(prompt="plain", rerank=False, second_reading=False),
}


def seconds_each(solver, questions):
    started = time.process_time()
    solver.answer(questions)
    return (time.process_time() - started) / len(questions)


def main(folder):
    torch.set_num_threads(1)
    notes = sorted((folder / "knowledge").iterdir())
    knowledge = quizmind.exams.load("open-book", knowledge=notes).scorer.knowledge
    samples = [random.Random(1).sample(split(folder, "dev", [name]), 50) for name in TESTED]
    print(f"| Seconds a question | {' | '.join(TESTED)} |")
    for name, recipe in RECIPES.items():
        scorer = OpenBookScorer.untrained(knowledge, ExamRuntime(), recipe)
        solver = ExamModel(name, scorer, about={}, seen=frozenset())
        solver.answer(quizmind.read("starter-exam")[:2])  # loads the models
        cells = [f"{seconds_each(solver, questions):.2f}" for questions in samples]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ["QUIZMIND_CACHE"] = cache
        main(Path(sys.argv[1]))
