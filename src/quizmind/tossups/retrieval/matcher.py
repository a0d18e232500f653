"""Matching a question against the index as it is read, at the cost of only its new words."""

from typing import NamedTuple

import numpy as np

from quizmind.text.counts import postings
from quizmind.text.term_codes import terms_in_order
from quizmind.tossups.retrieval.clue_index import WEAKEST_CLUE, ClueIndex
from quizmind.tossups.training.family import Floats


class Matches(NamedTuple):
    """Each is (answers,), and adds up over sentences, apart from the two maxima."""

    pooled: Floats  # TF-IDF against all of an answer's clues
    precision: Floats  # for each term, the share of its past uses that had this answer
    context: Floats  # TF-IDF against clues that mention the answer
    clue: Floats  # the cosine of the answer's nearest clue
    clue_squared: Floats
    best_precision: Floats
    best_clue: Floats


class Matcher:
    """Keeps running totals for the last text, and starts again for one that doesn't continue it.

    Terms are always added in the order of the text, so the totals never depend on earlier calls.
    It mustn't be shared between threads.
    """

    def __init__(self, index: ClueIndex) -> None:
        self._index = index
        self._totals = Matches(*np.zeros((len(Matches._fields), len(index.lengths)), np.float32))
        self._finished: list[str] = []  # the sentences before the last
        # For the last sentence: its terms, and its dot products with each clue and each answer's nearest.
        self._terms: list[int] = []
        self._products = np.zeros(len(index.clue_labels), np.float32)
        self._nearest = np.zeros(len(index.lengths), np.float32)
        self._was_interrupted = False
        self._latest = self._totals

    def match(self, sentences: list[str]) -> Matches:
        """The arrays are good only until the next call, which gives the very same record if the
        text has gained no term."""
        sentences = sentences or [""]
        terms = terms_in_order(self._index.vocabulary, sentences[-1])
        if not self._was_interrupted and (sentences[:-1], terms) == (self._finished, self._terms):
            return self._latest
        if self._was_interrupted:  # as by Ctrl-C in a notebook, with a word half added
            self._products.fill(0)
        is_continued = not self._was_interrupted and self._is_continued_by(sentences)
        self._was_interrupted = True
        if not is_continued:
            for total in self._totals:
                total.fill(0)
            self._finished = []
            self._start_sentence()
        for sentence in sentences[len(self._finished) : -1]:
            self._totals = self._with_terms(terms_in_order(self._index.vocabulary, sentence))
            self._finished.append(sentence)
            self._start_sentence()
        self._latest = self._with_terms(terms)
        self._was_interrupted = False
        return self._latest

    def _is_continued_by(self, sentences: list[str]) -> bool:
        count = len(self._finished)
        if len(sentences) <= count or sentences[:count] != self._finished:
            return False
        terms = terms_in_order(self._index.vocabulary, sentences[count])
        return terms[: len(self._terms)] == self._terms

    def _start_sentence(self) -> None:
        _, clues, _ = postings(self._index.clues, np.array(self._terms, np.int64))
        self._products[clues] = 0
        self._nearest.fill(0)
        self._terms = []

    def _with_terms(self, terms: list[int]) -> Matches:
        self._add(terms[len(self._terms) :])
        self._terms = terms
        cosines = self._nearest / self._index.query_length(np.array(terms, np.int64))
        cosines *= cosines > WEAKEST_CLUE
        totals = self._totals
        return totals._replace(
            clue=totals.clue + cosines,
            clue_squared=totals.clue_squared + cosines**2,
            best_clue=np.maximum(totals.best_clue, cosines),
        )

    def _add(self, new_terms: list[int]) -> None:
        index, totals, terms = self._index, self._totals, np.array(new_terms, np.int64)
        answer_idf = index.answer_idf[terms]

        sizes, answers, counts = postings(index.pooled, terms)
        np.add.at(totals.pooled, answers, (1 + np.log(counts)) * (answer_idf**2).repeat(sizes))
        precision = counts / (index.uses[terms] + 2).repeat(sizes)
        np.add.at(totals.precision, answers, precision)
        np.maximum.at(totals.best_precision, answers, precision)

        sizes, answers, weights = postings(index.context, terms)
        np.add.at(totals.context, answers, weights * answer_idf.repeat(sizes))

        sizes, clues, weights = postings(index.clues, terms)
        np.add.at(self._products, clues, weights * index.clue_idf[terms].repeat(sizes))
        np.maximum.at(self._nearest, index.clue_labels.take(clues), self._products.take(clues))
