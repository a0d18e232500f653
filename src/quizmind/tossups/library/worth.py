"""What it is worth to recognise a clue at some place in a past question."""

import numpy as np
from numpy.typing import NDArray

# A row for each past sentence that is like a clue. Its position is -1 in a bonus.
USE = np.dtype([("question", "<i4"), ("position", "<f2"), ("strength", "<f2"), ("is_same", "?")])
Uses = NDArray[np.void]

# The share of rooms that nobody has won yet. Those of 2023 ARCADIA and PACE NSC fall a little more
# slowly, but this curve chose as well on them, and takes fewer giveaways.
_HEARD = (0, 0.3, 0.5, 0.7, 0.9, 1)
_STILL_OPEN = (1, 0.92, 0.7, 0.42, 0.15, 0.03)
_BONUS = 0.1  # a bonus part wins no tossup, but shows that writers have the clue in mind
OWN_SOURCE = 0.3  # that a clue was written once says little about whether it will come again

_HALF_LIFE = 15  # years
_UNDATED = 0.15
_MOSTLY_DATED = 1 / 3


def chance_to_win(positions: NDArray[np.floating]) -> NDArray[np.float32]:
    still_open = np.interp(positions, _HEARD, _STILL_OPEN)
    return np.where(positions < 0, _BONUS, still_open).astype(np.float32)


def recency(years: NDArray[np.integer]) -> NDArray[np.float32]:
    """How far each question speaks for those to come. Among dated ones, a year of 0 counts as old."""
    dated = years[years > 0]
    if len(dated) <= _MOSTLY_DATED * len(years):
        return np.ones(len(years), np.float32)
    ages = (np.percentile(dated, 90) - years).clip(0)
    return np.where(years > 0, np.maximum(0.5 ** (ages / _HALF_LIFE), _UNDATED), _UNDATED).astype(
        np.float32
    )
