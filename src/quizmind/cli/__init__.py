"""The command line. Commands import the library when they run, so --help stays quick."""

import io
import logging
import os
import sys
from typing import Annotated

import typer

from quizmind.cli import checks, coach, data, demo, exams, history, serve, studies, tossups
from quizmind.cli.output import show
from quizmind.errors import QuizmindError
from quizmind.runtime.processes import exit_on_signals
from quizmind.runtime.progress import one_line

app = typer.Typer(
    help="Answer quiz bowl tossups and multiple-choice exams. Start with `quizmind demo`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        show(f"quizmind {version('quizmind')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


for command in (
    demo.demo,
    tossups.train,
    tossups.ask,
    tossups.evaluate,
    tossups.replay,
    checks.check,
    serve.serve,
    coach.cards,
    coach.search,
    coach.answers,
    history.history,
    studies.compare,
    studies.tune,
    data.convert,
    data.fetch,
    data.split,
    data.vectors,
):
    app.command()(command)
app.add_typer(exams.app, name="exam")


def main() -> None:
    log = logging.getLogger("quizmind")
    log.setLevel(logging.INFO)
    log.handlers, log.propagate = [logging.StreamHandler(sys.stderr)], False
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    exit_on_signals()
    try:
        app(prog_name="quizmind")
    except QuizmindError as error:
        sys.exit(one_line(f"error: {error}"))
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        sys.exit(one_line(f"error: {place}{error.strerror or error}."))
