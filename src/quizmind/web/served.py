"""The guesser that the server plays with."""

import threading
from collections.abc import Sequence

from quizmind import starter
from quizmind.answers.canonical import AnswerSet
from quizmind.answers.judging import judge
from quizmind.data.filters import Filters
from quizmind.data.folds import read
from quizmind.errors import QuizmindError
from quizmind.game.pool import Pool, Stock
from quizmind.questions import Question
from quizmind.runtime import progress
from quizmind.runtime.cache import Recent
from quizmind.text.words import words
from quizmind.tossups.guesser import Guesser
from quizmind.tossups.library.opening import NO_LIBRARY, library_of
from quizmind.tossups.library.reading import Library
from quizmind.tossups.trained import Model, no_deeper_than
from quizmind.tossups.training.family import Depth

_LONGEST_SEARCH = 100  # characters
_DRAFT_WORDS = 2000


class Served:
    """Set-up may replace the model at any time. A match keeps the one that it began with."""

    def __init__(
        self, model: Guesser, questions: Sequence[Question] = (), filters: Filters | None = None
    ) -> None:
        """Without ``questions``, matches use the model's own, or else the starter's."""
        self.turn = threading.Lock()  # rooms think one at a time, which leaves their clocks a core
        self._questions, self._filters = questions, filters or Filters()
        self.use(model)

    @property
    def answers(self) -> AnswerSet | None:
        """Only quizmind's own models list theirs."""
        return self.model.answers if isinstance(self.model, Model) else None

    def library(self) -> Library:
        if not isinstance(self.model, Model):
            raise QuizmindError(
                "Search and cards need the questions that a model was trained on. Serve a model "
                "that quizmind trained."
            )
        return library_of(self.model)

    def use(self, model: Guesser) -> None:
        if isinstance(model, Model):
            text = "This loads whatever the first guess and ruling would otherwise wait for."
            no_deeper_than(Depth.MENTIONS, model).decide([text])
            model.scorer.load()
            judge("Warming", "worming", text, model=model)
        if library := library_in(model):
            library.load()
        elif isinstance(model, Model):
            progress.say(f"This model {NO_LIBRARY}")
        self.pool, self.model = self._pool_for(model), model
        # As a draft is typed, all but its last words have just been decided.
        checker = no_deeper_than(Depth.RANKING, model)
        self.drafting = checker, Recent(checker.decide, _DRAFT_WORDS)

    def _pool_for(self, model: Guesser) -> Pool:
        aside = model.play_pool if isinstance(model, Model) else ()
        if (
            not self._questions
            and isinstance(model, Model)
            and model.library
            and model.scorer.can_be_blind
        ):
            model.library.select(self._filters)  # which says what there is, if nothing fits
            return Pool([Stock.of_library(model.library), Stock.of(aside)], self._filters)
        questions = self._questions or aside or read([starter.TOSSUPS, starter.BONUSES])
        return Pool([Stock.of(self._filters.pick(list(questions), "the questions for matches"))])


def library_in(model: Guesser) -> Library | None:
    return model.library if isinstance(model, Model) else None


def look_up(model: Guesser, known_as: str, name: str) -> dict[str, str] | None:
    """Where an answer's link leads: to its page, or for a new answer to a search for its name."""
    library = library_in(model)
    if library and known_as and library.has_page(library.named(known_as)):
        return {"page": known_as}
    return {"search": name[:_LONGEST_SEARCH]} if library and words(name) else None
