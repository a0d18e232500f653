"""The guesser that the server plays with."""

from collections.abc import Sequence

from quizmind import starter
from quizmind.answers.canonical import AnswerSet
from quizmind.answers.judging import judge
from quizmind.data.filters import Filters
from quizmind.data.folds import read
from quizmind.questions import Question
from quizmind.tossups.guesser import Guesser
from quizmind.tossups.trained import Model


class Served:
    """Set-up may replace the model at any time. A match keeps the one that it began with."""

    def __init__(
        self, model: Guesser, questions: Sequence[Question] = (), filters: Filters | None = None
    ) -> None:
        """Without ``questions``, matches use those that the model kept aside, or the starter's."""
        self._questions, self._filters = questions, filters or Filters()
        self.use(model)

    @property
    def answers(self) -> AnswerSet | None:
        """Only quizmind's own models list theirs."""
        return self.model.answers if isinstance(self.model, Model) else None

    def use(self, model: Guesser) -> None:
        if isinstance(model, Model):
            text = "This loads whatever the first guess and ruling would otherwise wait for."
            model.decide([text])
            judge("Warming", "worming", text, model=model)
        aside = model.play_pool if isinstance(model, Model) else ()
        pool = self._questions or aside or read([starter.TOSSUPS, starter.BONUSES])
        self.pool = self._filters.pick(list(pool), "the questions for matches")
        self.model = model
