"""When to buzz: a bar on the best guess's probability, which moves as the question goes on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from quizmind.questions import Tossup
from quizmind.rules.phrases import has_for_points
from quizmind.rules.read_aloud import ReadAloud

_FEWEST_QUESTIONS = 30
_PULL = 0.3  # points over all questions, for each squared unit away from the plain threshold
_SHARPNESS = 4.0


class Opponents:
    """The chance that nobody else has answered rightly, after a share of the question."""

    def __init__(self, games: Sequence[Tossup] = ()) -> None:
        shares = []
        for tossup in games:
            words = ReadAloud(tossup.text).places[-1]
            shares += [buzz / words for buzz in tossup.first_right_buzzes(words)]
        self._shares = np.sort(shares)

    def still_open(self, share: ArrayLike) -> NDArray[np.float64]:
        if not len(self._shares):
            return qanta_curve(share)
        return np.asarray(
            1 - np.searchsorted(self._shares, share, side="right") / len(self._shares)
        )


def qanta_curve(share: ArrayLike) -> NDArray[np.float64]:
    """QANTA's chance of beating a player by a right buzz after this share of the characters."""
    return np.asarray(np.polyval([0.58798, -1.27822, 0.07754, 0.99308], np.asarray(share, float)))


class Moment(NamedTuple):
    """A point in a held-out tossup. The last of each tossup's is its end."""

    features: Sequence[float]
    payoff: float  # the points to be expected from a buzz here; never shown to the buzzer


def buzz_features(best: float, second: float, clues: list[str]) -> list[float]:
    """All that the buzzer sees: the two best guesses' probabilities, and the text so far."""
    odds, heard = float(special.logit(np.clip(best, 1e-4, 1 - 1e-4))), " ".join(clues)
    length = heard.count(" ") / 50 - 1
    return [odds, 1.0, length, float(has_for_points(heard)), second / max(best, 1e-9)]


@dataclass(frozen=True)
class Buzzer:
    """Buzzes when its margin passes 0. Unfitted, that is at a probability of 0.6."""

    weights: tuple[float, ...] = (1.0, -0.405, 0.0, 0.0, 0.0)

    @classmethod
    def at(cls, probability: float) -> "Buzzer":
        return cls((1.0, -float(special.logit(probability)), 0.0, 0.0, 0.0))

    def raised(self, log_odds: float) -> "Buzzer":
        """With a higher bar."""
        odds, bias, *rest = self.weights
        return Buzzer((odds, bias - log_odds, *rest))

    def margin(self, features: Sequence[float]) -> float:
        return float(np.dot(self.weights, features))

    @classmethod
    def fit(cls, tossups: Sequence[Sequence[Moment]]) -> "Buzzer":
        """Maximise expected points, with the bar softened so that the gradient exists."""
        if len(tossups) < _FEWEST_QUESTIONS:
            return cls()
        from scipy import optimize

        shape = len(tossups), max(map(len, tossups))
        features, payoffs = np.zeros((*shape, len(cls.weights))), np.zeros(shape)
        is_end = np.ones(shape, bool)
        for row, moments in enumerate(tossups):
            size = len(moments)
            features[row, :size], payoffs[row, :size] = zip(*moments, strict=True)
            is_end[row, : size - 1] = False
        start = np.array(cls.weights[1:])

        def cost(free: NDArray[np.float64]) -> float:
            # Buzzing by some point means that the highest margin so far has passed the bar.
            highest = np.maximum.accumulate(features @ np.r_[1, free], axis=1)
            buzzed = np.where(is_end, 1, special.expit(_SHARPNESS * highest))
            points = (np.diff(buzzed, prepend=0) * payoffs).sum()
            return float(_PULL * np.square(free - start).sum() - points) / len(tossups)

        return cls((1.0, *optimize.minimize(cost, start, method="Powell").x.round(4).tolist()))
