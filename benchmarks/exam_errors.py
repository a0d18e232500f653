"""A sample of open-book's wrong answers on dev, to tell missing evidence from misread evidence.

    python benchmarks/exam_errors.py exams

Prints what the reader was given, and the unread sentences that are closest to the stem and its key.
"""

import random
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
from exam_sets import TESTED, dev_sample, training_arguments

from quizmind import exams
from quizmind.exams.family import ExamRuntime, keyed_problems
from quizmind.exams.open_book import OpenBookScorer
from quizmind.exams.reader import Reader
from quizmind.text.encoder import SentenceEncoder
from quizmind.text.search import SearchIndex, top_indices
from quizmind.text.words import terms

SAMPLE = 30  # of each set
POOL = 60

folder = Path(sys.argv[1])
sets, questions = dev_sample(folder)
problems, keys = keyed_problems(questions)
notes = exams.train(model="retrieval", **training_arguments(folder)).scorer.knowledge
solver, encoder = OpenBookScorer.untrained(notes, ExamRuntime()), SentenceEncoder()
chosen = np.array([scored.logits.argmax() for scored in solver.solve(problems)])
texts = [notes[at].text for at in range(len(notes))]
index = SearchIndex.of(map(terms, texts))


def sentences_read(problem):
    with patch.object(Reader, "score", autospec=True, side_effect=Reader.score) as score:
        solver.solve([problem])
    readings = [reading for call in score.call_args_list for reading in call.args[1]]
    return list(dict.fromkeys(line for each in readings for line in each.evidence.splitlines()))


def closest(stem, key, read):
    """A wider search than the solver's, and one that knows the key."""
    for_stem, for_key = index.scores(terms(stem)), index.scores(terms(key))
    found = [
        at for scores in (for_stem, for_stem + 2 * for_key) for at in top_indices(scores, POOL)
    ]
    unread = [text for text in dict.fromkeys(texts[at] for at in found) if text not in read]
    claim, *vectors = encoder.encode([f"{stem} {key}", *unread])
    return [unread[at] for at in np.argsort(-(vectors @ claim))[:3]]


for name in TESTED:
    wrong = np.flatnonzero((sets == name) & (chosen != keys)).tolist()
    print(f"# {name}: {len(wrong)} wrong of {sum(sets == name)}")
    for at in random.Random(0).sample(wrong, min(SAMPLE, len(wrong))):
        problem, read = problems[at], sentences_read(problems[at])
        key, choice = problem.options[keys[at]].text, problem.options[chosen[at]].text
        print(f"\n{problem.stem}\nKey: {key}\nChosen: {choice}\nRead:", *read)
        print("Unread:", *closest(problem.stem, key, read), flush=True)
