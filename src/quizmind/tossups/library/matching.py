"""Whether two sentences give the same clue, going by the rare words that they share."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from quizmind.text.counts import count_matrix
from quizmind.text.term_codes import word_codes
from quizmind.tossups.library.statements import without_points

Floats = NDArray[np.float32]
Term = int | tuple[int, int]  # a stem's code, or two that stand side by side
Terms = dict[Term, float]

# A word weighs its idf, scaled so that one in a single question weighs 1 in a set of any size.
_TOO_COMMON = 0.3
_PAIR = 0.15
# A short clue, such as "measures disorder", is known mostly by the word that recurs with its answer.
_KEY_WORD, _FEWEST_USES = 0.6, 3
# From the first shared weight to the second, the chance of recognising a clue rises from 0 to 1.
_FAINT, _CLEAR = 0.6, 1.7
# A sentence gives the same clue if it shares most of the clue's weight, and at least _LEAST. For a
# longer clue _ENOUGH will do, so long as that is some fair part of it.
_MOST, _SOME = 0.65, 0.25
_LEAST, _ENOUGH = 0.8, 1.5
_PACKED = np.dtype([("code", "<u8"), ("weight", "<f4")])


class Matches(NamedTuple):
    """An entry for each clue and each sentence that is at all like it."""

    offsets: NDArray[np.int64]  # where each clue's entries start
    clues: NDArray[np.int32]
    sentences: NDArray[np.int32]
    shares: Floats  # of the clue's own weight
    strengths: Floats  # the chance that whoever knows the clue would recognise it there
    is_same: NDArray[np.bool_]

    def span(self, clue: int) -> slice:
        return slice(self.offsets[clue], self.offsets[clue + 1])

    def same(self, clue: int) -> list[int]:
        span = self.span(clue)
        return list(self.sentences[span][self.is_same[span]].tolist())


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

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        return cls(dict(np.frombuffer(packed, _PACKED).tolist()))

    def packed(self) -> bytes:
        return np.array(list(self.weights.items()), _PACKED).tobytes()

    def terms(self, text: str) -> Terms:
        codes = sentence_codes(text)
        terms: Terms = dict.fromkeys(pairwise(codes), _PAIR)
        for code in codes:
            if (weight := self.weights.get(code, 1.0)) > _TOO_COMMON:
                terms[code] = weight
        return terms

    def match(self, clues: Sequence[str], sentences: Sequence[str]) -> Matches:
        """``sentences`` are all on one answer."""
        terms = {text: self.terms(text) for text in dict.fromkeys([*clues, *sentences])}
        ours, theirs = [terms[text] for text in clues], [terms[text] for text in sentences]
        shared = _shared_weights(ours, theirs)
        rows, columns, weights = shared.row, shared.col, shared.data
        our_keys, their_keys = self._key_words(ours, theirs)
        own = np.array([sum(each.values()) for each in ours], np.float32)[rows]
        key = _KEY_WORD * (our_keys[rows] > 0)
        agreed = weights + key * (our_keys[rows] == their_keys[columns])
        is_same = agreed >= np.clip(_MOST * (own + key), _LEAST, np.maximum(_ENOUGH, _SOME * own))
        strengths = np.clip((weights - _FAINT) / (_CLEAR - _FAINT), 0, 1)
        kept = is_same | (strengths > 0)
        offsets = np.searchsorted(rows[kept], np.arange(len(clues) + 1))
        return Matches(
            offsets,
            rows[kept],
            columns[kept],
            (weights / own)[kept],
            strengths[kept],
            is_same[kept],
        )

    def _key_words(
        self, clues: Sequence[Terms], sentences: Sequence[Terms]
    ) -> list[NDArray[np.uint64]]:
        """For each clue and each sentence, the code of its key word, or 0."""
        uses = Counter(chain.from_iterable(sentences))
        scores: dict[Term, tuple[float, int]] = {
            code: (self.weights.get(code, 1.0) ** 2 * math.log(count), code)
            for code, count in uses.items()
            if count >= _FEWEST_USES and isinstance(code, int)
        }
        return [
            np.array(
                [
                    max(each.keys() & scores.keys(), key=scores.__getitem__, default=0)
                    for each in texts
                ],
                np.uint64,
            )
            for texts in (clues, sentences)
        ]


def _shared_weights(clues: Sequence[Terms], sentences: Sequence[Terms]) -> sparse.coo_array:
    """(clues, sentences), in order."""
    weights = dict(chain.from_iterable(clue.items() for clue in clues))
    numbers = {term: number for number, term in enumerate(weights)}
    ours = count_matrix((map(numbers.__getitem__, clue) for clue in clues), len(numbers))
    ours.data *= np.fromiter(weights.values(), np.float32)[ours.indices]
    rows = ([numbers[term] for term in sentence if term in numbers] for sentence in sentences)
    return (ours @ count_matrix(rows, len(numbers)).T).sorted_indices().tocoo()


@lru_cache(maxsize=1 << 13)  # an answer's sentences, which several steps go through in turn
def sentence_codes(sentence: str) -> list[int]:
    return word_codes(without_points(sentence))
