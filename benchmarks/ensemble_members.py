"""What each member of the ensemble adds, and how answers without questions fare.

    python benchmarks/ensemble_members.py history literature
    python benchmarks/ensemble_members.py history --withhold
    python benchmarks/ensemble_members.py archive --games games/2023-arcadia.jsonl.gz ...

Trains on a set's train and dev files, and reports on its test file. --withhold removes every
question on a fifth of the answers, and gives only their names. With --games it trains on the
whole folder and reports on those, holding out as little as retrieval does and without the reader.
"""

import argparse
import random
from pathlib import Path

import quizmind
from quizmind.tossups.retrieval.ensemble import EnsembleScorer
from quizmind.tossups.retrieval.scorer import RetrievalScorer
from quizmind.tossups.trained import no_deeper_than
from quizmind.tossups.training.family import Depth

VARIANTS = [("tree", "dense"), ("tree",), ("dense",), ()]


def row(label, model, tossups, depth=Depth.RANKING):
    accuracy = quizmind.evaluate(no_deeper_than(depth, model), tossups, buzzing=False).accuracy
    cells = [
        f.percent() if name == "full" else f"{100 * f.value:.1f}" for name, f in accuracy.items()
    ]
    print(f"| {label} | {' | '.join(cells)} |", flush=True)


def members(folder, train, dev, test, variants=VARIANTS):
    trained, train_members = {}, EnsembleScorer.train_members
    for variant in variants:

        def some_members(training, corpus, split, _, variant=variant):
            if bool(split.held) not in trained:  # the members are the same in every variant
                trained[bool(split.held)] = train_members(
                    training, corpus, split, trained.get(True)
                )
            return {name: trained[bool(split.held)][name] for name in variant}

        EnsembleScorer.train_members = staticmethod(some_members)
        # Any setting keeps the members on a large set.
        model = quizmind.train(
            train, "ensemble", dev=dev, recipe={"loss": "softmax"}, library=False
        )
        label = f"{folder.name} | {' + '.join(['retrieval', *variant])}"
        if dev:
            row(label, model, test)
        if not dev or variant == VARIANTS[0]:
            row(f"{label} + second look", model, test, Depth.MENTIONS)
    EnsembleScorer.train_members = train_members


def withhold(folder, train, dev, test):
    pages = sorted({tossup.page for tossup in train})
    withheld = set(random.Random(0).sample(pages, len(pages) // 5))
    names = [quizmind.Passage(page.replace("_", " "), "names") for page in sorted(withheld)]
    train, dev = ([t for t in tossups if t.page not in withheld] for tossups in (train, dev))
    for name in ("retrieval", "ensemble"):
        model = quizmind.train(train, name, dev=dev, notes=names)
        row(
            f"{folder.name} | {name}, withheld answers",
            model,
            [t for t in test if t.page in withheld],
        )
        row(
            f"{folder.name} | {name}, the others",
            model,
            [t for t in test if t.page not in withheld],
        )


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("folders", nargs="+", type=Path)
    options.add_argument("--withhold", action="store_true")
    options.add_argument("--games", nargs="+")
    arguments = options.parse_args()
    print("| Set | Model | Pos 1 | Pos 2 | Full | Question |")
    for folder in arguments.folders:
        if arguments.games:
            EnsembleScorer.effort = RetrievalScorer.effort
            members(folder, folder, None, quizmind.read(arguments.games), VARIANTS[1:])
            continue
        folds = [quizmind.read(folder / f"{fold}.jsonl.gz") for fold in ("train", "dev", "test")]
        (withhold if arguments.withhold else members)(folder, *folds)
