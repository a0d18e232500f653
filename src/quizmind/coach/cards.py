"""The clues most worth learning, as cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from quizmind.coach.deck import Choice, Deck
from quizmind.coach.history import History, opened_history
from quizmind.coach.knowledge import Knowledge
from quizmind.coach.results import Finished
from quizmind.data.filters import Filters
from quizmind.errors import QuizmindError
from quizmind.questions import Tossup
from quizmind.runtime.places import Source
from quizmind.runtime.progress import counted
from quizmind.tossups.library.clues import usage
from quizmind.tossups.library.opening import HasLibrary, library_of
from quizmind.tossups.library.reading import Library, Mask

_AFTER_A_TOSSUP = 3


@dataclass(frozen=True)
class Card:
    """One fact to learn.

    Args:
        clue: Its front.
        answer: Its back, as a player would say it.
        answer_name: The answer as the frequency list has it, such as "Mercury (planet)".
        category: That of most of its questions.
        source: The question that its wording is from.
        tossups, bonuses: How many of each have had the clue.
        position: The mean share of those tossups that had been read by then.
        worth: Of 1,000 tossups, about how many more it wins after the cards before it.
        because: "missed" or "late" if it follows up one of the player's tossups.
    """

    clue: str
    answer: str
    answer_name: str
    category: str
    source: str
    tossups: int
    bonuses: int
    position: float | None
    worth: float
    because: str = ""

    @property
    def record(self) -> str:
        """How often and how early it has come up, in words."""
        bonuses = f", and in {counted(self.bonuses, 'bonus', 'bonuses')}" if self.bonuses else ""
        return (
            f"In {counted(self.tossups, 'tossup')}, {self.position or 0:.0%} of the way in{bonuses}"
        )


def cards(
    model: HasLibrary | Source,
    count: int = 20,
    *,
    filters: Filters | None = None,
    player: str | None = None,
    history: Source | None = None,
) -> list[Card]:
    """The clues that would newly win a player the most tossups, best first.

    Args:
        model: A trained model, or its folder.
        count: How many.
        filters: The questions to prepare for.
        player: Whose history to follow. By default, the first player's.
        history: The history's file, if it isn't the usual one.
    """
    return best_cards(library_of(model), count, filters, opened_history(history, player))


def best_cards(
    library: Library, count: int, filters: Filters | None, history: History | None
) -> list[Card]:
    if count < 1:
        raise QuizmindError(f"count is {count}. Ask for at least one card.")
    picked = library.select(filters)
    return _as_cards(
        library, Deck(library, picked, _knowledge(library, history)).choose(count), picked
    )


def cards_after(
    library: Library, answer: int, tossup: Tossup, finished: Finished, history: History
) -> list[Card]:
    """The clues of a finished tossup that came before any right buzz, and recur."""
    knowledge, others = _knowledge(library, history), library.select(None)
    same_answer = library.asked.questions[library.asked.answers == answer]
    for number, question in zip(same_answer, library.questions(same_answer), strict=True):
        others[number] = question.get("text") != tossup.text  # its own use is no recurrence
    passed = knowledge.let_pass(answer, tossup, finished)
    chosen = (
        islice(Deck(library, others, knowledge).best_of(passed), _AFTER_A_TOSSUP) if passed else ()
    )
    return sorted(_as_cards(library, list(chosen), others), key=lambda card: card.position or 0)


def _knowledge(library: Library, history: History | None) -> Knowledge:
    return Knowledge(library, history.played(), history.marked()) if history else Knowledge(library)


def _as_cards(library: Library, chosen: Sequence[Choice], picked: Mask) -> list[Card]:
    made = []
    for number, answer, worth, because in chosen:
        clue, named = library.clue(number), library.answers[answer]
        questions = clue.uses["question"][picked[clue.uses["question"]]]
        [category] = (
            library.columns["category"].commonest(questions, np.zeros_like(questions)).values()
        )
        details = category, library.source(clue.source), *usage(clue.uses, picked)
        made.append(Card(clue.text, named.spoken, named.name, *details, round(worth, 3), because))
    return made
