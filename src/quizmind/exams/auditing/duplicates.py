"""Questions that ask the same thing.

Sentence vectors find those that are alike. They hardly notice a changed number or a "not", so the
words then show which pairs only look alike. The rest are weighed, with the reader's help if there is one.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from quizmind.exams.auditing import stems
from quizmind.exams.auditing.limits import limits
from quizmind.exams.auditing.options import say_the_same
from quizmind.exams.auditing.quantities import quantity
from quizmind.exams.auditing.vectors import Encode, Vectors
from quizmind.questions import ExamQuestion
from quizmind.text.scripts import with_carets
from quizmind.text.sentences import split_sentences

if TYPE_CHECKING:  # it loads PyTorch
    from quizmind.exams.reader import Reader

_NEIGHBOURS = 8
_BLOCK = 512  # questions compared with all the rest at once
_LAST_WORDS = 45  # of a stem, which is about what the encoder reads
_PASSAGE = 12  # words that two stems open with
_SAME_OPTIONS = 0.6  # as a share
# Cosines
_NEAR = 0.35
_ANSWERS_ALIKE = 0.55
_STEMS_ALIKE = 0.72
_READER_AGREES = -0.5  # log-odds

_TRUE_OR_FALSE = re.compile(r"(?i)\(?\btrue(?: or |/)false\b[?:.)]*")
_GENERAL = re.compile(
    r"(?i)true|false|yes|no|(?:all|none|both|neither)\b.*|.{1,2}"
    r"|(?:it |they )?(?:will )?(?:in|de)creases?|.*\b(?:stays?|remains?) the same"
)


def neighbours(questions: Sequence[ExamQuestion], encode: Encode) -> list[list[int]]:
    """For each question, the places of the earlier ones that are worth comparing with it."""
    own = [_Question(question) for question in questions]
    vectors = encode([f"{_ending(' '.join(q.sentences))} {q.answer}" for q in own])
    earlier = defaultdict(set)
    for first, second in _near_pairs(vectors):
        earlier[second].add(first)
    return [sorted(earlier[at]) for at in range(len(questions))]


def keys_agree(first: ExamQuestion, second: ExamQuestion) -> bool:
    """Two duplicates' keys do, unless one's is among the other's wrong options."""
    ours, theirs = _Question(first), _Question(second)
    if not (ours.answer and theirs.answer) or say_the_same(ours.answer, theirs.answer):
        return True
    return not (ours.offers(theirs.answer) or theirs.offers(ours.answer))


class Pair:
    """Two questions with keys."""

    def __init__(
        self, first: ExamQuestion, second: ExamQuestion, encode: Encode, reader: "Reader | None"
    ) -> None:
        self._first, self._second = _Question(first), _Question(second)
        self._keys_agree, self._encode, self._reader = keys_agree(first, second), encode, reader
        sentences = self._first.sentences, self._second.sentences
        rests = _apart_from_passage(*sentences)
        self._shares_a_passage = rests is not None
        self._ours, self._theirs = map(stems.Words, rests or map(" ".join, sentences))

    def asks_the_same(self) -> bool:
        settled = self.settled()
        if settled is not None:
            return settled
        fitted = limits()["duplicates"]["with the reader" if self._reader else "without"]
        return bool(self.features() @ fitted["weights"] > fitted["limit"])

    def settled(self) -> bool | None:
        """None for two that have one telling answer, and stems that must be weighed."""
        ours, theirs, answer = self._ours, self._theirs, self._first.answer
        is_telling = self._keys_agree and not (_GENERAL.fullmatch(answer) or quantity(answer))
        if self._keys_agree and not self._answers_alike:
            return False
        if stems.differ_in_a_detail(ours, theirs, is_free=is_telling):
            return False
        if ours.content == theirs.content:
            is_empty = not ours.content or bool(_GENERAL.fullmatch(answer))  # "Which is true?"
            return not is_empty or self._shared_options > _SAME_OPTIONS
        if is_telling or (self._keys_agree and quantity(answer) and not self._is_a_swap):
            return None
        return self._shared_options > _SAME_OPTIONS and self._stems_alone_agree()

    def features(self) -> NDArray[np.float64]:
        ours, theirs = self._ours, self._theirs
        own = [
            self._cosine,
            self._answers_alike,
            self._shared_options,
            len(set(ours.content) & set(theirs.content)) ** 0.5,
            stems.shared_frame(ours, theirs),
            abs(np.log((len(ours.tokens) + 1) / (len(theirs.tokens) + 1))),
            stems.differ_in_a_word(ours, theirs),
            bool(ours.asked_for & theirs.asked_for),  # as two facts about one planet both do
            self._shares_a_passage,
        ]
        return np.array([*own, *self._by_reader()], float)

    def _stems_alone_agree(self) -> bool:
        """Where the keys clash, or are as empty as "True"."""
        if self._shares_a_passage or (self._is_a_swap and not self._keys_agree):
            return False
        if self._reader:
            return self._cosine > _NEAR and bool(self._by_reader()[0] > _READER_AGREES)
        is_close = self._cosine >= _STEMS_ALIKE
        return is_close and not stems.differ_in_a_word(self._ours, self._theirs)

    def _by_reader(self) -> NDArray[np.float64]:
        if not self._reader:
            return np.zeros(0)
        answers = self._first.answer, self._second.answer
        return self._reader.compare_questions(*self._endings, answers)

    @cached_property
    def _answers_alike(self) -> float:
        """Nothing, unless each key is more like the other than like any wrong option."""
        first, second = self._first, self._second
        if say_the_same(first.answer, second.answer):
            return 1
        ours, theirs = stems.Words(first.answer), stems.Words(second.answer)
        if ours.numbers != theirs.numbers or ours.is_negated != theirs.is_negated:
            return 0
        vectors = self._encode([*first.options, *second.options])
        cosines = vectors[: len(first.options)] @ vectors[len(first.options) :].T
        row, column = first.options.index(first.answer), second.options.index(second.answer)
        rivals = max(cosines[row].max(), cosines[:, column].max(), _ANSWERS_ALIKE)
        return float(cosines[row, column]) if cosines[row, column] >= rivals else 0

    @property
    def _is_a_swap(self) -> bool:
        """Of stems that aren't copies: whether they differ only here and there."""
        return stems.have_one_frame(self._ours, self._theirs)

    @property
    def _endings(self) -> tuple[str, str]:
        return _ending(self._ours.text), _ending(self._theirs.text)

    @cached_property
    def _cosine(self) -> float:
        ours, theirs = self._encode(list(self._endings))
        return float(ours @ theirs)

    @cached_property
    def _shared_options(self) -> float:
        """As a share, and past the one that two questions with the same answer always have."""
        first, second = self._first, self._second
        shared = sum(map(second.offers, first.options))
        return max(shared - 1, 0) / (min(len(first.options), len(second.options)) - 1)


class _Question:
    def __init__(self, question: ExamQuestion) -> None:
        self.sentences = split_sentences(_TRUE_OR_FALSE.sub("", _tidy(question.stem)))
        self.options = list(map(_tidy, question.options))
        self.answer = "" if question.key is None else self.options[question.key]

    def offers(self, text: str) -> bool:
        return any(say_the_same(text, option) for option in self.options)


def _near_pairs(vectors: Vectors) -> set[tuple[int, int]]:
    def pairs(start: int) -> Iterator[tuple[int, int]]:
        cosines = vectors[start : start + _BLOCK] @ vectors.T
        count = min(_NEIGHBOURS + 1, len(vectors))
        for row, nearest in enumerate(np.argpartition(-cosines, count - 1)[:, :count].tolist()):
            for other in nearest:
                if other != start + row and cosines[row, other] >= _NEAR:
                    yield min(start + row, other), max(start + row, other)

    return {pair for start in range(0, len(vectors), _BLOCK) for pair in pairs(start)}


def _apart_from_passage(first: list[str], second: list[str]) -> list[str] | None:
    """What is left of two stems' sentences without a passage that they share, if there is one."""
    rests = [
        " ".join(s for s in own if s not in other)
        for own, other in ((first, second), (second, first))
    ]
    words = [rest.split() for rest in rests]
    opening = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(*words, strict=False))))
    if opening >= _PASSAGE:
        rests = [" ".join(own[opening:]) for own in words]
    is_shared = opening >= _PASSAGE or not set(first).isdisjoint(second)
    return rests if is_shared and all(rests) else None


def _tidy(text: str) -> str:
    return " ".join(with_carets(text).split())


def _ending(text: str) -> str:
    return " ".join(text.split()[-_LAST_WORDS:])
