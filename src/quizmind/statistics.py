"""Shares with 95% intervals, and paired comparisons."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Z = 1.959964
_RESAMPLES = 2000


class Estimate(NamedTuple):
    """A value and the ends of its 95% interval."""

    value: float
    low: float
    high: float

    def percent(self) -> str:
        return f"{100 * self.value:z.1f} ({100 * self.low:z.1f} to {100 * self.high:z.1f})"


def share(credit: ArrayLike) -> Estimate:
    """The mean of independent outcomes between 0 and 1, with Wilson's interval."""
    outcomes = np.asarray(credit, dtype=float)
    count, mean = len(outcomes), float(outcomes.mean())
    pull = _Z**2 / count
    centre = (mean + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    return Estimate(mean, max(0.0, min(mean, centre - reach)), min(1.0, max(mean, centre + reach)))


def pooled(totals: ArrayLike, counts: ArrayLike) -> Estimate:
    """``sum(totals) / sum(counts)``, with an interval from resampling whole questions.

    A question's prefixes are right or wrong together, so treating them as independent would
    make the interval too narrow. Differences between two models give a paired interval.
    """
    return Bootstrap(np.asarray(totals)[None, None], counts).accuracy(0)


class Bootstrap:
    """Models' accuracies on the same resamples of the questions, and of the seeds.

    ``totals`` is (models, seeds, questions): each question's credit, out of its ``counts``.
    """

    def __init__(self, totals: ArrayLike, counts: ArrayLike) -> None:
        top, bottom = np.asarray(totals, dtype=float), np.asarray(counts, dtype=float)
        _, seeds, questions = top.shape
        self._questions = questions
        for_questions, for_seeds = np.random.default_rng(0), np.random.default_rng(1)
        self._values = top.mean(axis=1).sum(axis=1) / bottom.sum()
        self._draws = np.empty((_RESAMPLES, len(top)))
        for draw in self._draws:
            uses = np.bincount(for_questions.integers(questions, size=questions), None, questions)
            by_seed = top @ uses / (bottom @ uses)  # (models, seeds)
            draw[:] = by_seed[:, for_seeds.integers(seeds, size=seeds)].mean(axis=1)

    def accuracy(self, model: int) -> Estimate:
        value, low, high = estimate = _estimate(self._values[model], self._draws[:, model])
        if low == high and value in (0, 1):  # resampling sees no doubt where all or none are right
            return share([value] * self._questions)
        return estimate

    def difference(self, first: int, second: int) -> Estimate:
        return _estimate(
            self._values[first] - self._values[second],
            self._draws[:, first] - self._draws[:, second],
        )


def _estimate(value: float, draws: NDArray[np.float64]) -> Estimate:
    low, high = np.quantile(draws, [0.025, 0.975])
    return Estimate(float(value), float(low), float(high))
