"""Fit the weights that ship with the untrained open-book solver, on dev questions.

    python benchmarks/exam_weights.py exams

It also prints what each signal adds there. The readings are cached, so only a first run is slow.
"""

import json
import sys
from pathlib import Path

import numpy as np
from exam_sets import TESTED, dev_sample, training_arguments
from scipy import special

from quizmind import exams
from quizmind.exams.combination import fit_weights
from quizmind.exams.family import ExamRuntime, keyed_problems
from quizmind.exams.knowledge import Knowledge
from quizmind.exams.open_book import FEATURES, SHIPPED_WEIGHTS, OpenBookScorer

folder = Path(sys.argv[1])
sets, questions = dev_sample(folder)
problems, keys = keyed_problems(questions)
notes = exams.train(model="retrieval", **training_arguments(folder)).scorer.knowledge

shipped = {}
print(f"| | Up to | {' | '.join(TESTED)} | Log loss |")
for name, knowledge in (("with notes", notes), ("closed book", Knowledge.of([]))):
    features = OpenBookScorer.untrained(knowledge, ExamRuntime()).features(problems)[0]
    for count in (1, 3, 4, len(FEATURES)):
        used = [each[:, :count] for each in features]
        weights = fit_weights(used, keys, np.zeros(count))
        scored = list(
            zip([special.log_softmax(each @ weights) for each in used], keys, strict=True)
        )
        right = np.array([row.argmax() == key for row, key in scored])
        cells = " | ".join(f"{100 * right[sets == each].mean():.1f}" for each in TESTED)
        loss = -np.mean([row[key] for row, key in scored])
        print(f"| {name} | {FEATURES[count - 1]} | {cells} | {loss:.3f} |", flush=True)
    shipped[name] = dict(zip(FEATURES, weights.round(3).tolist(), strict=True))
SHIPPED_WEIGHTS.write_text(json.dumps(shipped, indent=2) + "\n")
