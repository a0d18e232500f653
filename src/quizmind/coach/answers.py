"""The frequency list, and all that the library holds on one answer."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quizmind.data.filters import Filters
from quizmind.errors import QuizmindError
from quizmind.runtime.places import Source
from quizmind.tossups.library.clues import usage
from quizmind.tossups.library.opening import HasLibrary, library_of
from quizmind.tossups.library.reading import Library, Mask, Numbers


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
    answer, picked, asked = library.named(name), library.select(filters), library.asked
    own = asked.answers == answer
    if not own.any():
        raise QuizmindError(
            f'no past question has the answer "{name}". Search the answer lines for its name.'
        )
    own &= picked[asked.questions]
    [frequency] = _frequencies(library, own) or [Frequency(library.answers[answer].name, 0, 0, "")]
    clues = [
        PastClue(clue.text, library.source(clue.source), *used)
        for clue in library.clues(answer).values()
        if (used := usage(clue.uses, picked)).tossups
    ]
    tossups, bonuses = (
        np.unique(asked.questions[own & kind]) for kind in (asked.is_tossup, ~asked.is_tossup)
    )
    return AnswerPage(
        frequency,
        sorted(clues, key=lambda clue: clue.position or 0),
        [library.answers[other].name for other in library.confusions(answer)],
        np.concatenate([library.newest_first(tossups), library.newest_first(bonuses)]),
    )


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
