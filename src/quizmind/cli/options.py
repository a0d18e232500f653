"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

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
