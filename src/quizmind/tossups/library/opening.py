"""The library of a model, or of a model's folder."""

import os
from pathlib import Path
from typing import Protocol

from quizmind.answers.canonical import AnswerSet
from quizmind.errors import QuizmindError
from quizmind.runtime import store
from quizmind.runtime.places import Source
from quizmind.tossups.library.reading import Library

NO_LIBRARY = (
    "is in format version 1, without its whole questions. It still plays. Retrain it, without "
    "--no-library, to add search, the frequency list, answers' pages and cards."
)


class HasLibrary(Protocol):
    library: Library | None


def library_of(model: HasLibrary | Source) -> Library:
    """From a folder, this leaves the rest of the model unread."""
    if not isinstance(model, str | os.PathLike):
        if not model.library:
            raise QuizmindError(f"this model {NO_LIBRARY}")
        return model.library
    with store.opened(Path(model), "tossups", with_arrays=False) as state:
        if not state.library:
            raise QuizmindError(f"{model}: this model {NO_LIBRARY}")
        return Library(state.library, AnswerSet.restore(state.part("answers")))
