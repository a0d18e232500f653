"""Commands that fetch, convert and prepare data."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import quizmind
from quizmind.cli.options import Files, with_options
from quizmind.cli.output import show
from quizmind.data.filters import Filters
from quizmind.formats.remarks import tally
from quizmind.questions import FOLDS
from quizmind.runtime import progress
from quizmind.runtime.outputs import Outputs


@with_options("overwrite seed filters")
def convert(
    files: Files,
    to: Annotated[
        str,
        Option(metavar="FORMAT|FILE", help="jsonl, modaq or csv; or a .jsonl, .json or .csv file."),
    ] = "jsonl",
    *,
    overwrite: bool,
    seed: int,
    filters: Filters,
) -> None:
    """Show what is read from some files, or write it in another format."""
    from quizmind.data.folds import read_accounted
    from quizmind.formats.account import first_questions
    from quizmind.formats.writers import SUFFIXES, WRITERS, file_content

    if to.lower() in WRITERS:
        questions, left_out = read_accounted(files, seed, filters, outputs=[])
        show(WRITERS[to.lower()](questions), end="")
    elif (target := Path(to)).suffix.lower() in SUFFIXES:
        outputs = Outputs(files, overwrite=overwrite)
        outputs.check_place(target)
        questions, left_out = read_accounted(files, seed, filters, outputs=[target])
        outputs.write({target: file_content(questions, target)})
    else:
        raise quizmind.QuizmindError(
            f"--to {to}: use jsonl, modaq or csv, or a file that ends in .jsonl, .json or .csv."
        )
    for line in [
        *left_out,
        f"Read {tally(questions)}",
        *(f"  {q}" for q in first_questions(questions)),
    ]:
        progress.say(line)


@with_options("filters", without="category subcategory")
def fetch(
    name: Annotated[
        str, Argument(help="qanta, qbreader, sciq, arc, openbookqa, tqa or aristo-mini.")
    ],
    sets: Annotated[
        list[str] | None, Argument(help="qbreader's sets by name; all if none.")
    ] = None,
    newest: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Only the N newest of qbreader's sets that fit."),
    ] = None,
    mirror: Annotated[
        str | None, Option(metavar="URL", help="Another host with the same paths.")
    ] = None,
    *,
    filters: Filters,
) -> None:
    """Download a public data set. Its name then works wherever a file does."""
    from quizmind.data import fetching
    from quizmind.data.datasets import DATASETS
    from quizmind.runtime.places import dataset_folder

    if name in DATASETS:
        show(DATASETS[name].terms)
    fetching.fetch(name, sets or (), mirror, filters=filters, newest=newest)
    show(f"{name} is in {dataset_folder(name)}")


@with_options("overwrite seed filters")
def split(
    files: Files,
    out: Annotated[Path, Option(metavar="DIR", help="Where train, dev and test.jsonl go.")],
    min_questions: Annotated[int, Option(min=1, help="Leave out answers with fewer tossups.")] = 1,
    dev: Annotated[float, Option(help="The share for dev.")] = 0.1,
    test: Annotated[float, Option(help="The share for test.")] = 0.1,
    *,
    overwrite: bool,
    seed: int,
    filters: Filters,
) -> None:
    """Make train, dev and test files, with near-duplicates kept on one side."""
    from quizmind.data import splitting
    from quizmind.formats.writers import file_content

    targets = {fold: out / f"{fold}.jsonl" for fold in FOLDS}
    outputs = Outputs(files, overwrite=overwrite)
    for target in targets.values():
        outputs.check_place(target)
    questions = quizmind.read(files, seed=seed, filters=filters, outputs=targets.values())
    folds = splitting.split(questions, min_questions=min_questions, dev=dev, test=test, seed=seed)
    outputs.write({target: file_content(folds[fold], target) for fold, target in targets.items()})
    for fold, target in targets.items():
        show(f"{target}: {tally(folds[fold]) or 'not written, since no question could be spared'}")


@with_options("overwrite seed filters")
def vectors(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Questions or plain text.")],
    out: Annotated[Path, Option(metavar="FILE", help="Binary if it ends in .bin, else text.")],
    dimension: Annotated[int, Option(min=2, max=1000)] = 200,
    epochs: Annotated[int, Option(min=1)] = 5,
    window: Annotated[int, Option(min=1, max=100, help="Words of context on each side.")] = 15,
    min_count: Annotated[int, Option(min=1, help="Leave out rarer words.")] = 2,
    *,
    overwrite: bool,
    seed: int,
    filters: Filters,
) -> None:
    """Train word2vec vectors, for `train --vectors`."""
    from quizmind.data.running_text import read_corpus
    from quizmind.text.vectors import could_be_vectors, train_word2vec, vector_file_content
    from quizmind.text.words import words

    outputs = Outputs(files, overwrite=overwrite)
    outputs.check_place(out)
    if not could_be_vectors(out, dimension):  # then there is no need to train first, to compare
        outputs.check(out)
    texts = read_corpus(files, filters, outputs=[out])
    megabytes = sum(map(len, texts)) / 1e6
    wait = progress.duration(megabytes * epochs * dimension * window / 1250)
    progress.say(f"Training on {megabytes:,.2f} MB of text. That should take {wait}.")
    if megabytes < 2:
        progress.warn("vectors from so little text are likely to make a model worse")
    options = {"epochs": epochs, "window": window, "min_count": min_count, "seed": seed}
    trained = train_word2vec(map(words, texts), dimension, **options)
    outputs.write({out: vector_file_content(trained, out)})
    progress.say(f"Saved vectors for {len(trained):,} words in {out}")
