"""The papers' tables, made from a comparison."""

import re
from collections import Counter
from dataclasses import asdict
from itertools import combinations
from pathlib import Path

from quizmind.answers.names import line_name
from quizmind.questions import Tossup
from quizmind.studies.report.table import Cell, Marked, Table
from quizmind.studies.results import Comparison
from quizmind.tossups.metrics import LABELS, sentence_prefixes

_EXAMPLES = 8
_LONGEST_EXAMPLE = 180  # characters, where there is a choice
_SIZES = {
    "dt-rnn": "(r + 1)d² + d",
    "tree-lstm": "8d² + 4d",
    "tree-lstm-rel": "4(r + 1)d² + 4d",
    "tree-lstm-tensor": "4(d² + d) + (r + d²) × the ranks' sum",
}


def measure_title(measure: str) -> str:
    name, colon, file = measure.partition(":")
    return f"{LABELS.get(name, name.capitalize())}{colon}{file}"


def answer_name(tossup: Tossup) -> str:
    return tossup.page.replace("_", " ") or line_name(tossup.answer)


def tossup_data(comparison: Comparison) -> Table:
    data, facts = comparison.data, _facts(comparison)
    rows: list[list[Cell]] = []
    for fold, tossups in {"Train": data.train, "Dev": data.dev, "Test": data.test}.items():
        rows.append([f"{fold} tossups", len(tossups)])
        rows.append([f"{fold} sentences", sum(len(sentence_prefixes(t)) for t in tossups)])
    titles = {
        "vocabulary": "Vocabulary: words, names and answers",
        "answers": "Unique answers",
        "relations": "Unique relations",
        "unseen_answers": "Test tossups with an answer unseen in training, counted as wrong",
        "seen_in_training": "Test tossups seen in training",
    }
    rows += [[title, facts[name]] for name, title in titles.items() if name in facts]
    return Table("table-1-data", "Table 1. The data", ["What", "Count"], rows)


def exam_data(comparison: Comparison) -> Table:
    data = comparison.data
    rows: list[list[Cell]] = []
    for fold, questions in {"Train": data.train, "Dev": data.dev, "Test": data.test}.items():
        files = Counter(_file(question.place) for question in questions)
        rows += [[f"{fold} questions", file, count] for file, count in files.items()]
    passages = Counter(_file(passage.source) for passage in data.knowledge)
    rows += [["Knowledge passages", file, count] for file, count in passages.items()]
    rows.append(["Test questions seen in training", "", _facts(comparison)["seen_in_training"]])
    return Table("table-1-data", "Table 1. The data", ["What", "File", "Count"], rows)


def sizes(comparison: Comparison) -> Table:
    trees = {label: run.facts for label, run in comparison.first_runs.items() if run.epochs}
    qanta = [facts for label, facts in trees.items() if comparison.entries[label].model == "dt-rnn"]
    rows: list[list[Cell]] = []
    for label, facts in trees.items():
        (model, recipe, _), size = comparison.entries[label], facts["parameters"]
        share = round(100 * size / qanta[0]["parameters"], 1) if qanta else None
        dimension = recipe.dimension if recipe else None
        rows.append([label, _SIZES.get(model), dimension, size, share, facts["word_parameters"]])
    header = ["Model", "In general", "d"]
    header += ["Parameters besides words", "% of dt-rnn's", "In word vectors"]
    return Table(
        "table-2-sizes", "Table 2. Model sizes", header, rows, "r is the number of relations."
    )


def accuracy(comparison: Comparison) -> Table:
    measures = comparison.measures
    rows: list[list[Cell]] = []
    for label in comparison.entries:
        own = comparison.measures_of(label)
        figures = [comparison.accuracy(label, name) if name in own else None for name in measures]
        rows.append([label, *figures, comparison.seconds(label)])
    number = 5
    meaning = (
        "On test, after one sentence, after two, over all sentence prefixes (Full), and after the "
        "whole question. Sentence is each sentence alone, by its root vector."
    )
    if comparison.data.is_exam:
        number = 2
        meaning = (
            "A tie among k options earns 1/k. Dev questions also choose the epoch or the weights."
        )
    header = ["Model", *map(measure_title, measures), "Training, s"]
    note = f"{meaning} Training is processor time on one thread, without work that runs share through the cache."
    return Table(f"table-{number}-accuracy", f"Table {number}. Accuracy, %", header, rows, note)


def differences(comparison: Comparison) -> Table:
    ranked = sorted(comparison.entries, key=lambda label: -comparison.accuracy(label).value)
    rows: list[list[Cell]] = []
    for pair in combinations(ranked, 2):
        shared = comparison.measures_of(*pair)
        gaps = [
            comparison.difference(*pair, m) if m in shared else None for m in comparison.measures
        ]
        rows.append([*pair, *gaps])
    return Table(
        "differences",
        "Differences between models, in points",
        ["Model", "Minus", *map(measure_title, comparison.measures)],
        rows,
        "Paired bootstrap: both models get the same resamples of questions and seeds. Bold "
        "intervals exclude zero. They aren't corrected for the number of comparisons.",
        signed=True,
    )


def examples(comparison: Comparison) -> Table:
    runs = comparison.one_run_a_model
    patterns = list(zip(*(run.credit["pos1"] for run in runs.values()), strict=True))
    tossups = comparison.data.test
    sentences = [sentence_prefixes(tossup)[0] for tossup in tossups]
    order = sorted(range(len(tossups)), key=lambda at: len(sentences[at]) > _LONGEST_EXAMPLE)
    typical = [
        next(at for at in order if patterns[at] == pattern)
        for pattern, _ in Counter(patterns).most_common(_EXAMPLES)
    ]
    rows: list[list[Cell]] = []
    for at in list(dict.fromkeys([*typical, *order]))[:_EXAMPLES]:
        marked = [Marked(r.first_guesses[at], bool(r.credit["pos1"][at])) for r in runs.values()]
        rows.append([sentences[at], answer_name(tossups[at]), *marked])
    title = "Table 6. First sentences, and each model's guess"
    note = "A short question for each of the commonest patterns of right and wrong guesses."
    return Table("table-6-examples", title, ["First sentence", "Answer", *runs], rows, note)


def settings(comparison: Comparison) -> Table:
    recipes = {label: asdict(e.recipe) for label, e in comparison.entries.items() if e.recipe}
    names = next(iter(recipes.values()), {})
    rows = [[name, *(str(recipe[name]) for recipe in recipes.values())] for name in names]
    note = "Each model uses only those that apply to it."
    return Table("settings", "Settings", ["Setting", *recipes], rows, note)


def _facts(comparison: Comparison) -> dict[str, int]:
    runs = reversed(comparison.first_runs.values())
    return {name: count for run in runs for name, count in run.facts.items()}


def _file(place: str) -> str:
    """A place's file, with the folder that it is in."""
    found = re.match(r"(.*?\.\w+), ", place)
    return "/".join(Path(found[1]).parts[-2:]) if found else ""
