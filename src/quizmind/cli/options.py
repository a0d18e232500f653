"""Arguments and options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from quizmind.filters import Filters

Files = Annotated[list[Path], Argument(metavar="FILE...", help="Files of questions.")]
ModelFolder = Annotated[Path, Argument(metavar="DIR", help="A trained model's folder.")]
OutFolder = Annotated[Path, Option("--out", metavar="DIR", help="Where to save the model.")]
DevFiles = Annotated[
    list[Path] | None, Option("--dev", metavar="FILE", help="Held-out questions to choose by.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Seed = Annotated[int, Option(min=0, max=2**31 - 1, help="The same seed repeats a run.")]
Device = Annotated[str, Option(help="cpu, or a GPU such as cuda.")]
ParserName = Annotated[
    str | None, Option("--parser", help="An installed spaCy pipeline, or a folder that holds one.")
]
ReaderName = Annotated[
    str | None, Option("--reader", help="A language model's Hugging Face name or folder.")
]
KnowledgeFiles = Annotated[
    list[Path] | None, Option("--knowledge", metavar="FILE", help="Notes, textbooks or flashcards.")
]
RecipeName = Annotated[
    str | None,
    Option("--recipe", metavar="paper|FILE", help="The paper's settings, or a JSON file's."),
]
VectorsFile = Annotated[
    Path | None,
    Option("--vectors", metavar="FILE", help="word2vec or GloVe vectors to start from."),
]
Overwrite = Annotated[
    bool, Option("--overwrite", help="Replace a file that isn't an earlier report, model or study.")
]

_FILTERS = {
    "category": ("NAME", "Such as History. Each filter may be given several times."),
    "subcategory": ("NAME", "Such as Biology."),
    "difficulty": ("N[-N]", "On qbreader's scale: 1 middle school, 2-5 high school, 6-9 college."),
    "year": ("N[-N]", "Such as 2023, 2020-2023 or 2020-."),
    "set": ("NAME", 'Such as "2023 ACF Fall", or "ACF Fall" for every year.'),
}


def model_inputs(folder: str | Path) -> list[Path]:
    """A model's own files, which are among a command's inputs."""
    from quizmind.store import model_files

    return model_files(Path(folder)) if Path(folder).is_dir() else []


def with_filters(*only: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command an option for each filter, which reach it together as ``filters``."""
    names = only or tuple(_FILTERS)

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def run(**arguments: Any) -> None:
            filters = Filters(**{name: arguments.pop(name) or () for name in names})
            command(**arguments, filters=filters)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "filters"]
        parameters = [*own, *map(_filter_parameter, names)]
        run.__dict__["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def _filter_parameter(name: str) -> inspect.Parameter:
    metavar, meaning = _FILTERS[name]
    option = Option(metavar=metavar, help=meaning, rich_help_panel="Filters")
    annotation = Annotated[list[str] | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )
