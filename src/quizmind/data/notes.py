"""Gathering notes, textbooks, flashcards and encyclopaedias from any sources."""

import os
from collections.abc import Iterable
from pathlib import Path

from quizmind.data.encyclopedia import Encyclopedia, Worth
from quizmind.data.sources import Listing
from quizmind.formats.knowledge import file_passages
from quizmind.formats.wikipedia import is_wikipedia
from quizmind.questions import Passage
from quizmind.runtime.places import Source

Notes = Source | Iterable[Source | Passage]

_ABOUT_A_DATA_SET = ("README", "LICENSE")


def gather_knowledge(notes: Notes, worth: Worth | None = None) -> list[Passage]:
    """The paragraphs and cards of files and folders, each with its place and its heading.

    ``worth`` chooses among an encyclopaedia's articles, if there is no room for all.
    """
    passages: list[Passage] = []
    encyclopedia = Encyclopedia(worth)

    def read(path: Path) -> list[Passage]:
        if not is_wikipedia(path):
            return file_passages(path)
        encyclopedia.add_file(path)
        return []

    for source in [notes] if isinstance(notes, str | os.PathLike) else notes:
        if isinstance(source, Passage):
            passages.append(source)
        else:
            found = dict(Listing.of(source).read(read))
            has_articles = not all(found.values())
            for path, own in found.items():
                if not (has_articles and path.stem.upper() in _ABOUT_A_DATA_SET):
                    passages += own
    return [*passages, *encyclopedia.passages()]
