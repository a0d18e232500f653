"""When to buzz: a bar on the best guess's probability, which moves as the question goes on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from quizmind.questions import Tossup
from quizmind.text.markup import plain
from quizmind.tossups.heard import has_giveaway

_FEWEST_QUESTIONS = 30
_PULL = 0.3  # points over all questions, for each squared unit away from the plain threshold
_SHARPNESS = 4.0


@dataclass(frozen=True)
class Rules:
    correct: float = 10
    power: float = 15
    neg: float = -5


class Opponents:
    """The chance that nobody else has answered rightly, after a share of the question."""

    def __init__(self, games: Sequence[Tossup] = ()) -> None:
        lengths = [len(plain(tossup.text).split()) or 1 for tossup in games]
        self._shares = np.sort(
            [
                buzz / words
                for tossup, words in zip(games, lengths, strict=True)
                for buzz in tossup.first_right_buzzes(words)
            ]
        )

    def still_open(self, share: ArrayLike) -> NDArray[np.float64]:
        if not len(self._shares):
            return qanta_curve(share)
        return np.asarray(
            1 - np.searchsorted(self._shares, share, side="right") / len(self._shares)
        )


def qanta_curve(share: ArrayLike) -> NDArray[np.float64]:
    """QANTA's chance of beating a player by a right buzz after this share of the characters."""
    return np.asarray(np.polyval([0.58798, -1.27822, 0.07754, 0.99308], np.asarray(share, float)))


class Run(NamedTuple):
    """How the guesses went on one held-out tossup, at some points of it, the end included."""

    signs: NDArray[np.float64]  # (points, signs)
    right: NDArray[np.bool_]
    shares: NDArray[np.float64]  # of the question heard; for scoring, and never shown to the buzzer
    in_power: NDArray[np.bool_]


def signs(best: float, second: float, heard: str) -> list[float]:
    """All that the buzzer sees: the two best guesses' probabilities, and the text so far."""
    odds = float(special.logit(np.clip(best, 1e-4, 1 - 1e-4)))
    return [
        odds,
        1.0,
        heard.count(" ") / 50 - 1,
        float(has_giveaway(heard)),
        second / max(best, 1e-9),
    ]


@dataclass(frozen=True)
class Buzzer:
    """Buzzes when the weighted signs pass 0. Unfitted, that is at a probability of 0.6."""

    weights: tuple[float, ...] = (1.0, -0.405, 0.0, 0.0, 0.0)

    def urge(self, seen: Sequence[float]) -> float:
        return float(np.dot(self.weights, seen))

    @classmethod
    def fit(cls, runs: Sequence[Run], rules: Rules, opponents: Opponents) -> "Buzzer":
        """Maximise expected points, with the bar softened so that the gradient exists."""
        if len(runs) < _FEWEST_QUESTIONS:
            return cls()
        from scipy import optimize

        longest = max(len(run.right) for run in runs)
        seen, payoffs = (
            np.zeros((len(runs), longest, len(cls.weights))),
            np.zeros((len(runs), longest)),
        )
        is_end = np.ones((len(runs), longest), bool)
        for row, run in enumerate(runs):
            points = np.where(
                run.right, np.where(run.in_power, rules.power, rules.correct), rules.neg
            )
            points[-1] = rules.correct * run.right[-1]  # a wrong answer at the end costs nothing
            size = len(points)
            seen[row, :size], payoffs[row, :size] = (
                run.signs,
                points * opponents.still_open(run.shares),
            )
            is_end[row, : size - 1] = False
        start = np.array(cls.weights[1:])

        def cost(free: NDArray[np.float64]) -> float:
            # Buzzing by some point means that the highest value so far has passed the bar.
            highest = np.maximum.accumulate(seen @ np.r_[1, free], axis=1)
            buzzed = np.where(is_end, 1, special.expit(_SHARPNESS * highest))
            points = (np.diff(buzzed, prepend=0) * payoffs).sum()
            return float(_PULL * np.square(free - start).sum() - points) / len(runs)

        return cls((1.0, *optimize.minimize(cost, start, method="Powell").x.round(4).tolist()))
