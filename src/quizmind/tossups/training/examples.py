"""Tossups, bonus parts and notes in one shape: cleaned sentences and an answer's number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from quizmind.answers.canonical import AnswerSet
from quizmind.answers.grouping import group_answers
from quizmind.answers.names import Mention
from quizmind.errors import QuizmindError
from quizmind.questions import Bonus, Passage, Tossup
from quizmind.rules.read_aloud import ReadAloud
from quizmind.rules.scoring import Marks
from quizmind.runtime import progress
from quizmind.tossups.training.prefixes import clues_of

Given = TypeVar("Given", bound=Tossup | Bonus | Passage)

_LONGEST_NAME = 8  # words, for a line of notes that is only a name


class Example(NamedTuple):
    type: Literal["tossup", "bonus", "note"]
    text: str  # a cleaned sentence on each line; none for an answer that is given only by name
    line: str
    page: str = ""
    category: str = ""
    source: str = ""
    family: int = 0  # shared by the parts of a bonus
    marks: Marks = Marks()
    label: int = -1  # -1 for an answer outside the answer set

    @property
    def clues(self) -> list[str]:
        return self.text.split("\n") if self.text else []

    @property
    def is_untitled(self) -> bool:
        """A passage of notes with no answer of its own. It teaches what it mentions."""
        return self.type == "note" and not self.line

    @property
    def mention(self) -> Mention:
        return Mention(self.line, self.page, self.text)


@dataclass(frozen=True)
class Examples:
    items: list[Example]

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[Example]:
        return iter(self.items)

    @property
    def clues(self) -> list[list[str]]:
        return [item.clues for item in self.items]

    @property
    def sentences(self) -> list[str]:
        return [clue for item in self.items for clue in item.clues]

    @property
    def sentence_labels(self) -> NDArray[np.int64]:
        """A label for each sentence, and so for each sentence prefix."""
        return np.array([item.label for item in self.items for _ in item.clues], np.int64)


def to_examples(sources: list[Given], first_family: int = 0) -> list[Example]:
    """Empties ``sources`` as it goes, so that a large set is never in memory twice."""
    examples: list[Example] = []
    sources.reverse()
    for number in progress.track(range(len(sources)), "Cleaning", len(sources)):
        examples += _examples(sources.pop(), first_family + number)
    return examples


def label_examples(examples: list[Example]) -> tuple[AnswerSet, list[Example]]:
    answers, labels = group_answers([e.mention for e in examples if not e.is_untitled])
    if len(labels) < len(examples):
        answers = answers.with_untitled()
    given = iter(labels.tolist())
    return answers, [
        e._replace(label=answers.untitled if e.is_untitled else next(given)) for e in examples
    ]


def find_labels(examples: list[Example], answers: AnswerSet) -> list[Example]:
    return [example._replace(label=answers.find(example.mention)) for example in examples]


def part_texts(bonus: Bonus) -> list[str]:
    """What is read for each part. The lead-in often describes the first part's answer."""
    first, *rest = [part.text for part in bonus.parts]
    return [f"{bonus.leadin} {first}".strip(), *rest]


def whole_text(question: Tossup | Bonus) -> str:
    return question.text if isinstance(question, Tossup) else " ".join(part_texts(question))


def _lines(text: str) -> str:
    return "\n".join(clues_of(text))


def _examples(source: Tossup | Bonus | Passage, family: int) -> Iterator[Example]:
    if isinstance(source, Tossup):
        clues = _lines(source.text)
        if not clues:
            raise QuizmindError(
                f"{source.place}: the question has no words to read. Mend or remove it."
            )
        details = source.page, source.category, source.set
        yield Example(
            "tossup", clues, source.answer, *details, family, ReadAloud(source.text).marks
        )
    elif isinstance(source, Bonus):
        for text, part in zip(part_texts(source), source.parts, strict=True):
            yield Example(
                "bonus", _lines(text), part.answer, "", source.category, source.set, family
            )
    elif source.is_article:
        page = source.title.replace(" ", "_")
        yield Example("note", _lines(source.text), source.title, page, "", source.source, family)
    elif source.title:
        text = re.sub(rf"^{re.escape(source.title.rstrip('?.:'))}: ", "", source.text)
        # A card may have the clue on its front and the answer on its back.
        is_reversed = text != source.text and len(text.split()) < len(source.title.split()) - 2
        name, text = (text, source.title) if is_reversed else (source.title, text)
        yield Example("note", _lines(text), name, source=source.source, family=family)
    elif len(source.text.split()) <= _LONGEST_NAME:
        yield Example("note", "", source.text, source=source.source, family=family)
    else:
        yield Example("note", _lines(source.text), "", source=source.source, family=family)
