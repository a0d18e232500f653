"""A small network that turns candidates' features into calibrated probabilities.

The softmax has one more entry, fixed at 0, for the answer being none of the candidates.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from quizmind.runtime import progress
from quizmind.runtime.store import State
from quizmind.tossups.training.family import Floats

Mask = NDArray[np.bool_]

_HIDDEN = 32
_STEPS = 3000
_BATCH = 128
_LEARNING_RATE = 0.02
_FEWEST_EXAMPLES = 100
_PULL = 3.0  # towards the prior; it matters less the more examples there are
_LEAST_UNKNOWN = 0.08


@dataclass(frozen=True)
class Ranker:
    linear: Floats  # (features,)
    bias: Floats  # (1,)
    hidden: Floats  # (features, hidden)
    hidden_bias: Floats
    output: Floats  # (hidden,)

    @classmethod
    def prior(cls, weights: Sequence[float], bias: float, seed: int) -> "Ranker":
        hidden = np.random.default_rng(seed).normal(0, 0.25, (len(weights), _HIDDEN))
        arrays = [weights, [bias], hidden, np.zeros(_HIDDEN), np.zeros(_HIDDEN)]
        return cls(*(np.array(array, np.float32) for array in arrays))

    @classmethod
    def restore(cls, state: State) -> "Ranker":
        return cls(**state.arrays)

    def state(self) -> State:
        return State(arrays=dict(vars(self)))

    def probabilities(self, features: Floats) -> Floats:
        """(..., candidates). They add up to less than 1."""
        return _softmax(self._forward(features)[0])[..., :-1]

    def fitted(
        self, features: NDArray[np.floating], right: Mask, seed: int, absent: Mask | None = None
    ) -> "Ranker":
        """``features`` is (examples, candidates, features), and the masks (examples, candidates).

        Any number of an example's candidates may be ``right``. Those ``absent`` are only padding.
        """
        if len(right) < _FEWEST_EXAMPLES:
            return self
        rng = np.random.default_rng(seed)
        ranker = Ranker(*(weights.copy() for weights in vars(self).values()))
        optimizers = [_Adam(weights) for weights in vars(ranker).values()]
        steps = min(_STEPS, len(right) // 4)
        # Held-out sets are often made so that every answer is known. Real questions aren't.
        hidden_share = max(0.0, _LEAST_UNKNOWN - float(np.mean(~right.any(axis=1))))
        for step in progress.track(range(steps), "Fitting the ranker", steps):
            batch = rng.integers(len(right), size=_BATCH)
            hide = right[batch] & (rng.random((_BATCH, 1)) < hidden_share)
            if absent is not None:
                hide |= absent[batch]
            gradients = ranker.gradients(features[batch].astype(np.float32), right[batch], hide)
            priors = vars(self).values()
            for adam, gradient, prior in zip(optimizers, gradients, priors, strict=True):
                pull = 2 * _PULL / len(right) * (adam.weights - prior)
                adam.step(gradient + pull, _LEARNING_RATE * (1 - step / steps))
        return ranker

    def gradients(self, features: Floats, right: Mask, hide: Mask) -> list[Floats]:
        """Of the mean surprise at a right answer, for each field. ``hide`` takes candidates away."""
        logits, hidden = self._forward(features)
        logits[hide] = -np.inf
        errors, has_right = _softmax(logits)[:, :-1], (right & ~hide).any(axis=1)
        errors[has_right] -= special.softmax(np.where(right, logits, -np.inf)[has_right], axis=1)
        errors = errors.ravel()
        errors /= len(right)

        rows, hidden = features.reshape(len(errors), -1), hidden.reshape(len(errors), -1)
        active = np.sign(hidden) * errors[:, None]
        return [
            errors @ rows,
            errors.sum(keepdims=True),
            rows.T @ active * self.output,
            active.sum(axis=0) * self.output,
            errors @ hidden,
        ]

    def _forward(self, features: Floats) -> tuple[Floats, Floats]:
        """The logits, and the hidden layer."""
        hidden = np.maximum(features @ self.hidden + self.hidden_bias, 0)
        return features @ self.linear + self.bias + hidden @ self.output, hidden


class _Adam:
    """Written out, so that training `retrieval` never has to load PyTorch."""

    def __init__(self, weights: Floats) -> None:
        self.weights, self._steps = weights, 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)

    def step(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.001 * (gradient**2 - self._square)
        mean, square = self._mean / (1 - 0.9**self._steps), self._square / (1 - 0.999**self._steps)
        self.weights -= rate * mean / (np.sqrt(square) + 1e-8)


def _softmax(logits: Floats) -> Floats:
    with_none = np.concatenate([logits, np.zeros_like(logits[..., :1])], axis=-1)
    return np.asarray(special.softmax(with_none, axis=-1), np.float32)
