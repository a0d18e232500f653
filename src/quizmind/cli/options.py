"""Arguments and options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from quizmind.data.filters import FIELDS, Filters
from quizmind.rules.scoring import Rules

Command = Callable[..., None]
Files = Annotated[list[Path], Argument(metavar="FILE...", help="Files of questions.")]
ModelFolder = Annotated[Path, Argument(metavar="DIR", help="A trained model's folder.")]
_OR_OUTSIDE = "module:function, a server's URL, or URL#model for a chat endpoint."
GUESSER = f"A model's folder, {_OR_OUTSIDE}"
SOLVER = f"An exam model's folder, open-book, {_OR_OUTSIDE}"
OutFolder = Annotated[Path, Option(metavar="DIR", help="Where to save the model.")]


def _option(kind: Any, default: Any, meaning: str, *flags: str, **more: Any) -> tuple[Any, Any]:
    return Annotated[kind, Option(*flags, help=meaning, **more)], default


def _files(meaning: str) -> tuple[Any, Any]:
    return _option(list[Path], [], meaning, metavar="FILE", show_default=False)


def _filter(metavar: str, meaning: str) -> tuple[Any, Any]:
    return _option(
        list[str], [], meaning, metavar=metavar, show_default=False, rich_help_panel="Filters"
    )


def _points(name: str, meaning: str, **more: Any) -> tuple[Any, Any]:
    return _option(float | None, getattr(Rules, name), meaning, rich_help_panel="Points", **more)


_OPTIONS = {
    "as_json": _option(bool, False, "Print JSON.", "--json"),
    "overwrite": _option(
        bool, False, "Replace a file that isn't an earlier report, model or study.", "--overwrite"
    ),
    "seed": _option(int, 0, "The same seed repeats a run.", min=0, max=2**31 - 1),
    "device": _option(str, "cpu", "cpu, or a GPU such as cuda."),
    "parser": _option(str | None, None, "An installed spaCy pipeline, or a folder that holds one."),
    "reader": _option(
        str | None,
        None,
        "A language model's Hugging Face name or folder, or URL#model. For tossups, also none.",
        show_default="flan-t5-large",
    ),
    "recipe": _option(
        str | None, None, "The paper's settings, or a JSON file's.", metavar="paper|FILE"
    ),
    "vectors": _option(
        Path | None, None, "word2vec or GloVe vectors to start from.", metavar="FILE"
    ),
    "predictions": _option(
        Path | None,
        None,
        "Write a row for each question and position: .csv or .jsonl.",
        metavar="FILE",
    ),
    "threshold": _option(
        float | None,
        None,
        "The confidence to buzz at.",
        show_default="the guesser's own choice, or the best on dev",
    ),
    "jobs": _option(int | None, None, "Runs at a time.", min=1, show_default="one a core, up to 4"),
    "cluster": _option(str | None, None, "A Dask scheduler to run on.", metavar="ADDRESS"),
    "player": _option(str | None, None, "Whose history.", metavar="NAME"),
    "history": _option(Path | None, None, "Where play history is kept.", metavar="FILE"),
    "dev": _files("Held-out questions to choose by."),
    "knowledge": _files("Notes, textbooks or flashcards."),
    "notes": _files("More to learn from: Wikipedia, textbooks, flashcards or bare names."),
    "games": _files("Recorded games, to fit the buzzer against."),
    "category": _filter("NAME", "Such as History. Each filter may be given several times."),
    "subcategory": _filter("NAME", "Such as Biology."),
    "difficulty": _filter(
        "N[-N]", "On qbreader's scale: 1 middle school, 2-5 high school, 6-9 college."
    ),
    "year": _filter("N[-N]", "Such as 2023, 2020-2023 or 2020-."),
    "set": _filter("NAME", 'Such as "2023 ACF Fall", or "ACF Fall" for every year.'),
    "correct": _points("correct", "For a right answer."),
    "power": _points("power", "For a right answer before (*)."),
    "superpower": _points("superpower", "For a right answer before a (+) that precedes (*)."),
    "neg": _points("neg", "For a wrong answer before the end. 0 for no negs."),
    "bonus": _points("bonus", "For each bonus part.", show_default="the packet's own"),
}
# These options reach a command together, as one argument.
_GROUPS: dict[str, tuple[type, list[str]]] = {
    "filters": (Filters, list(FIELDS)),
    "rules": (Rules, ["correct", "power", "superpower", "neg", "bonus"]),
}


def with_options(names: str, without: str = "") -> Callable[[Command], Command]:
    """Give a command these shared options, which it takes by name or as ``**options``."""
    options = [each for name in names.split() for each in _GROUPS.get(name, (None, [name]))[1]]
    options = [name for name in options if name not in without.split()]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**arguments: Any) -> None:
            for group in _GROUPS.keys() & names.split():
                kind, members = _GROUPS[group]
                arguments[group] = kind(**{m: arguments.pop(m) for m in members if m in options})
            command(**arguments)

        declared = inspect.signature(command).parameters.values()
        parameters = [own for own in declared if own.kind is own.POSITIONAL_OR_KEYWORD]
        for name in options:
            annotation, default = _OPTIONS[name]
            kind = inspect.Parameter.KEYWORD_ONLY
            parameters.append(inspect.Parameter(name, kind, default=default, annotation=annotation))
        run.__dict__["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate
