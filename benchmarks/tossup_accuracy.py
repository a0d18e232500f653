"""Accuracy of the tossup models on sets that have train, dev and test files.

    python benchmarks/tossup_accuracy.py history literature             the six models, on test
    python benchmarks/tossup_accuracy.py history --recipe paper
    python benchmarks/tossup_accuracy.py history --model tree-lstm --vectors archive.bin
    python benchmarks/tossup_accuracy.py history --ablations            one change each, on dev

Prints rows of a Markdown table.
"""

import argparse
from pathlib import Path

from joblib import Parallel, delayed

import quizmind

PAPER_MODELS = ["bow", "bow-dt", "dt-rnn", "tree-lstm", "tree-lstm-rel", "tree-lstm-tensor"]
ABLATIONS = [
    {},
    {"loss": "margin"},
    {"word_dropout": 0},
    {"hints": False},
    {"classifier": "regression"},
    {"mention_penalty": 0},
    {"word_loss": 0},
    {"pooling": "mean", "classifier": "regression"},
    {"dimension": 100},
]


def row(folder, model, recipe, vectors, split):
    trained = quizmind.train(
        folder / "train.jsonl.gz",
        model,
        dev=folder / "dev.jsonl.gz",
        recipe=recipe,
        vectors=vectors,
    )
    accuracy = quizmind.evaluate(trained, folder / f"{split}.jsonl.gz", buzzing=False).accuracy
    cells = [
        figure.percent() if name == "full" else f"{100 * figure.value:.1f}"
        for name, figure in accuracy.items()
    ]
    return f"| {folder.name} | {model} | {recipe or 'default'} | {' | '.join(cells)} |"


def main():
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("folders", nargs="+", type=Path)
    options.add_argument("--model", action="append")
    options.add_argument("--recipe")
    options.add_argument("--vectors")
    options.add_argument("--ablations", action="store_true")
    options.add_argument("--jobs", type=int, default=2)
    arguments = options.parse_args()

    if arguments.ablations:
        runs = [("tree-lstm", changes, None, "dev") for changes in ABLATIONS]
    else:
        models = arguments.model or PAPER_MODELS
        runs = [(model, arguments.recipe, arguments.vectors, "test") for model in models]
    print("| Set | Model | Recipe | Pos 1 | Pos 2 | Full | Question | Sentence |")
    jobs = (delayed(row)(folder, *run) for run in runs for folder in arguments.folders)
    for line in Parallel(arguments.jobs, return_as="generator")(jobs):
        print(line, flush=True)


if __name__ == "__main__":
    main()
