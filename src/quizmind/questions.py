"""The records that readers produce and models consume."""

import math
import re
import string
from dataclasses import dataclass, field
from typing import NamedTuple

from quizmind.errors import QuizmindError

LONGEST_QUESTION = 20_000  # characters; real tossups have about 800
LETTERS = string.ascii_uppercase
FOLDS = ("train", "dev", "test")


class Buzz(NamedTuple):
    word: int  # counted in the question without its tags
    points: int  # above 0 if the answer was right


@dataclass(frozen=True, slots=True, kw_only=True)
class Details:
    """What a source may say of any kind of question. They are given by keyword.

    Args:
        subcategory: Such as "Biology".
        difficulty: On qbreader's scale: 1 is middle school, and 10 is open.
        year: Its set's.
        author: Its writer.
        packet: Its packet's name.
        metadata: Its tag as written, such as "Jo Bloggs, Science - Biology".
    """

    subcategory: str = ""
    difficulty: int | None = None
    year: int | None = None
    author: str = ""
    packet: str = ""
    metadata: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Tossup(Details):
    """A question that players may interrupt.

    Args:
        text: As written, with any inline markup, power mark and pronunciation guides.
        answer: The answer line, as written.
        page: The answer's Wikipedia title.
        category: Such as "Science".
        set: Its tournament, or its file's name.
        fold: "train", "dev", "test" or nothing.
        id: Its own number or, without one, its database's id.
        sentence_spans: The file's own sentences, as offsets into ``text``.
        rooms: For each recorded game, its players' buzzes, each a ``word`` and ``points``.
        place: Where it was read, for messages.
    """

    text: str
    answer: str
    page: str = ""
    category: str = ""
    set: str = ""
    fold: str = ""
    id: str = ""
    sentence_spans: tuple[tuple[int, int], ...] = ()
    rooms: tuple[tuple[Buzz, ...], ...] = ()
    place: str = field(default="", compare=False)

    def first_right_buzzes(self, words: int) -> list[float]:
        """For each room, a word up to the last, or infinity if nobody was right."""
        return [
            min((min(buzz.word, words) for buzz in room if buzz.points > 0), default=math.inf)
            for room in self.rooms
        ]


@dataclass(frozen=True, slots=True)
class BonusPart:
    text: str
    answer: str
    value: int = 10  # points
    difficulty: str = ""  # "e", "m" or "h", where the packet says


@dataclass(frozen=True, slots=True)
class Bonus(Details):
    """A question in parts, for the side that won a tossup.

    Args:
        leadin: What is read before the first part.
        parts: Each has a ``text``, an ``answer`` line, a ``value`` in points, and a
            ``difficulty`` of "e", "m", "h" or nothing.
        category, set, fold, id, place: As for ``Tossup``.
    """

    leadin: str
    parts: tuple[BonusPart, ...]
    category: str = ""
    set: str = ""
    fold: str = ""
    id: str = ""
    place: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class ExamQuestion(Details):
    """A multiple-choice question.

    Args:
        stem: What is asked.
        options: Two to 26 texts.
        key: The right option's index, if it is known.
        labels: What the options are called. By default A, B, and so on.
        support: A passage that the question was written from.
        category, fold, id, place, set: As for ``Tossup``.
        needs_picture: Whether it has or refers to a picture, which isn't read.
    """

    stem: str
    options: tuple[str, ...]
    key: int | None = None
    labels: tuple[str, ...] = ()
    support: str = ""
    category: str = ""
    fold: str = ""
    id: str = ""
    place: str = field(default="", compare=False)
    set: str = ""
    needs_picture: bool = False

    def __post_init__(self) -> None:
        if problem := options_problem(self.stem, len(self.options)):
            raise QuizmindError(f"{self.place or self.id or 'question'}: {problem}")
        if not self.labels:
            object.__setattr__(self, "labels", tuple(LETTERS[: len(self.options)]))


def options_problem(stem: str, count: int) -> str:
    """What is wrong with having this many options, or nothing."""
    if 2 <= count <= len(LETTERS):
        return ""
    return f'"{stem[:40]}" has {count} options. Give it 2 to {len(LETTERS)}.'


def year_of(set_name: str) -> int | None:
    """Quiz bowl's databases start each set's name with its year."""
    return int(set_name[:4]) if re.match(r"(?:19|20)\d\d ", set_name) else None


@dataclass(frozen=True, slots=True)
class Passage:
    """A piece of knowledge: a paragraph, a flashcard or a sentence.

    Args:
        text: What it says.
        source: Where it is from, to be cited.
        title: The heading above it, or a flashcard's front.
        is_article: Whether the title is a Wikipedia article's.
    """

    text: str
    source: str
    title: str = ""
    is_article: bool = False


Question = Tossup | Bonus | ExamQuestion

TYPE_NAMES: dict[type, str] = {Tossup: "tossup", Bonus: "bonus", ExamQuestion: "multiple-choice"}
