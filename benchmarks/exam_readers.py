"""Other readers and settings for open-book, on 1,469 dev questions, against the default.

    python benchmarks/exam_readers.py exams --reader google/flan-t5-base
    python benchmarks/exam_readers.py exams --recipe '{"rerank": false}'

Each side's weights are fitted on the same questions. The readings are cached.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from exam_sets import TESTED, dev_sample, training_arguments

from quizmind import exams
from quizmind.exams.combination import fit_weights
from quizmind.exams.family import ExamRuntime, keyed_problems
from quizmind.exams.open_book import OpenBookScorer
from quizmind.exams.recipe import exam_recipe
from quizmind.statistics import pooled


def main():
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("folder", type=Path)
    options.add_argument("--reader")
    options.add_argument("--recipe", type=json.loads)
    arguments = options.parse_args()

    sets, questions = dev_sample(arguments.folder)
    problems, keys = keyed_problems(questions)
    notes = exams.train(model="retrieval", **training_arguments(arguments.folder)).scorer.knowledge

    def right(reader, recipe):
        solver = OpenBookScorer.untrained(notes, ExamRuntime(reader=reader), exam_recipe(recipe))
        features, _ = solver.features(problems)
        weights = fit_weights(features, keys, solver.weights)
        return np.equal([(each @ weights).argmax() for each in features], keys).astype(float)

    default, other = right(None, None), right(arguments.reader, arguments.recipe)
    for name in TESTED:
        print(
            f"{name}: {other[sets == name].mean():.1%}, against {default[sets == name].mean():.1%}"
        )
    print("Minus the default, paired:", pooled(other - default, np.ones(len(keys))).percent())


if __name__ == "__main__":
    main()
