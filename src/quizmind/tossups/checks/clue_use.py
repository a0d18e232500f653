"""How often a clue has been used for an answer, and how late."""

from typing import NamedTuple

import numpy as np

from quizmind.tossups.guesser import Guesser
from quizmind.tossups.trained import Model
from quizmind.tossups.training.family import PastClue

_SAME_CLUE = 0.22  # cosine
_MOST_USES = 200


class ClueUse(NamedTuple):
    uses: int
    position: float | None  # the mean share of a tossup that came before it
    found: list[tuple[PastClue, float]]  # all that are at all like it, with their cosines


def clue_use(model: Guesser, clue: str, answer: int) -> ClueUse:
    """Only past clues for the same answer count: the same words for another are another clue."""
    found = (
        model.scorer.nearest_clues([clue], answer, _MOST_USES) if isinstance(model, Model) else []
    )
    same = [past for past, cosine in found if cosine >= _SAME_CLUE]
    positions = [past.position for past in same if past.position is not None]
    return ClueUse(len(same), float(np.mean(positions)) if positions else None, found)
