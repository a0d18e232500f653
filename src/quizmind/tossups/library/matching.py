"""Whether two sentences give the same clue, going by the rare words that they share."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from quizmind.text.counts import count_matrix
from quizmind.text.term_codes import word_codes
from quizmind.tossups.library.statements import without_points

Term = int | tuple[int, int]  # a stem's code, or two that stand side by side

# A word weighs its idf, scaled so that one in a single question weighs 1 in a set of any size.
_TOO_COMMON = 0.3
_PAIR = 0.15
# From the first shared weight to the second, the chance of recognising a clue rises from 0 to 1.
_FAINT, _CLEAR = 0.6, 1.7
# Two sentences give the same clue if they share this much of its weight, within these bounds.
_SAME_SHARE, _SAME_BOUNDS = 0.65, (0.8, 1.5)


class Matches(NamedTuple):
    """Which sentences are at all like each clue. The arrays run alongside ``shared.data``."""

    shared: sparse.csr_array  # (clues, sentences)
    strengths: NDArray[
        np.float32
    ]  # the chance that whoever knows the clue would recognise it there
    is_same: NDArray[np.bool_]

    def span(self, clue: int) -> slice:
        return slice(self.shared.indptr[clue], self.shared.indptr[clue + 1])

    def same(self, clue: int) -> list[int]:
        span = self.span(clue)
        return list(self.shared.indices[span][self.is_same[span]].tolist())


@dataclass(frozen=True)
class WordWeights:
    weights: dict[int, float]  # by each stem's code

    @classmethod
    def of(cls, questions: Iterable[str]) -> Self:
        holders: Counter[int] = Counter()
        total = 1
        for text in questions:
            holders.update(set(word_codes(text)))
            total += 1
        return cls({code: 1 - math.log(count, total) for code, count in holders.items()})

    def terms(self, text: str) -> dict[Term, float]:
        codes = sentence_codes(text)
        terms: dict[Term, float] = dict.fromkeys(pairwise(codes), _PAIR)
        for code in codes:
            if (weight := self.weights.get(code, 1.0)) > _TOO_COMMON:
                terms[code] = weight
        return terms

    def match(self, clues: Sequence[str], sentences: Sequence[str]) -> Matches:
        terms = {text: self.terms(text) for text in dict.fromkeys([*clues, *sentences])}
        weights: dict[Term, float] = {}
        for clue in clues:
            weights |= terms[clue]
        numbers = {term: number for number, term in enumerate(weights)}
        ours = count_matrix(([numbers[term] for term in terms[c]] for c in clues), len(numbers))
        ours.data *= np.fromiter(weights.values(), np.float32)[ours.indices]
        rows = ([numbers[term] for term in terms[s] if term in numbers] for s in sentences)
        shared = (ours @ count_matrix(rows, len(numbers)).T).tocsr()
        shared.data[shared.data < _FAINT] = 0
        shared.eliminate_zeros()
        shared.sort_indices()
        needed = np.clip(_SAME_SHARE * ours.sum(axis=1), *_SAME_BOUNDS)
        strengths = np.minimum((shared.data - _FAINT) / (_CLEAR - _FAINT), 1)
        return Matches(shared, strengths, shared.data >= needed.repeat(np.diff(shared.indptr)))


@lru_cache(maxsize=1 << 13)  # an answer's sentences, which several steps go through in turn
def sentence_codes(sentence: str) -> list[int]:
    return word_codes(without_points(sentence))
