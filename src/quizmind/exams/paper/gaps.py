"""Questions for free: a sentence without one or two of its rarer words, which are the answer."""

from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy, normalize

from quizmind.nn.forest import Indices, offsets_of, select_ragged
from quizmind.runtime import progress

_SHORTEST = 4  # words
_RARITY = 0.3  # a word is cut in proportion to its count to minus this power
_BATCH = 256  # each gap is set against all the others
_SHARPNESS = 10.0
_LEARNING_RATE = 0.3


class Cut(NamedTuple):
    """Some sentences, end to end."""

    words: Indices
    offsets: Indices
    is_gap: NDArray[np.bool_]  # for each word
    first_words: Indices  # of each sentence's gap

    def texts(self, gaps: bool) -> list[list[int]]:
        kept = self.is_gap == gaps
        ends = offsets_of(kept.astype(np.int64))[self.offsets[1:-1]]
        return [text.tolist() for text in np.split(self.words[kept], ends)]


class Gaps:
    def __init__(self, sentences: list[list[int]], seed: int) -> None:
        long_enough = [sentence for sentence in sentences if len(set(sentence)) >= _SHORTEST]
        self._words = np.fromiter(chain.from_iterable(long_enough), np.int64)
        self._offsets = offsets_of(np.array([len(each) for each in long_enough], np.int64))
        chances = np.bincount(self._words)[self._words] ** -_RARITY
        self._chances_before = np.r_[0, chances.cumsum()]
        self._rng = np.random.default_rng(seed)

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def draw(self, count: int, run: int = 1) -> Cut:
        """Each ``run`` of sentences is from one stretch of text, so its gaps are alike, as options are."""
        starts = self._rng.integers(len(self), size=-(-count // run))
        chosen = (starts[:, None] + 5 * np.arange(run)).ravel() % len(self)
        starts, stops = self._offsets[chosen], self._offsets[chosen + 1]
        drawn = self._rng.uniform(self._chances_before[starts], self._chances_before[stops])
        first = np.searchsorted(self._chances_before, drawn, "right") - 1
        last = np.minimum(first + self._rng.choice([0, 0, 1], len(chosen)), stops - 1)
        places, offsets = select_ragged(self._offsets, chosen)
        words, sizes = self._words[places], stops - starts
        # A gap's word goes from the whole sentence, or the rest would give it away.
        is_gap = [words == self._words[each].repeat(sizes) for each in (first, last)]
        return Cut(words, offsets, is_gap[0] | is_gap[1], self._words[first])


def tuned(vectors: NDArray[np.float32], gaps: Gaps, passes: int) -> NDArray[np.float32]:
    """Vectors moved by AdaGrad, so that the sum of a sentence's points to its gap's."""
    table = torch.tensor(vectors)
    squares = torch.full((len(table), 1), 1e-8)
    steps = passes * len(gaps) // _BATCH
    for _ in progress.track(range(steps), "Tuning the word vectors", steps):
        cut = gaps.draw(_BATCH)
        touched, local = torch.from_numpy(cut.words).unique(return_inverse=True)
        rows = table[touched].requires_grad_()
        text_of = np.arange(_BATCH).repeat(np.diff(cut.offsets)) + _BATCH * cut.is_gap
        sums = rows.new_zeros(2 * _BATCH, rows.shape[1])
        sums = sums.index_add(0, torch.from_numpy(text_of), rows.index_select(0, local))
        stems, answers = normalize(sums).chunk(2)
        is_twin = (cut.first_words[:, None] == cut.first_words) & ~np.eye(_BATCH, dtype=bool)
        scores = (_SHARPNESS * stems @ answers.T).masked_fill(torch.from_numpy(is_twin), -torch.inf)
        [gradient] = torch.autograd.grad(cross_entropy(scores, torch.arange(_BATCH)), rows)
        squares[touched] += gradient.square().sum(1, keepdim=True)
        table[touched] -= _LEARNING_RATE * gradient * squares[touched].rsqrt()
    return np.asarray(table / table[1:].norm(dim=1).median())
