"""Questions that ask the same thing.

Sentence vectors find stems that are alike. They hardly notice a changed number or a "not", so the
words then decide whether a pair only looks alike.
"""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from quizmind.exams.auditing.limits import limits
from quizmind.exams.auditing.options import say_the_same
from quizmind.exams.auditing.quantities import quantity
from quizmind.exams.auditing.stems import (
    Words,
    differ_in_a_detail,
    differ_in_a_word,
    have_one_frame,
)
from quizmind.questions import ExamQuestion
from quizmind.text.scripts import with_carets
from quizmind.text.sentences import split_sentences
from quizmind.text.words import terms

Vectors = NDArray[np.float32]
Encode = Callable[[list[str]], Vectors]

_NEIGHBOURS = 8
_NEAR = 0.45  # cosine
_BLOCK = 512  # questions compared with all the rest at once
_LAST_WORDS = 45  # of a stem, which is about what the encoder reads
_PASSAGE = 12  # words that two stems open with
# Cosines
_SWAP_ALIKE = 0.85
_OTHER_KEY_ALIKE = 0.72
_ANSWERS_ALIKE = 0.55
# What these add to the cosine of two stems, or take from it.
_SAME_OPTIONS = 0.1
_SAME_ANSWER = 0.15
_SIBLINGS = 0.16

_TRUE_OR_FALSE = re.compile(r"(?i)\(?\btrue(?: or |/)false\b[?:.)]*")
_GENERAL = re.compile(
    r"(?i)true|false|yes|no|(?:all|none|both|neither)\b.*|.{1,2}"
    r"|(?:it |they )?(?:will )?(?:in|de)creases?|.*\b(?:stays?|remains?) the same"
)


class _Question:
    def __init__(self, question: ExamQuestion) -> None:
        self.sentences = split_sentences(_TRUE_OR_FALSE.sub("", _tidy(question.stem)))
        self.options = list(map(_tidy, question.options))
        self.answer = "" if question.key is None else self.options[question.key]

    @property
    def ending(self) -> str:
        return _ending(" ".join(self.sentences))

    def offers(self, text: str) -> bool:
        return any(say_the_same(text, option) for option in self.options)


def duplicates_in(questions: Sequence[ExamQuestion], encode: Encode) -> list[list[int]]:
    """For each question, the places of the others that ask the same, whatever their keys."""
    own = [_Question(question) for question in questions]
    near = sorted(_near_pairs(encode([f"{q.ending} {q.answer}" for q in own])))
    pairs = [_Pair(own[a], own[b]) for a, b in near]
    texts = list(dict.fromkeys(text for pair in pairs if pair.may_match for text in pair.texts))
    vectors = dict(zip(texts, encode(texts) if texts else [], strict=True))
    found: list[list[int]] = [[] for _ in questions]
    for (a, b), pair in zip(near, pairs, strict=True):
        if pair.may_match and pair.matches(vectors):
            found[a].append(b)
            found[b].append(a)
    return [sorted(others) for others in found]


def keys_agree(first: ExamQuestion, second: ExamQuestion) -> bool:
    """Two duplicates' keys do, unless one's is among the other's wrong options."""
    return not _keys_clash(_Question(first), _Question(second))


def word_vectors(texts: list[str]) -> Vectors:
    """In place of an encoder's. With these, only duplicates in much the same words are found."""
    vectors = np.zeros((len(texts), 1024), np.float32)
    for row, text in enumerate(texts):
        vectors[row, [zlib.crc32(term.encode()) % 1024 for term in terms(text) or [""]]] = 1
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)


class _Pair:
    def __init__(self, first: _Question, second: _Question) -> None:
        self._first, self._second = first, second
        rests = _apart_from_passage(first.sentences, second.sentences)
        self._shares_a_passage = rests is not None
        self._stems = rests or [" ".join(first.sentences), " ".join(second.sentences)]

    @cached_property
    def may_match(self) -> bool:
        """A quick test, which spares the encoder most pairs."""
        first, second = self._first, self._second
        if not (first.answer and second.answer):
            return self._has_same_options
        return _keys_clash(first, second) or bool(
            say_the_same(first.answer, second.answer)
            or {term[:4] for term in terms(first.answer)} & {t[:4] for t in terms(second.answer)}
        )

    @property
    def texts(self) -> list[str]:
        return [*map(_ending, self._stems), *self._first.options, *self._second.options]

    def matches(self, vectors: dict[str, Vectors]) -> bool:
        first, second = self._first, self._second
        ours, theirs = map(Words, self._stems)
        if differ_in_a_detail(ours, theirs):
            return False
        alike = float(vectors[_ending(ours.text)] @ vectors[_ending(theirs.text)])
        is_copy, is_swap = ours.content == theirs.content, differ_in_a_word(ours, theirs)

        # Without one telling answer, the stems and the options must show it by themselves.
        if not (first.answer and second.answer) or _keys_clash(first, second):
            if is_copy:
                return bool(ours.content) or self._has_same_options  # "Which is true?"
            is_close = alike >= _OTHER_KEY_ALIKE and self._has_same_options
            return is_close and not is_swap and not self._shares_a_passage
        if _GENERAL.fullmatch(first.answer) and not quantity(first.answer):
            return self._has_same_options and (is_copy or (alike >= _SWAP_ALIKE and not is_swap))

        is_same_answer = say_the_same(first.answer, second.answer)
        answers = 1.0 if is_same_answer else self._answers_alike(vectors)
        if answers < _ANSWERS_ALIKE or not ours.content or not theirs.content:
            return is_same_answer and is_copy
        if is_swap and have_one_frame(ours, theirs):
            is_telling = is_same_answer and not (self._shares_a_passage or quantity(first.answer))
            return is_telling and alike >= _SWAP_ALIKE
        # Two facts about one answer tend to ask alike, as "which planet" does.
        is_sibling = self._shares_a_passage or bool(ours.asked_for & theirs.asked_for)
        support = _SAME_OPTIONS * self._shared_options + _SAME_ANSWER * (answers - 1)
        return is_copy or alike + support - (_SIBLINGS if is_sibling else 0) >= limits()["reworded"]

    @cached_property
    def _shared_options(self) -> float:
        """As a share, and past the one that two questions with the same answer always have."""
        first, second = self._first, self._second
        shared = sum(map(second.offers, first.options))
        return max(shared - 1, 0) / (min(len(first.options), len(second.options)) - 1)

    @property
    def _has_same_options(self) -> bool:
        return self._shared_options > 0.6

    def _answers_alike(self, vectors: dict[str, Vectors]) -> float:
        """Nothing, unless each key is more like the other than like any wrong option."""
        first, second = self._first, self._second
        ours, theirs = Words(first.answer), Words(second.answer)
        if ours.numbers != theirs.numbers or ours.is_negated != theirs.is_negated:
            return 0
        alike = float(vectors[first.answer] @ vectors[second.answer])
        rivals = [
            float(vectors[one.answer] @ vectors[option])
            for one, other in ((first, second), (second, first))
            for option in other.options
            if option != other.answer
        ]
        return alike if alike >= max(rivals, default=0) else 0


def _near_pairs(vectors: Vectors) -> set[tuple[int, int]]:
    def pairs(start: int) -> Iterator[tuple[int, int]]:
        cosines = vectors[start : start + _BLOCK] @ vectors.T
        count = min(_NEIGHBOURS + 1, len(vectors))
        for row, nearest in enumerate(np.argpartition(-cosines, count - 1)[:, :count].tolist()):
            for other in nearest:
                if other != start + row and cosines[row, other] >= _NEAR:
                    yield min(start + row, other), max(start + row, other)

    return {pair for start in range(0, len(vectors), _BLOCK) for pair in pairs(start)}


def _keys_clash(first: _Question, second: _Question) -> bool:
    if not (first.answer and second.answer) or say_the_same(first.answer, second.answer):
        return False
    return first.offers(second.answer) or second.offers(first.answer)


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
