"""Commands that fetch, convert and prepare data."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import quizmind
from quizmind import progress
from quizmind.cli.options import Files, Seed
from quizmind.cli.output import show
from quizmind.files import check_output
from quizmind.questions import TYPE_NAMES, Question


def convert(
    files: Files,
    to: Annotated[
        str,
        Option(metavar="FORMAT|FILE", help="jsonl, modaq or csv; or a .jsonl, .json or .csv file."),
    ] = "jsonl",
    seed: Seed = 0,
) -> None:
    """Show what is read from some files, or write it in another format."""
    from quizmind.formats.writing import SUFFIXES, WRITERS, write_file

    target = None if to.lower() in WRITERS else Path(to)
    if target and target.suffix.lower() not in SUFFIXES:
        raise quizmind.QuizmindError(
            f"--to {to}: use jsonl, modaq or csv, or a file that ends in .jsonl, .json or .csv."
        )
    if target:
        check_output(target, files)
    questions = [question for path in files for question in quizmind.read(path, seed=seed)]
    if target:
        write_file(questions, target)
    else:
        WRITERS[to.lower()](questions, sys.stdout)
    progress.say(f"Read {_tally(questions)}")


def fetch(
    name: Annotated[
        str, Argument(help="qanta, qbreader, sciq, arc, openbookqa, tqa or aristo-mini.")
    ],
    sets: Annotated[
        list[str] | None, Argument(help="qbreader's sets by name; all if none.")
    ] = None,
    mirror: Annotated[
        str | None, Option(metavar="URL", help="Another host with the same paths.")
    ] = None,
) -> None:
    """Download a public data set. Its name then works wherever a file does."""
    from quizmind import fetching
    from quizmind.datasets import DATASETS

    if name in DATASETS:
        show(DATASETS[name].terms)
    show(f"{name} is in {fetching.fetch(name, sets or (), mirror)}")


def split(
    files: Files,
    out: Annotated[Path, Option(metavar="DIR", help="Where train, dev and test.jsonl go.")],
    category: Annotated[list[str] | None, Option(help="Keep only these categories.")] = None,
    min_questions: Annotated[int, Option(min=1, help="Leave out answers with fewer tossups.")] = 1,
    dev: Annotated[float, Option(help="The share for dev.")] = 0.1,
    test: Annotated[float, Option(help="The share for test.")] = 0.1,
    seed: Seed = 0,
) -> None:
    """Make train, dev and test files, with near-duplicates kept on one side."""
    from quizmind.formats import splitting
    from quizmind.formats.writing import write_file

    targets = {fold: out / f"{fold}.jsonl" for fold in ("train", "dev", "test")}
    for target in filter(Path.exists, targets.values()):
        raise quizmind.QuizmindError(
            f"{target}: this exists already. Remove it, or choose another folder."
        )
    questions = [question for path in files for question in quizmind.read(path, seed=seed)]
    folds = splitting.split(
        questions,
        categories=category or (),
        min_questions=min_questions,
        dev=dev,
        test=test,
        seed=seed,
    )
    for fold, target in targets.items():
        if folds[fold]:
            write_file(folds[fold], target)
        show(f"{target}: {_tally(folds[fold]) or 'not written, since no question could be spared'}")


def vectors(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Questions or plain text.")],
    out: Annotated[Path, Option(metavar="FILE", help="Binary if it ends in .bin, else text.")],
    dimension: Annotated[int, Option(min=2, max=1000)] = 200,
    epochs: Annotated[int, Option(min=1)] = 5,
    min_count: Annotated[int, Option(min=1, help="Leave out rarer words.")] = 2,
    seed: Seed = 0,
) -> None:
    """Train word2vec vectors, for `train --vectors`."""
    from quizmind.formats.knowledge import read_corpus
    from quizmind.text.vectors import train_word2vec, write_vectors

    check_output(out, files)
    texts = [text for path in files for text in read_corpus(path)]
    trained = train_word2vec(texts, dimension, epochs=epochs, min_count=min_count, seed=seed)
    write_vectors(out, trained)
    progress.say(f"Saved vectors for {len(trained):,} words in {out}")


def _tally(questions: list[Question]) -> str:
    counts = Counter(TYPE_NAMES[type(question)] for question in questions)
    parts = ", ".join(f"{count:,} {kind}" for kind, count in counts.items())
    return parts and f"{parts} questions"
