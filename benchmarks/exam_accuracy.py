"""Accuracy of open-book and its simple rivals on the test sets. `claims.py` has the networks.

    python benchmarks/exam_accuracy.py exams [NAME...]

Trains on all four training sets with everything in knowledge/. Prints Markdown rows.
"""

import sys
from pathlib import Path

from exam_sets import TESTED, control, split, training_arguments
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from quizmind import exams
from quizmind.exams.family import ExamRuntime, keyed_problems
from quizmind.exams.knowledge import Knowledge
from quizmind.exams.open_book import OpenBookScorer
from quizmind.exams.recipe import ExamRecipe
from quizmind.exams.trained import ExamModel


def options_only(questions):
    problems, keys = keyed_problems(questions)
    texts = [option.text for problem in problems for option in problem.options]
    right = [
        at == key for p, key in zip(problems, keys, strict=True) for at in range(len(p.options))
    ]
    features = TfidfVectorizer(ngram_range=(1, 2))
    regression = LogisticRegression().fit(features.fit_transform(texts), right)
    return control(
        "options only",
        lambda p: regression.decision_function(features.transform([o.text for o in p.options])),
    )


def reader_alone():
    once = ExamRecipe(second_reading=False)
    scorer = OpenBookScorer.untrained(Knowledge.of([]), ExamRuntime(), once)
    return ExamModel("reader alone", scorer, about={}, seen=frozenset())


def main(folder, names):
    solvers = {
        "options-only": lambda: options_only(split(folder, "train")),
        "retrieval": lambda: exams.train(model="retrieval", **training_arguments(folder)),
        "reader-alone": reader_alone,
        "open-book": lambda: exams.train(model="open-book", **training_arguments(folder)),
    }
    print("| Model | Set | Accuracy | Seen in training |")
    for name in names or solvers:
        solver = solvers[name]()
        for test in TESTED:
            result = exams.evaluate(solver, split(folder, "test", [test]))
            cells = f"{result.accuracy.percent()} | {result.seen_in_training}"
            print(f"| {name} | {test} | {cells} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
