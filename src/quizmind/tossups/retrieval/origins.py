"""Which question each clue came from, and what else that question taught."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from quizmind.runtime.store import State
from quizmind.text.counts import from_arrays, ones, to_arrays
from quizmind.text.referents import FEWEST_USES, pointers

TYPES = ("tossup", "bonus", "note")

_ARRAYS = ("owners", "labels", "families", "mention_terms", "noun_uses")
_MATRICES = ("example_nouns", "example_categories", "example_types")


@dataclass(frozen=True)
class Origins:
    """An example is a tossup, a bonus part or a note. The parts of a bonus are one family."""

    owners: NDArray[np.int32]  # (clues,) into examples
    labels: NDArray[np.int64]  # (examples,)
    families: NDArray[np.int32]  # (examples,)
    mention_terms: NDArray[np.int64]  # (answers,) the term that shows a mention of each, or -1
    nouns: list[str]
    noun_uses: NDArray[np.int64]  # (nouns,) how often each points at an answer by itself
    example_nouns: sparse.csr_array  # (examples, nouns)
    example_categories: sparse.csr_array  # (examples, categories)
    example_types: sparse.csr_array  # (examples, TYPES)

    @staticmethod
    def restore(state: State) -> "Origins":
        arrays = {name: state.arrays[name] for name in _ARRAYS}
        matrices = {name: from_arrays(state.part(name).arrays) for name in _MATRICES}
        return Origins(nouns=state.data["nouns"], **arrays, **matrices)

    def state(self) -> State:
        state = State({}, {"nouns": self.nouns}, {name: getattr(self, name) for name in _ARRAYS})
        return state.add(
            **{name: State(arrays=to_arrays(getattr(self, name))) for name in _MATRICES}
        )

    def by_answer(self, kept: NDArray[np.bool_]) -> sparse.csr_array:
        """(answers, examples), for the kept examples."""
        rows = np.flatnonzero(kept)
        return ones(self.labels[rows], rows, (len(self.mention_terms), len(self.labels)))

    def siblings(self, examples: NDArray[np.integer]) -> sparse.csr_array:
        """(answers, answers): how often, among these examples, two were parts of one bonus."""
        shape = len(self.mention_terms), int(self.families.max()) + 1
        member = ones(self.labels[examples], self.families[examples], shape)
        together = member @ member.T
        return (together - sparse.diags_array(together.diagonal())).tocsr()

    def without_nouns_of(self, texts: Iterable[str]) -> "Origins":
        """Less the nouns that are common enough to count only because of these texts."""
        lost = Counter(" ".join(run) for text in texts for run in pointers(text))
        kept = np.flatnonzero(self.noun_uses - [lost[noun] for noun in self.nouns] >= FEWEST_USES)
        nouns, uses = [self.nouns[at] for at in kept], self.noun_uses[kept]
        return replace(self, nouns=nouns, noun_uses=uses, example_nouns=self.example_nouns[:, kept])

    def is_note(self) -> NDArray[np.bool_]:
        return np.asarray(self.example_types.indices == TYPES.index("note"))
