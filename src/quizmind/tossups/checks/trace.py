"""A model's guess after each word of a tossup."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from quizmind.answers.canonical import AnswerSet
from quizmind.answers.guesses import rule_on_guess
from quizmind.answers.names import Mention
from quizmind.questions import Tossup
from quizmind.rules.read_aloud import ReadAloud
from quizmind.tossups.guesser import Decision, Guesser
from quizmind.tossups.trained import Model
from quizmind.tossups.training.prefixes import clues_of

Decide = Callable[[Sequence[str]], list[Decision]]


class Step(NamedTuple):
    """The model after one more word."""

    word: str
    guess: str
    confidence: float
    right: bool
    buzz: bool


class ReadThrough(NamedTuple):
    trace: list[Step]
    clues: list[str]
    answer: int  # in the model's answer set, or -1


@dataclass(frozen=True)
class _Identified:
    """Spares the judge from looking one question's answer up for every guess."""

    answers: AnswerSet
    number: int

    def identify(self, mention: Mention) -> int:
        return self.number


def read_through(
    model: Guesser, tossup: Tossup, reading: ReadAloud, decide: Decide | None = None
) -> ReadThrough:
    """``decide`` may stand in for the model's own, to remember decisions."""
    mention, trace, said = Mention.of(tossup), [], []
    found, knowledge = -1, None
    if isinstance(model, Model):
        found = model.identify(mention)
        knowledge = _Identified(model.answers, found)

    @cache
    def is_right(number: int, guess: str) -> bool:
        return 0 <= number == found or rule_on_guess(mention, guess, model=knowledge) == "accept"

    decisions = (decide or model.decide)(reading.prefixes)
    for word, decision in zip(reading.words, decisions, strict=True):
        right = is_right(decision.number, decision.answer)
        confidence = round(decision.confidence, 3)
        trace.append(Step(word, decision.answer, confidence, right, bool(decision.buzz)))
        if right:
            said.append(decision.number)
    # The model's own name for the answer, if it ever said it, is surer than a look-up.
    answer = found if found in said or not said else said[-1]
    return ReadThrough(trace, clues_of(tossup.text), answer)


def knows(model: Guesser, answer: int) -> bool:
    """Only quizmind's own models can say that they don't."""
    return not isinstance(model, Model) or (answer >= 0 and model.scorer.knows(answer))


def known_as(model: Guesser, answer: int) -> str:
    return model.answers[answer].name if isinstance(model, Model) and answer >= 0 else ""
