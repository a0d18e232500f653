"""What is known of each answer besides its clues: how common it is, its type and its category."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from quizmind.runtime.store import State
from quizmind.text.counts import from_arrays, postings, to_arrays
from quizmind.text.referents import pointers, referents
from quizmind.tossups.retrieval.origins import Origins
from quizmind.tossups.training.family import Floats

_KINDRED = 2.0  # weight of related nouns: an answer called "this poet" may be "this author"
_ANY_NOUN = 0.3


@dataclass(frozen=True)
class AnswerProfiles:
    counts: Floats  # (answers, 3) tossups, bonus parts and notes
    categories: NDArray[np.float16]  # (answers, categories) shares
    nouns: list[str]
    noun_shares: Floats  # (nouns,)
    kinship: Floats  # (nouns, nouns) the chance of the second, for an answer that had the first
    noun_counts: sparse.csr_array  # (answers, nouns)

    @classmethod
    def of(cls, origins: Origins, kept: NDArray[np.bool_]) -> "AnswerProfiles":
        """``kept`` says which examples to count."""
        by_answer = origins.by_answer(kept)
        categories = (by_answer @ origins.example_categories).toarray()
        nouns = (by_answer @ origins.example_nouns).tocsr()
        together = (nouns.sign().T @ nouns.sign()).toarray()
        uses = nouns.sum(axis=0) + 1
        return cls(
            counts=(by_answer @ origins.example_types).toarray(),
            categories=(categories / categories.sum(axis=1, keepdims=True).clip(1)).astype(
                np.float16
            ),
            nouns=origins.nouns,
            noun_shares=uses / uses.sum(),
            kinship=together / together.sum(axis=1, keepdims=True).clip(1),
            noun_counts=nouns,
        )

    @classmethod
    def restore(cls, state: State) -> "AnswerProfiles":
        arrays, by_answer = state.arrays, from_arrays(state.part("by answer").arrays)
        nouns = state.data["nouns"], arrays["shares"], arrays["kinship"]
        return cls(arrays["counts"], arrays["categories"], *nouns, noun_counts=by_answer)

    def state(self) -> State:
        arrays = {"counts": self.counts, "shares": self.noun_shares, "kinship": self.kinship}
        state = State({}, {"nouns": self.nouns}, {**arrays, "categories": self.categories})
        return state.add(**{"by answer": State(arrays=to_arrays(self.noun_counts))})

    def nouns_in(self, clues: list[str]) -> list[str]:
        """Those that point at the answer, as in "this novel"."""
        return sorted(set(referents(pointers("\n".join(clues)), self._places)))

    def type_fit(self, clues: list[str], answers: NDArray[np.int64]) -> Floats:
        """(answers, nouns heard): the log of how much likelier each noun is for the answer than for any."""
        heard = sorted(self._places[noun] for noun in self.nouns_in(clues))
        sizes, nouns, uses = postings(self.noun_counts, answers)
        counts = np.zeros((len(answers), len(self.nouns)), np.float32)
        counts[np.arange(len(answers)).repeat(sizes), nouns] = uses
        totals, usual = counts.sum(axis=1, keepdims=True), self.noun_shares[heard]
        kindred = np.where(totals > 0, counts @ self.kinship[:, heard] / totals.clip(1), usual)
        smoothed = counts[:, heard] + _KINDRED * kindred + _ANY_NOUN * usual
        chance = smoothed / (totals + _KINDRED + _ANY_NOUN)
        return np.asarray(np.log(chance / usual), np.float32)

    def category_fit(self, answers: NDArray[np.int64], weights: Floats) -> Floats:
        """How far each answer shares the category that the candidates as a whole suggest."""
        own = self.categories[answers].astype(np.float32)
        return np.asarray(own @ (weights @ own) / max(float(weights.sum()), 1e-9), np.float32)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {noun: at for at, noun in enumerate(self.nouns)}
