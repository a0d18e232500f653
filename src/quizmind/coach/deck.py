"""Choosing clues one at a time, each for the tossups that it would add to those already won."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from quizmind.coach.knowledge import Knowledge
from quizmind.tossups.library.reading import Library, Mask
from quizmind.tossups.library.worth import OWN_SOURCE, chance_to_win, recency

_LOST_AT_ONCE, _CARDS_FOR_THEM = 20, 10  # so the latest game comes first, but only its best clues
_PER = 1000  # tossups


class Choice(NamedTuple):
    clue: int
    answer: int
    worth: float  # tossups newly won, of a thousand like those picked
    because: str = ""


class Deck:
    """A row is a place in the library's table of cards."""

    def __init__(self, library: Library, picked: Mask, knowledge: Knowledge) -> None:
        self._table, self._knowledge = library.cards, knowledge
        uses, size = self._table.uses, len(self._table.clues)
        self._questions, positions = uses["question"], uses["position"].astype(np.float32)
        weights = np.zeros(len(picked), np.float32)
        weights[picked] = recency(library.years[picked])
        weights *= _PER / max(weights[library.is_tossup].sum(), 1e-9)
        rows = np.arange(size).repeat(np.diff(self._table.offsets))
        self._gains = uses["strength"] * chance_to_win(positions) * weights[self._questions]
        self._gains[self._questions == self._table.sources[rows]] *= OWN_SOURCE
        self._most = np.bincount(rows, self._gains, size)  # that each card could add
        has_come_up = uses["is_same"] & (positions >= 0) & picked[self._questions]
        self._is_open = np.bincount(rows, has_come_up, size) > 0
        self._won: dict[int, float] = {}  # by question, the most that any card so far gains
        self._answers_met: set[int] = set()

    def choose(self, count: int) -> list[Choice]:
        """Up to half follow the player's own misses and late buzzes."""
        chosen = list(islice(self._follow_ups(), (count + 1) // 2))
        return chosen + list(islice(self._best(), count - len(chosen)))

    def best_of(self, clues: Sequence[int]) -> Iterator[Choice]:
        rows = np.searchsorted(self._table.clues, clues).tolist()
        while rows := list(filter(self._can_take, rows)):
            yield self._take(max(rows, key=self._gain))

    def _follow_ups(self) -> Iterator[Choice]:
        lost = self._knowledge.to_follow_up()
        while some := list(islice(lost, _LOST_AT_ONCE)):
            reasons = {clue: because for because, clues in reversed(some) for clue in clues}
            for choice in islice(self.best_of(list(reasons)), _CARDS_FOR_THEM):
                yield choice._replace(because=reasons[choice.clue])

    def _best(self) -> Iterator[Choice]:
        """A card's gain only ever falls, so few need working out again."""
        rows = np.flatnonzero(self._is_open)
        heap = list(zip((-self._most[rows]).tolist(), rows.tolist(), strict=True))
        heapq.heapify(heap)
        while heap:
            _, row = heapq.heappop(heap)
            if not self._can_take(row):
                continue
            entry = -self._gain(row), row
            if heap and entry > heap[0]:
                heapq.heappush(heap, entry)
            else:
                yield self._take(row)

    def _can_take(self, row: int) -> bool:
        answer = int(self._table.answers[row])
        if answer not in self._answers_met:
            self._answers_met.add(answer)
            for known in self._rows_of(self._knowledge.known(answer)):
                self._take(known)
            self._is_open[self._rows_of(self._knowledge.unwanted(answer))] = False
        return bool(self._is_open[row])

    def _rows_of(self, clues: set[int]) -> list[int]:
        """Some clues have no card."""
        rows = np.searchsorted(self._table.clues, sorted(clues)).clip(
            max=len(self._table.clues) - 1
        )
        return [row for row in rows.tolist() if self._table.clues[row] in clues]

    def _improvements(self, row: int) -> dict[int, float]:
        span = slice(*self._table.offsets[row : row + 2])
        better: dict[int, float] = {}
        for question, gain in zip(
            self._questions[span].tolist(), self._gains[span].tolist(), strict=True
        ):
            if gain > better.get(question, self._won.get(question, 0)):
                better[question] = gain
        return better

    def _gain(self, row: int) -> float:
        better = self._improvements(row)
        return sum(gain - self._won.get(question, 0) for question, gain in better.items())

    def _take(self, row: int) -> Choice:
        worth = self._gain(row)
        self._won |= self._improvements(row)
        self._is_open[row] = False
        return Choice(int(self._table.clues[row]), int(self._table.answers[row]), worth)
