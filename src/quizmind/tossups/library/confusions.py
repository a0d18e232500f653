"""The answers that are easily taken for each other: of one type, and clued in the same words."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from quizmind.text.counts import count_matrix, numbering, unit_rows
from quizmind.text.referents import pointing_phrases
from quizmind.text.search import idf, top_indices
from quizmind.tossups.library.matching import WordWeights, sentence_codes

_WORDS_KEPT = 40
_TOO_COMMON = 0.35  # word weight
_SHOWN = 5
_TYPE_ALONE = 0.03  # two Russian novelists need share no word
_FAINTEST = 0.01
_BLOCK = 500


class Confusions:
    def __init__(self, weights: WordWeights) -> None:
        self._weights = weights.weights
        self._answers: list[int] = []
        self._words: list[dict[int, float]] = []
        self._nouns: list[list[int]] = []
        self._sizes: list[int] = []
        self._noun_numbers = numbering()

    def add(self, answer: int, sentences: Sequence[str]) -> None:
        counts = Counter(chain.from_iterable(map(sentence_codes, sentences)))
        scores = {
            code: count * self._weights[code] ** 2
            for code, count in counts.items()
            if _TOO_COMMON < self._weights.get(code, 1) < 1
        }
        best = heapq.nlargest(_WORDS_KEPT, scores, key=scores.__getitem__)
        self._answers.append(answer)
        self._words.append({code: scores[code] ** 0.5 for code in best})
        phrases = pointing_phrases("\n".join(sentences))
        self._nouns.append(
            [self._noun_numbers[word] for phrase in phrases for word in _described_as(phrase)]
        )
        self._sizes.append(len(sentences))

    def pairs(self) -> Iterator[tuple[int, int]]:
        """Each answer with the others that it is most like, nearest first."""
        words, nouns = unit_rows(self._word_matrix()), count_matrix(self._nouns).sqrt()
        holders = np.bincount(nouns.indices, minlength=nouns.shape[1])
        nouns.data *= np.sqrt(idf(holders, len(self._nouns)))[nouns.indices]
        nouns, by_word = unit_rows(nouns), words.T.tocsr()
        # Nobody is misled by an answer that hardly comes up.
        fame = np.minimum(np.array(self._sizes) / np.percentile(self._sizes or [1], 95), 1) ** 0.5
        for start in range(0, len(self._answers), _BLOCK):
            block = slice(start, start + _BLOCK)
            cosines = (words[block] @ by_word).toarray() + _TYPE_ALONE
            cosines *= (nouns[block] @ nouns.T).toarray() ** 2 * fame
            for at, row in enumerate(cosines, start):
                row[at] = 0
                nearest = top_indices(row, _SHOWN)
                yield from (
                    (self._answers[at], self._answers[other])
                    for other in nearest
                    if row[other] > _FAINTEST
                )

    def _word_matrix(self) -> sparse.csr_array:
        codes = np.array([code for row in self._words for code in row], np.uint64)
        values = np.array([value for row in self._words for value in row.values()], np.float32)
        distinct, columns = np.unique(codes, return_inverse=True)
        ends = np.cumsum([0, *map(len, self._words)])
        return sparse.csr_array((values, columns, ends), (len(self._words), len(distinct)))


def _described_as(phrase: list[str]) -> list[str]:
    """Up to its first word in lower case, as in "this Russian novelist"."""
    end = next((at for at, word in enumerate(phrase, 1) if word.islower()), 0)
    return [word.removesuffix("s") for word in phrase[:end]]
