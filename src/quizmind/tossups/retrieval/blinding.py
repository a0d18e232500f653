"""Taking some questions' part out of an index, as if it had been built without them.

Only the rows that one question can touch are worked out, so it takes milliseconds, and the result
is good for that question alone. Each step undoes one of ``indexing.py``.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from quizmind.answers.canonical import AnswerSet
from quizmind.text.counts import column_squares, ones, scaled_rows
from quizmind.text.packed import PackedTexts
from quizmind.text.search import idf
from quizmind.text.term_codes import term_rows, word_codes
from quizmind.tossups.retrieval.clue_index import ClueIndex
from quizmind.tossups.retrieval.corpus import fewest_pairs
from quizmind.tossups.retrieval.indexing import is_telling, lengths_of, mentionable, weighted
from quizmind.tossups.retrieval.origins import Origins
from quizmind.tossups.training.family import Floats


class Blinding:
    def __init__(
        self,
        index: ClueIndex,
        origins: Origins,
        texts: PackedTexts,
        answers: AnswerSet,
        *,
        hidden: NDArray[np.bool_],
        wanted: NDArray[np.int64],
    ) -> None:
        """``hidden`` says which examples to take out, and ``wanted`` lists the question's terms."""
        self._index, self._origins, self._hidden = index, origins, hidden
        self._is_kept = ~hidden[origins.owners]
        clues = np.flatnonzero(~self._is_kept)
        self._labels = index.clue_labels[clues]
        self._answer_of = ones(np.arange(len(clues)), self._labels, (len(clues), len(answers)))
        own = [texts[at] for at in clues]
        held = term_rows(index.vocabulary, own)
        labels = np.unique(self._labels)
        names = term_rows(index.vocabulary, [answers[label].spoken for label in labels])
        self._terms = np.unique(np.concatenate([wanted, held.indices, names.indices]))

        def rows(matrix: sparse.csr_array) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
            columns, terms = matrix.nonzero()
            return np.searchsorted(self._terms, terms), columns

        self._holders = ones(*rows(held), (len(self._terms), len(clues)))
        terms, places = rows(names)
        self._names = ones(terms, labels[places], (len(self._terms), len(answers)))
        lost = self._holders.sum(axis=1)
        self._uses = index.uses[self._terms] - lost
        singles = np.array(word_codes(" ".join(own)), np.uint64)
        is_hidden_pair = (lost > 0) & ~np.isin(index.vocabulary[self._terms], singles)
        self._is_known = self._uses >= np.where(is_hidden_pair, fewest_pairs(len(texts)), 1)

    def index(self) -> ClueIndex:
        index, terms, known = self._index, self._terms, self._is_known
        old_idf, old_pooled = index.answer_idf[terms], index.pooled[terms]
        pooled = self._less(old_pooled, self._holders @ self._answer_of)
        # The commonest terms have no postings. Their idf hardly moves.
        has_postings = np.diff(old_pooled.indptr) > 0
        answer_idf = np.where(has_postings, idf(np.diff(pooled.indptr), pooled.shape[1]), old_idf)
        squares = _swapped(
            index.lengths, weighted(old_pooled, old_idf), weighted(pooled, answer_idf)
        )
        has_clues = np.bincount(index.clue_labels[self._is_kept], minlength=len(squares)) > 0

        context = self._context(answer_idf)
        clue_idf = idf(self._uses.astype(int), int(self._is_kept.sum()))
        return ClueIndex(
            vocabulary=index.vocabulary[terms[known]],
            uses=self._uses[known],
            answer_idf=answer_idf[known],
            clue_idf=clue_idf[known],
            clue_labels=index.clue_labels,
            lengths=lengths_of(squares * has_clues),
            context_lengths=lengths_of(
                _swapped(index.context_lengths, index.context[terms], context)
            ),
            pooled=pooled[known],
            context=context[known],
            clues=self._unit_clues(clue_idf)[known],
        )

    def _context(self, answer_idf: Floats) -> sparse.csr_array:
        index, terms, origins = self._index, self._terms, self._origins
        counts = scaled_rows(index.context[terms], 1 / index.answer_idf[terms])
        counts.data = np.exp(counts.data - 1).round()
        telling, mentions = is_telling(index.uses[terms], len(self._is_kept)), self._mentions()
        taught = (
            scaled_rows(self._holders, telling) @ mentions
            + scaled_rows(self._names, telling) @ (self._answer_of.T @ mentions)
            + self._names @ origins.siblings(np.unique(origins.owners[~self._is_kept]))
        )
        left = self._less(counts, taught)
        # An answer that only the hidden questions had is no longer one, whoever mentions it.
        is_answer = np.bincount(origins.labels[~self._hidden], minlength=left.shape[1]) > 0
        left.data *= is_answer[left.indices]
        left.eliminate_zeros()
        return weighted(left, answer_idf)

    def _mentions(self) -> sparse.csr_array:
        """(hidden clues, answers)"""
        terms = self._origins.mention_terms
        answers = mentionable(terms, self._index.uses)
        answers = answers[np.isin(terms[answers], self._terms)]
        places, clues = self._holders[np.searchsorted(self._terms, terms[answers])].nonzero()
        is_other = self._labels[clues] != answers[places]
        return ones(clues[is_other], answers[places][is_other], self._answer_of.shape)

    def _unit_clues(self, clue_idf: Floats) -> sparse.csr_array:
        old = self._index.clues[self._terms]
        new = scaled_rows(old, clue_idf / self._index.clue_idf[self._terms] * self._is_known)
        new.data *= self._is_kept[new.indices]
        new.eliminate_zeros()
        new.data /= lengths_of(_swapped(np.ones(old.shape[1], np.float32), old, new))[new.indices]
        return new

    def _less(self, counts: sparse.csr_array, taught: sparse.csr_array) -> sparse.csr_array:
        return scaled_rows((counts - taught).maximum(0).astype(np.float32), self._is_known)


def _swapped(lengths: Floats, old: sparse.csr_array, new: sparse.csr_array) -> NDArray[np.float64]:
    """The squared lengths of columns, once some of their rows are replaced."""
    others = np.square(lengths, dtype=np.float64) - column_squares(old)
    return np.asarray(others.clip(0) + column_squares(new), np.float64)
