"""BM25 over short documents."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from quizmind.runtime.store import State
from quizmind.text.counts import count_matrix, from_arrays, to_arrays

# Low values suit documents of one sentence, where repeats and length say little.
_K1 = 0.6
_B = 0.3


class SearchIndex:
    def __init__(self, terms: dict[str, int], weights: sparse.csr_array) -> None:
        self._terms = terms
        self._weights = weights  # (terms, documents)

    @classmethod
    def of(cls, documents: Iterable[Sequence[str]]) -> "SearchIndex":
        terms: dict[str, int] = {}
        rows = [[terms.setdefault(term, len(terms)) for term in document] for document in documents]
        return cls(terms, bm25(count_matrix(rows, len(terms)), _K1, _B).T.tocsr())

    @classmethod
    def restore(cls, state: State) -> "SearchIndex":
        terms = {term: number for number, term in enumerate(state.data["terms"])}
        return cls(terms, from_arrays(state.arrays))

    def state(self) -> State:
        return State(data={"terms": list(self._terms)}, arrays=to_arrays(self._weights))

    def scores(self, query: Iterable[str]) -> NDArray[np.float32]:
        """Every document's score for the query's distinct terms."""
        scores = np.zeros(self._weights.shape[1], np.float32)
        for term in sorted(set(query)):
            postings = self._postings(term)
            scores[self._weights.indices[postings]] += self._weights.data[postings]
        return scores

    def coverage(self, query: Iterable[str]) -> NDArray[np.float32]:
        """The share of the query's terms, weighted by idf, that each document holds."""
        held, total = np.zeros(self._weights.shape[1], np.float32), 1e-9
        for term in sorted(set(query)):
            holders = self._weights.indices[self._postings(term)]
            weight = float(idf(np.array(len(holders)), len(held)))
            held[holders] += weight
            total += weight
        return np.asarray(held / total, np.float32)

    def __contains__(self, term: str) -> bool:
        return term in self._terms

    def _postings(self, term: str) -> slice:
        row = self._terms.get(term)
        return slice(0) if row is None else slice(*self._weights.indptr[row : row + 2])


def idf(holders: NDArray[np.int_], documents: int) -> NDArray[np.float32]:
    return np.log1p((documents - holders + 0.5) / (holders + 0.5)).astype(np.float32)


def bm25(counts: sparse.csr_array, k1: float, b: float) -> sparse.csr_array:
    """Lucene's BM25 weights for term counts, (documents, terms)."""
    lengths = counts.sum(axis=1)
    damping = k1 * (1 - b + b * lengths * len(lengths) / max(lengths.sum(), 1))
    term_idf = idf(np.bincount(counts.indices, minlength=counts.shape[1]), counts.shape[0])
    weights = counts.copy()
    weights.data *= term_idf[counts.indices] / (
        counts.data + damping.repeat(np.diff(counts.indptr))
    )
    return weights


def top_indices(scores: NDArray[np.float32], count: int) -> NDArray[np.int64]:
    """Where the highest scores are, best first."""
    best = np.arange(len(scores))
    if count < len(scores):
        best = np.sort(np.argpartition(-scores, count)[:count])
    return best[np.argsort(-scores[best], kind="stable")]
