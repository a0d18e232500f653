"""What kind of thing a phrase is, though it was never an answer.

Past answers teach it: their questions say "this author" or "this river", and their names, and the
words beside them where other clues mention them, are traits that new phrases share.
"""

import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from quizmind.answers.canonical import AnswerSet
from quizmind.runtime.store import State
from quizmind.text.counts import from_arrays, ones, postings, scaled_rows, to_arrays
from quizmind.text.packed import PackedTexts
from quizmind.tossups.retrieval.answer_profiles import AnswerProfiles
from quizmind.tossups.retrieval.mentions.phrases import Form, Phrase, phrases_in
from quizmind.tossups.training.family import Floats

NAME_TRAITS, CUE_TRAITS = slice(0, 4), slice(4, 7)  # of a phrase's traits

_BUCKETS = 1 << 18  # that traits are hashed to. The first is for a trait that is lacking
_SAMPLED_CLUES = 20_000
_SMOOTHING = 2.0  # answers


def traits_of(phrase: Phrase) -> list[int]:
    words = phrase.text.split() or [""]
    shape = "".join("A" if word[:1].isupper() else "a" for word in words[:4])
    traits = [
        f"first {words[0]} {len(words) > 1}",
        f"last {words[-1]}",
        f"ending {words[-1][-3:]} {shape[-1]}",
        f"shape {shape} {words[-1].endswith('s')}",
    ]
    if phrase.form is Form.ANSWER:
        return [*map(_bucket, traits), 0, 0, 0]
    cues = f"before {phrase.before}", f"after {phrase.after}", f"{phrase.before} {phrase.after}"
    return [*map(_bucket, traits), *(_bucket(f"{cue} {shape[0]}") for cue in cues)]


def _bucket(trait: str) -> int:
    return 1 + zlib.crc32(trait.encode(errors="replace")) % (_BUCKETS - 1)


def answers_traits(answers: AnswerSet, texts: PackedTexts) -> sparse.csr_array:
    """(answers, traits), from their names and from their mentions in a sample of the clues."""
    names = [answer.spoken for answer in answers.answers]
    traits = [traits_of(Phrase.of_answer(name))[NAME_TRAITS] for name in names]
    rarest_first = sorted(range(len(names)), key=lambda number: answers[number].uses)
    numbers = {names[number]: number for number in rarest_first}
    for clue in range(0, len(texts), 1 + len(texts) // _SAMPLED_CLUES):
        for phrase in phrases_in(texts[clue]):
            if phrase.text in numbers:
                traits[numbers[phrase.text]] += traits_of(phrase)[CUE_TRAITS]
    rows = np.arange(len(names)).repeat(list(map(len, traits)))
    return ones(rows, np.concatenate(traits), (len(names), _BUCKETS)).sqrt()


class Kinds:
    def __init__(self, counts: sparse.csr_array) -> None:
        self._counts = counts  # (nouns, traits), in answers
        self._totals = counts.sum(axis=0)
        self._usual = counts.sum(axis=1) / max(counts.sum(), 1) + 1e-6
        self._fit = lru_cache(maxsize=16)(self._fit_of_traits)

    @classmethod
    def of(cls, traits: sparse.csr_array, profiles: AnswerProfiles) -> "Kinds":
        nouns = profiles.noun_counts
        shares = scaled_rows(nouns, 1 / nouns.sum(axis=1).clip(1))
        return cls((shares.T @ traits).tocsr().astype(np.float32))

    @classmethod
    def restore(cls, state: State) -> "Kinds":
        return cls(from_arrays(state.arrays))

    def state(self) -> State:
        return State(arrays=to_arrays(self._counts))

    def fit(self, nouns: Sequence[int], traits: NDArray[np.int32]) -> Floats:
        """For each trait, the mean log of how much likelier it makes these nouns."""
        fits = [self._fit(noun)[traits] for noun in nouns]
        return np.asarray(sum(fits, np.zeros(traits.shape)) / max(len(nouns), 1), np.float32)

    def _fit_of_traits(self, noun: int) -> Floats:
        _, traits, counts = postings(self._counts, np.array([noun]))
        expected = np.full(len(self._totals), _SMOOTHING, np.float32)
        expected[traits] += counts / self._usual[noun]
        return np.asarray(np.log(expected / (self._totals + _SMOOTHING)), np.float32)
