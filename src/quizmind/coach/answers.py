"""The frequency list, and all that the library holds on one answer."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quizmind.data.filters import Filters
from quizmind.errors import QuizmindError
from quizmind.runtime.places import Source
from quizmind.text.words import words
from quizmind.tossups.library.clues import usage
from quizmind.tossups.library.opening import HasLibrary, library_of
from quizmind.tossups.library.reading import Library, Mask, Numbers

_NAMESAKES_SHOWN = 5


class Frequency(NamedTuple):
    answer: str
    tossups: int
    bonus_parts: int
    category: str  # its commonest


class PastClue(NamedTuple):
    clue: str
    source: str  # of this wording
    tossups: int
    bonuses: int
    position: float | None


@dataclass(frozen=True)
class AnswerPage:
    frequency: Frequency
    clues: list[PastClue]  # from lead-in to giveaway
    confused_with: list[str]
    namesakes: list[Frequency]  # the other answers that its name could mean
    questions: Numbers  # tossups first, and newest first


def frequency_list(
    model: HasLibrary | Source, *, count: int | None = None, filters: Filters | None = None
) -> list[Frequency]:
    """Each ``answer`` with its ``tossups``, ``bonus_parts`` and ``category``, most tossups first.

    Args:
        model: A trained model, or its folder.
        count: The most to give. By default, all.
        filters: Which questions to count.
    """
    return commonest(library_of(model), count, filters)


def commonest(library: Library, count: int | None, filters: Filters | None) -> list[Frequency]:
    return _frequencies(library, library.select(filters)[library.asked.questions], count)


def answer_page(library: Library, name: str, filters: Filters | None = None) -> AnswerPage:
    picked, asked = library.select(filters), library.asked
    answer, *namesakes = _meant_by(library, name)
    own = asked.answers == answer
    own &= picked[asked.questions]
    [frequency] = _frequencies(library, own) or [Frequency(library.answers[answer].name, 0, 0, "")]
    clues = [
        PastClue(clue.text, library.source(clue.source), *used)
        for clue in library.clues(answer).values()
        if (used := usage(clue.uses, picked)).tossups
    ]
    return AnswerPage(
        frequency,
        sorted(clues, key=lambda clue: clue.position or 0),
        [library.answers[other].name for other in library.confusions(answer)],
        _frequencies(library, np.isin(asked.answers, namesakes)),
        library.in_order(np.unique(asked.questions[own])),
    )


def _meant_by(library: Library, name: str) -> list[int]:
    """The answer of just that name, and then the commonest that go by it: "Mozart" is Wolfgang."""
    asked = library.asked
    phrase = " ".join(words(name))
    holders = [number for number, own in library.name_words.items() if f" {phrase} " in own]
    entries = np.isin(asked.answers, holders)
    if phrase and not entries.any():  # perhaps some answer lines spell it this way
        in_line = np.isin(asked.questions, library.matching(f'answer : "{phrase}"'))
        entries = (in_line & asked.is_tossup) | (asked.answers == library.named(name))
    ranked = [library.named(row.answer) for row in _frequencies(library, entries)]
    if not ranked:
        raise QuizmindError(
            f'no past question has the answer "{name}". Check its spelling, or search for it.'
        )
    ranked.sort(key=lambda number: library.answers[number].name != name)
    return ranked[: 1 + _NAMESAKES_SHOWN]


def _frequencies(library: Library, counted: Mask, count: int | None = None) -> list[Frequency]:
    asked = library.asked
    questions, answers, is_tossup = (
        asked.questions[counted],
        asked.answers[counted],
        asked.is_tossup[counted],
    )
    tossups, parts = (
        np.bincount(answers[kind], minlength=len(library.answers))
        for kind in (is_tossup, ~is_tossup)
    )
    present = np.flatnonzero(tossups + parts)
    order = present[np.lexsort((-parts[present], -tossups[present]))][:count]
    shown = np.isin(answers, order)
    categories = library.columns["category"].commonest(questions[shown], answers[shown])
    return [
        Frequency(
            library.answers[answer].name,
            int(tossups[answer]),
            int(parts[answer]),
            categories[answer],
        )
        for answer in order.tolist()
    ]
