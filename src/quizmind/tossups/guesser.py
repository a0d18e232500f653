"""A guesser: text in, an answer and a confidence out. Evaluation and the game need no more."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Protocol


@dataclass(frozen=True)
class Decision:
    """What a guesser would do, having heard some of a question.

    Args:
        answer: What it would say aloud.
        confidence: From 0 to 1.
        buzz: Whether it would buzz now. None leaves that to a threshold on the confidence.
        title: The answer's Wikipedia title. If the question has one too, they must be the same.
        number: The answer's place in ``model.answers``, for a trained model. It is -1 for a new one.
    """

    answer: str
    confidence: float
    buzz: bool | None = None
    _: KW_ONLY
    title: str = ""
    number: int = -1


class Guesser(Protocol):
    """What ``evaluate``, ``replay``, ``compare`` and the server ask of a model."""

    name: str

    def decide(self, texts: Sequence[str]) -> list[Decision]:
        """A decision for each text, which depends on that text alone.

        Args:
            texts: Tossups as far as they have been read, or bonus parts.
        """

    def trained_on(self, text: str) -> bool:
        """Whether it learned this question, and so can't fairly play it.

        Args:
            text: A whole question.
        """
        return False
