"""Past questions as wholes: which of them hold a term, and what each of their clues mentions.

A question here is a tossup, a whole bonus or a note. Its answers' names count among its terms, so
a tossup on a novel ties that novel to the author, the characters and the setting that it mentions.
"""

import zlib
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from quizmind.answers.canonical import AnswerSet
from quizmind.text.counts import ones, postings
from quizmind.text.packed import PackedTexts
from quizmind.text.search import top_indices
from quizmind.text.term_codes import look_up, pair_codes, terms_in_order
from quizmind.tossups.retrieval.clue_index import WEAKEST_CLUE, ClueIndex
from quizmind.tossups.retrieval.mentions.kinds import traits_of
from quizmind.tossups.retrieval.mentions.phrases import Form, Phrase, phrases_in
from quizmind.tossups.retrieval.origins import Origins
from quizmind.tossups.training.family import Floats

Numbers = NDArray[np.int32]

_NEAR_CLUES = 15  # that are kept for a sentence
_COMMONEST_NAME = 4000  # clues. Words that are commoner still are never answers
_FEWEST_USES = 3  # of two words side by side, to be taken for one thing
_SURNAME_USES = 5  # times the full name's. A last word that is commoner is other things' too


class Named(NamedTuple):
    """A phrase, with the term that shows where else it is mentioned, or else a negative code."""

    phrase: Phrase
    term: int
    traits: list[int]


class Mentioned(NamedTuple):
    """One clue's answer, and then its phrases."""

    named: list[Named]
    terms: NDArray[np.int64]
    traits: Numbers  # (phrases, traits)

    @classmethod
    def of(cls, named: list[Named]) -> "Mentioned":
        terms = np.array([each.term for each in named], np.int64)
        return cls(named, terms, np.array([each.traits for each in named], np.int32))


class Sentence(NamedTuple):
    """One sentence of the question being asked, and how near the past is to it."""

    terms: NDArray[np.int64]
    length: float
    questions: Floats  # for each, about the share of the sentence that it holds
    clues: NDArray[np.int64]  # the nearest, best first
    cosines: Floats  # of those


class PastQuestions:
    def __init__(
        self,
        index: ClueIndex,
        origins: Origins,
        texts: PackedTexts,
        answers: AnswerSet,
        name_terms: sparse.csr_array,
    ) -> None:
        """``name_terms`` is (answers, terms)."""
        self.index, self.origins, self.texts = index, origins, texts
        self.answers, self.name_terms = answers, name_terms
        self.question_of: Numbers = origins.families[origins.owners]  # for each clue
        self.count = int(origins.families.max()) + 1
        self.noun_places = {noun: at for at, noun in enumerate(origins.nouns)}
        self._answer = lru_cache(maxsize=1 << 14)(self._named_answer)
        self.mentioned = lru_cache(maxsize=1 << 10)(self._mentioned)

    @cached_property
    def clues_of_answers(self) -> sparse.csr_array:
        clues = len(self.texts)
        return ones(self.index.clue_labels, np.arange(clues), (len(self.answers), clues))

    @cached_property
    def clues_of_questions(self) -> sparse.csr_array:
        return ones(self.question_of, np.arange(len(self.texts)), (self.count, len(self.texts)))

    @cached_property
    def in_answers(self) -> sparse.csr_array:
        """(terms, questions): whose answers' names have each term."""
        labels, families = self.origins.labels, self.origins.families
        return (self.name_terms.T @ ones(labels, families, (len(self.answers), self.count))).tocsr()

    @cached_property
    def shortness(self) -> Floats:
        """A long question holds more by chance, so it counts for less."""
        sizes = np.bincount(self.question_of, np.diff(self.texts.offsets), self.count)
        return np.asarray((0.5 + 0.5 * sizes / max(sizes.mean(), 1)) ** -0.5, np.float32)

    def cosines(self, terms: NDArray[np.int64]) -> Floats:
        """Of every clue with a sentence."""
        index = self.index
        sizes, clues, values = postings(index.clues, terms)
        cosines = np.zeros(len(self.texts), np.float32)
        weights = index.clue_idf[terms] / index.query_length(terms)
        np.add.at(cosines, clues, values * weights.repeat(sizes))
        return cosines

    def named(self, phrases: list[Phrase]) -> list[Named]:
        """The term is a phrase's only word, its surname, or else its rarest pair of words."""
        index = self.index
        codes = np.array([code for phrase in phrases for code in phrase.codes or [0]], np.uint64)
        found = look_up(index.vocabulary, np.concatenate([codes, pair_codes(codes)]))
        uses = np.zeros(len(found))
        uses[found >= 0] = index.uses[found[found >= 0]]
        terms = list(zip(uses.tolist(), found.tolist(), strict=True))
        named, end = [], 0
        for phrase in phrases:
            start, end = end, end + max(len(phrase.codes), 1)
            last_uses, last = terms[end - 1]
            pairs = terms[len(codes) + start : len(codes) + end - 1]
            is_surname = pairs and last_uses <= _SURNAME_USES * max(pairs[-1][0], 1) + 3
            term = last if not pairs or (is_surname and phrase.may_have_surname) else min(pairs)[1]
            if term < 0:
                term = -1 - zlib.crc32(repr(phrase.codes).encode())
            named.append(Named(phrase, term, traits_of(phrase)))
        return named

    def only_answer(self, clue: int) -> Mentioned:
        """What ``mentioned`` starts with, at far less cost."""
        return self._answer(int(self.index.clue_labels[clue]))

    def answer(self, number: int) -> Named:
        return self._answer(number).named[0]

    def _named_answer(self, number: int) -> Mentioned:
        return Mentioned.of(self.named([Phrase.of_answer(self.answers[number].spoken)]))

    def _mentioned(self, clue: int) -> Mentioned:
        named = [self.answer(int(self.index.clue_labels[clue]))]
        for each in self.named(phrases_in(self.texts[clue])):
            uses = self.index.uses[each.term] if each.term >= 0 else 1
            is_pair = each.phrase.form in (Form.NAMED_THING, Form.TWO_WORDS)
            if (_FEWEST_USES if is_pair else 0) <= uses <= _COMMONEST_NAME:
                named.append(each)
        return Mentioned.of(named)


class Memory:
    """The past questions that a model may draw on: all, or all but those it is blind to."""

    def __init__(self, past: PastQuestions, kept: NDArray[np.bool_]) -> None:
        """``kept`` says which clues."""
        self.past, self._kept, self._hidden = past, kept, np.flatnonzero(~kept)
        self._is_known = np.bincount(past.question_of[kept], minlength=past.count) > 0
        self.holders = lru_cache(maxsize=1 << 12)(self._holders)
        self.sentence = lru_cache(maxsize=32)(self._sentence)

    def clues_on(self, answer: int) -> Numbers:
        return self._row(self.past.clues_of_answers, answer)

    def clues_with(self, term: int) -> Numbers:
        return self._row(self.past.index.clues, term)

    def clues_in(self, question: int) -> Numbers:
        return self._row(self.past.clues_of_questions, question)

    def _row(self, matrix: sparse.csr_array, row: int) -> Numbers:
        """A negative row is empty."""
        span = slice(matrix.indptr[row], matrix.indptr[row + 1]) if row >= 0 else slice(0)
        clues: Numbers = matrix.indices[span]
        return clues[self._kept[clues]] if len(self._hidden) else clues

    def _holders(self, term: int) -> Numbers:
        """The questions that hold a term. None for the commonest, which the index leaves out."""
        past = self.past
        start, end = past.index.clues.indptr[term : term + 2]
        if start == end:
            return np.zeros(0, np.int32)
        named = past.in_answers.indices[slice(*past.in_answers.indptr[term : term + 2])]
        questions = np.union1d(past.question_of[self.clues_with(term)], named)
        return np.asarray(questions[self._is_known[questions]], np.int32)

    def _sentence(self, text: str) -> Sentence:
        index = self.past.index
        known = terms_in_order(index.vocabulary, text)
        terms = np.array([term for term in known if len(self.holders(term))], np.int64)
        length = index.query_length(terms)
        weights = index.clue_idf[terms] / length
        questions = np.zeros(self.past.count, np.float32)
        for term, weight in zip(terms.tolist(), weights.tolist(), strict=True):
            questions[self.holders(term)] += weight**2

        cosines = self.past.cosines(terms)
        cosines[self._hidden] = 0
        near = np.flatnonzero(cosines > max(WEAKEST_CLUE, 0.4 * cosines.max()))
        near = near[top_indices(cosines[near], _NEAR_CLUES)]
        return Sentence(terms, length, questions * self.past.shortness, near, cosines[near])
