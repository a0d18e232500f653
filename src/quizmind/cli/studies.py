"""Comparing and tuning models."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import quizmind
from quizmind import progress
from quizmind.cli.options import (
    DevFiles,
    Device,
    Files,
    KnowledgeFiles,
    Overwrite,
    ParserName,
    ReaderName,
    RecipeName,
    Seed,
    VectorsFile,
    with_filters,
)
from quizmind.cli.output import show, show_table
from quizmind.filters import Filters

if TYPE_CHECKING:
    from quizmind.studies.tables import Table

StudyFolder = Annotated[
    Path, Option("--out", metavar="DIR", help="For the results. Finished runs there are reused.")
]
Seeds = Annotated[int, Option(min=1, max=100, help="How many seeds to average, from --seed on.")]
Jobs = Annotated[
    int | None, Option(min=1, help="Runs at a time.", show_default="one a core, up to 4")
]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler to run on.")]


@with_filters()
def compare(
    files: Files,
    test: Annotated[list[Path], Option(metavar="FILE", help="The questions to measure on.")],
    out: StudyFolder,
    overwrite: Overwrite = False,
    dev: DevFiles = None,
    model: Annotated[
        list[str] | None,
        Option(
            metavar="NAME[:RECIPE]",
            help="Once for each model, with a recipe of its own if it needs one.",
            show_default="the paper's models",
        ),
    ] = None,
    recipe: RecipeName = None,
    seeds: Seeds = 3,
    seed: Seed = 0,
    knowledge: KnowledgeFiles = None,
    vectors: VectorsFile = None,
    parser: ParserName = None,
    reader: ReaderName = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    device: Device = "cpu",
    *,
    filters: Filters,
) -> None:
    """Train and test several models, and write a report with the papers' tables and figures."""
    from quizmind.studies import comparison_tables

    comparison = quizmind.compare(
        files,
        model or (),
        overwrite=overwrite,
        dev=dev,
        filters=filters,
        test=test,
        out=out,
        recipe=recipe,
        seeds=seeds,
        seed=seed,
        knowledge=knowledge or (),
        vectors=vectors,
        parser=parser,
        reader=reader,
        device=device,
        jobs=jobs,
        cluster=cluster,
    )
    _show(comparison_tables.accuracy(comparison))
    progress.say(f"Saved the report in {comparison.report}")


@with_filters()
def tune(
    files: Files,
    out: StudyFolder,
    overwrite: Overwrite = False,
    dev: DevFiles = None,
    model: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="Once for each model.",
            show_default="the three Tree-LSTMs, or cnn-lstm-attention",
        ),
    ] = None,
    recipe: RecipeName = None,
    search: Annotated[
        list[str] | None,
        Option(
            metavar="SETTING[=A,B]",
            help="Search only these settings, such as ranks or dimension=50,150.",
        ),
    ] = None,
    folds: Annotated[
        int | None, Option(min=2, max=100, help="Cross-validate on the training questions.")
    ] = None,
    seeds: Seeds = 1,
    seed: Seed = 0,
    knowledge: KnowledgeFiles = None,
    vectors: VectorsFile = None,
    parser: ParserName = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    device: Device = "cpu",
    *,
    filters: Filters,
) -> None:
    """Search for a model's best settings on dev, and save them for `train --recipe`."""
    from quizmind.studies.searches import parse_search

    tuning = quizmind.tune(
        files,
        model or (),
        out=out,
        overwrite=overwrite,
        dev=dev,
        filters=filters,
        recipe=recipe,
        search=parse_search(search or ()),
        folds=folds,
        seeds=seeds,
        seed=seed,
        knowledge=knowledge or (),
        vectors=vectors,
        parser=parser,
        device=device,
        jobs=jobs,
        cluster=cluster,
    )
    for table in tuning.tables:
        _show(table)
        show(f"{table.note}\n" * bool(table.note))
    for name, path in tuning.recipes.items():
        progress.say(f"Saved the best settings. Train with --model {name} --recipe {path}")


def _show(table: "Table") -> None:
    show(table.title)
    show_table(table.header, table.text_rows())
