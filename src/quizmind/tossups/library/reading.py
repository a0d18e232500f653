"""A model's library: its whole training questions, and what was found in them."""

import json
import sqlite3
import threading
import weakref
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quizmind.answers.canonical import AnswerSet
from quizmind.answers.names import Mention
from quizmind.data.filters import FIELDS, Filters
from quizmind.text.words import words
from quizmind.tossups.library.clues import Clue
from quizmind.tossups.library.matching import WordWeights
from quizmind.tossups.library.worth import USE, Uses

Numbers = NDArray[np.int32]
Mask = NDArray[np.bool_]


class Column(NamedTuple):
    """One detail of every question, such as its category."""

    values: list[Any]
    codes: Numbers  # into ``values``, by the question's number

    @classmethod
    def of(cls, values: Sequence[Any]) -> "Column":
        codes = {value: code for code, value in enumerate(dict.fromkeys(values))}
        return cls(list(codes), np.fromiter(map(codes.__getitem__, values), np.int32))

    def sizes(self) -> dict[Any, int]:
        return dict(zip(self.values, np.bincount(self.codes).tolist(), strict=True))

    def commonest(self, questions: Numbers, groups: Numbers) -> dict[int, Any]:
        """The value that most of each group's questions have. A blank one counts last."""
        width = len(self.values)
        pairs, counts = np.unique(
            groups.astype(np.int64) * width + self.codes[questions], return_counts=True
        )
        counts *= np.array(list(map(bool, self.values)))[pairs % width]
        return {
            pair // width: self.values[pair % width]
            for pair in pairs[counts.argsort(kind="stable")].tolist()
        }


class Asked(NamedTuple):
    """An entry for each tossup and each bonus part."""

    questions: Numbers
    answers: Numbers
    is_tossup: Mask


class CardTable(NamedTuple):
    """Every clue that can be a card, with the uses of all of them end to end."""

    clues: Numbers  # their numbers, rising
    answers: Numbers
    sources: Numbers
    offsets: NDArray[np.int64]
    uses: Uses


class Library:
    def __init__(self, database: sqlite3.Connection, answers: AnswerSet) -> None:
        self.database, self.answers = database, answers
        self._lock = threading.Lock()
        weakref.finalize(self, database.close)
        self._found: dict[Mention, int] = {}

    def questions(self, numbers: Iterable[int]) -> list[dict[str, Any]]:
        """With the fields that `convert` writes, and the ``source`` to cite."""
        query = "SELECT json, source FROM questions WHERE id = ?"
        rows = (self._rows(query, int(number))[0] for number in numbers)
        return [json.loads(fields) | {"source": source} for fields, source in rows]

    def answers_to(self, question: int) -> list[str]:
        """A tossup's answer, or one for each part of a bonus."""
        numbers = self.asked.answers[self.asked.questions == question]
        return [self.answers[number].name for number in numbers]

    def has_page(self, answer: int) -> bool:
        """An answer that came from notes alone has none."""
        return bool((self.asked.answers == answer).any())

    def source(self, question: int) -> str:
        return str(self._rows("SELECT source FROM questions WHERE id = ?", question)[0][0])

    def named(self, name: str) -> int:
        """The number of the answer that has or had this name, or -1."""
        number = self._numbers.get(name)
        return self.answer_of(Mention(name, "", "")) if number is None else number

    def answer_of(self, mention: Mention) -> int:
        """Each is remembered, since a player's whole history is looked up for every deck."""
        if mention not in self._found:
            number = self.answers.find(mention)
            self._found[mention] = self._numbers[self.answers[number].name] if number >= 0 else -1
        return self._found[mention]

    def matching(self, query: str) -> Numbers:
        """The questions that fit a query in FTS5's syntax."""
        [(listed,)] = self._rows("SELECT group_concat(rowid) FROM search(?)", query)
        return np.fromstring(listed or "", np.int32, sep=",")

    def clues(self, answer: int) -> dict[int, Clue]:
        return self._clues("answer", answer)

    def clue(self, number: int) -> Clue:
        return self._clues("id", number)[number]

    def confusions(self, answer: int) -> list[int]:
        rows = self._rows("SELECT other FROM confusions WHERE answer = ? ORDER BY rowid", answer)
        return [other for (other,) in rows]

    def select(self, filters: Filters | None) -> Mask:
        """Which questions fit. If none does, the error lists the values that there are."""
        picked = np.ones(len(self.years), bool)
        filters = filters or Filters()
        for field in filters.fields:
            values, codes = self.columns[field]
            present = [values[code] for code in np.flatnonzero(np.bincount(codes[picked]))]
            allowed = filters.among(
                field, present, "the model's questions", is_first=bool(picked.all())
            )
            picked &= np.array([value in allowed for value in values])[codes]
        return picked

    def load(self) -> None:
        """Read now what the first request would otherwise wait for."""
        for name in ("subjects", "is_tossup", "word_weights", "cards", "name_words"):
            getattr(self, name)

    def in_order(self, questions: Numbers) -> Numbers:
        """Tossups before bonuses, and each newest first."""
        return questions[
            np.lexsort((questions, -self.years[questions], ~self.is_tossup[questions]))
        ]

    @cached_property
    def columns(self) -> dict[str, Column]:
        names = ", ".join(f'"{field}"' for field in FIELDS)
        details = zip(*self._rows(f"SELECT {names} FROM details ORDER BY id"), strict=True)
        return {field: Column.of(values) for field, values in zip(FIELDS, details, strict=True)}

    @cached_property
    def subjects(self) -> list[tuple[str, str]]:
        """Each category with each of its subcategories."""
        return self._rows(
            "SELECT DISTINCT category, subcategory FROM details WHERE subcategory != '' ORDER BY 2"
        )

    @cached_property
    def years(self) -> Numbers:
        """0 where a question gives none."""
        values, codes = self.columns["year"]
        return np.array([year or 0 for year in values], np.int32)[codes]

    @cached_property
    def asked(self) -> Asked:
        questions, answers, is_tossup = np.array(
            self._rows("SELECT * FROM asked"), np.int32
        ).T.copy()
        return Asked(questions, answers, is_tossup > 0)

    @cached_property
    def is_tossup(self) -> Mask:
        return np.bincount(self.asked.questions, self.asked.is_tossup, len(self.years)) > 0

    @cached_property
    def word_weights(self) -> WordWeights:
        [(packed,)] = self._rows("SELECT packed FROM word_weights")
        return WordWeights.unpacked(packed)

    @cached_property
    def cards(self) -> CardTable:
        rows = self._rows("SELECT id, answer, source, uses FROM clues WHERE is_card ORDER BY id")
        clues, answers, sources = np.array([row[:3] for row in rows], np.int32).reshape(-1, 3).T
        offsets = np.cumsum([0, *(len(row[3]) for row in rows)]) // USE.itemsize
        return CardTable(
            clues, answers, sources, offsets, np.frombuffer(b"".join(row[3] for row in rows), USE)
        )

    @cached_property
    def name_words(self) -> dict[int, str]:
        """Each answer's name as plain words, with a space at both ends."""
        return {number: f" {' '.join(words(name))} " for name, number in self._numbers.items()}

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return numbers_by_name(self.answers)

    def _clues(self, column: str, value: int) -> dict[int, Clue]:
        rows = self._rows(f"SELECT * FROM clues WHERE {column} = ?", value)
        return {
            number: Clue(text, bool(is_card), source, np.frombuffer(uses, USE))
            for number, _, text, is_card, source, uses in rows
        }

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self.database.execute(query, values).fetchall()


def numbers_by_name(answers: AnswerSet) -> dict[str, int]:
    """The few answers that share a name are one answer in a library, under the commonest's number."""
    order = sorted(range(len(answers)), key=lambda number: answers[number].uses)
    return {answers[number].name: number for number in order}
