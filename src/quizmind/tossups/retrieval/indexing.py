"""Building a clue index from a corpus, a block of terms at a time to keep the memory small."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from quizmind.runtime import progress
from quizmind.runtime.threads import in_threads
from quizmind.text.counts import RowStack, column_squares, ones, scaled_rows
from quizmind.text.search import idf
from quizmind.tossups.retrieval.clue_index import ClueIndex
from quizmind.tossups.retrieval.corpus import Corpus
from quizmind.tossups.training.family import Floats

# Terms commoner than these say little, and would take most of the time.
_COMMON_IN_ANSWERS = 0.08
_COMMON_IN_CLUES = 0.01
_COMMON_IN_CONTEXT = 0.002
_NEVER_COMMON = 500
_MOST_MENTIONS = 400
_BLOCK = 500_000  # pairs of a term and a clue that holds it


class _Block(NamedTuple):
    """Some terms' rows of the index, and their part of each column's squared length."""

    uses: NDArray[np.int32]
    answer_idf: Floats
    pooled: sparse.csr_array
    context: sparse.csr_array
    clues: sparse.csr_array
    pooled_squares: NDArray[np.float64]
    context_squares: NDArray[np.float64]
    clue_squares: NDArray[np.float64]


def build_index(corpus: Corpus, kept: NDArray[np.bool_]) -> ClueIndex:
    """``kept`` says which clues to index."""
    builder = _Builder(corpus, kept)
    answers, terms = corpus.name_terms.shape
    edges = np.linspace(0, terms, corpus.holders.nnz // _BLOCK + 2, dtype=int)
    spans = [slice(*pair) for pair in pairwise(edges)]

    pooled, context, clues = RowStack(answers), RowStack(answers), RowStack(len(kept))
    pooled_squares, context_squares = np.zeros(answers), np.zeros(answers)
    clue_squares = np.zeros(len(kept))
    uses, answer_idf = np.zeros(terms, np.float32), np.zeros(terms, np.float32)
    blocks = progress.track(in_threads(builder.block, spans), "Indexing", len(spans))
    for block, span in zip(blocks, spans, strict=True):
        uses[span], answer_idf[span] = block.uses, block.answer_idf
        pooled.add(block.pooled)
        context.add(block.context)
        clues.add(block.clues)
        pooled_squares += block.pooled_squares
        context_squares += block.context_squares
        clue_squares += block.clue_squares

    unit_clues = clues.matrix()
    unit_clues.data /= lengths_of(clue_squares)[unit_clues.indices]
    return ClueIndex(
        vocabulary=corpus.vocabulary,
        uses=uses,
        answer_idf=answer_idf,
        clue_idf=idf(uses.astype(int), builder.clue_count),
        clue_labels=builder.labels,
        lengths=lengths_of(pooled_squares),
        context_lengths=lengths_of(context_squares),
        pooled=pooled.matrix(),
        context=context.matrix(),
        clues=unit_clues,
    )


class _Builder:
    def __init__(self, corpus: Corpus, kept: NDArray[np.bool_]) -> None:
        self._corpus, self._kept = corpus, kept
        self.clue_count, self._answer_count = int(kept.sum()), corpus.name_terms.shape[0]
        self.labels = corpus.labels[corpus.owners].astype(np.int32)
        clues = np.flatnonzero(kept)
        self._answer_of = ones(clues, self.labels[clues], (len(kept), self._answer_count))
        self._in_names = corpus.name_terms.T.tocsr()  # (terms, answers)
        self._mentions = self._find_mentions()
        # (answers, answers): how often the first's clues mention the second
        self._mentioning = (self._answer_of.T @ self._mentions).tocsr()
        self._siblings = corpus.siblings(np.unique(corpus.owners[kept]))

    def block(self, span: slice) -> _Block:
        holders = self._holders(span)
        pooled = holders @ self._answer_of
        uses, spread = np.diff(holders.indptr), np.diff(pooled.indptr)
        answer_idf = idf(spread, self._answer_count)

        telling = is_telling(uses, self.clue_count)
        names = self._in_names[span]
        # An answer's context is the clues that mention it, their own answers' names, and the
        # names of the answers that it shared a bonus with.
        context = (
            scaled_rows(holders, telling) @ self._mentions
            + scaled_rows(names, telling) @ self._mentioning
            + names @ self._siblings
        )
        context = weighted(context, answer_idf)
        clues = scaled_rows(holders, idf(uses, self.clue_count))
        return _Block(
            uses=uses,
            answer_idf=answer_idf,
            pooled=scaled_rows(pooled, _is_rare(spread, _COMMON_IN_ANSWERS * self._answer_count)),
            context=context,
            clues=scaled_rows(clues, _is_rare(uses, _COMMON_IN_CLUES * self.clue_count)),
            pooled_squares=column_squares(weighted(pooled, answer_idf)),
            context_squares=column_squares(context),
            clue_squares=column_squares(clues),
        )

    def _holders(self, terms: slice | NDArray[np.int64]) -> sparse.csr_array:
        """(terms, clues), for the kept clues."""
        rows = self._corpus.holders[terms]
        rows.data = self._kept[rows.indices].astype(np.float32)
        rows.eliminate_zeros()
        return rows

    def _find_mentions(self) -> sparse.csr_array:
        """(clues, answers): where other questions name each answer."""
        terms = self._corpus.mention_terms
        answers = mentionable(terms, np.diff(self._corpus.holders.indptr))
        places, clues = self._holders(terms[answers]).nonzero()
        is_other = self.labels[clues] != answers[places]
        return ones(clues[is_other], answers[places][is_other], self._answer_of.shape)


def mentionable(mention_terms: NDArray[np.int64], uses: NDArray[Any]) -> NDArray[np.int64]:
    """The answers whose names are rare enough to tell of a mention."""
    answers = np.flatnonzero(mention_terms >= 0)
    return answers[uses[mention_terms[answers]] <= _MOST_MENTIONS]


def is_telling(uses: NDArray[Any], clues: int) -> NDArray[np.bool_]:
    """Which terms are rare enough to be part of an answer's context."""
    return _is_rare(uses, _COMMON_IN_CONTEXT * clues)


def _is_rare(holders: NDArray[np.int32], most: float) -> NDArray[np.bool_]:
    return holders <= max(most, _NEVER_COMMON)


def weighted(counts: sparse.csr_array, answer_idf: Floats) -> sparse.csr_array:
    weights = (1 + np.log(counts.data)) * answer_idf.repeat(np.diff(counts.indptr))
    return sparse.csr_array((weights, counts.indices, counts.indptr), counts.shape)


def lengths_of(squares: NDArray[np.float64]) -> Floats:
    return np.sqrt(squares).clip(1e-9).astype(np.float32)
