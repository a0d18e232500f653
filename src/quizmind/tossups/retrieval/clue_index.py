"""Which terms go with each answer, with each single clue, and with mentions of each answer."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from quizmind.runtime.store import State
from quizmind.text.counts import column, from_arrays, to_arrays
from quizmind.text.term_codes import Codes
from quizmind.tossups.training.family import Floats

_SHORTEST_QUERY = 10.0  # a floor on its length, or one rare word would match a clue perfectly
WEAKEST_CLUE = 0.04  # cosine
_SAVED_AS = {"answer_idf": "rarity", "clue_idf": "clue_rarity"}  # in the model folder


@dataclass(frozen=True)
class ClueIndex:
    vocabulary: Codes
    uses: Floats  # (terms,) how many clues have each
    answer_idf: Floats  # (terms,) among answers
    clue_idf: Floats  # (terms,) among clues
    clue_labels: NDArray[np.int32]
    lengths: Floats  # (answers,) of the pooled vectors
    context_lengths: Floats
    pooled: sparse.csr_array  # (terms, answers) counts of clues
    context: sparse.csr_array  # (terms, answers) weights
    clues: sparse.csr_array  # (terms, clues) unit columns

    @classmethod
    def restore(cls, state: State) -> "ClueIndex":
        saved = [_SAVED_AS.get(field.name, field.name) for field in fields(cls)]
        arrays = state.arrays
        return cls(
            *(arrays[n] if n in arrays else from_arrays(state.part(n).arrays) for n in saved)
        )

    def state(self) -> State:
        state = State()
        for name, value in vars(self).items():
            if sparse.issparse(value):
                state.add(**{name: State(arrays=to_arrays(value))})
            else:
                state.arrays[_SAVED_AS.get(name, name)] = value
        return state

    def near_clues(self, terms: NDArray[np.int64]) -> tuple[NDArray[np.int64], Floats]:
        """The clues that are at all like a sentence with these terms, and their cosines."""
        cosines = self.clue_idf[terms] @ self.clues[terms] / self.query_length(terms)
        near = np.flatnonzero(cosines > WEAKEST_CLUE)
        return near, cosines[near]

    def query_length(self, terms: NDArray[np.int64]) -> float:
        return max(float(np.linalg.norm(self.clue_idf[terms])), _SHORTEST_QUERY)

    def term_scores(self, terms: NDArray[np.int64], answer: int) -> Floats:
        """How much each term speaks for an answer, in its own clues or in its mentions."""
        counts, context = (column(matrix, terms, answer) for matrix in (self.pooled, self.context))
        idf = self.answer_idf[terms]
        return np.asarray((np.log1p(counts) * idf + 0.2 * context) * idf, np.float32)
