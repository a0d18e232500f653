"""Ruling on a player's answer as a moderator would: by the line, and by what a model knows."""

from typing import Protocol, runtime_checkable

from quizmind.answers.asked import asked_by
from quizmind.answers.canonical import AnswerSet
from quizmind.answers.directions.conditions import Heard
from quizmind.answers.lines import LONGEST_LINE
from quizmind.answers.matching.needs import weighed_line
from quizmind.answers.names import Mention
from quizmind.answers.precedents import Precedents
from quizmind.answers.ruling import Judgement, rule
from quizmind.answers.words.tokens import tokenize
from quizmind.errors import QuizmindError
from quizmind.text.cleaning import clean


@runtime_checkable
class KnowsAnswers(Protocol):
    @property
    def answers(self) -> AnswerSet: ...

    def identify(self, mention: Mention) -> int: ...


def judge(
    answer_line: str,
    given: str,
    heard: str = "",
    *,
    question: str = "",
    model: KnowsAnswers | None = None,
) -> Judgement:
    """Rule on a player's answer: "accept", "prompt" or "reject".

    Args:
        answer_line: As written, with any underlining and directions.
        given: What the player said.
        heard: The question so far, for directions such as "until read".
        question: All of it, if there is more. It shows what kind of answer is wanted.
        model: A trained model, for the rulings of the editors that it learned from.
    """
    if len(answer_line) > LONGEST_LINE:
        raise QuizmindError(
            f"the answer line is past the limit of {LONGEST_LINE:,} characters. Shorten it."
        )
    if model is not None and not isinstance(model, KnowsAnswers):
        raise TypeError("model must be a trained model, such as quizmind.load(folder) returns")
    mention = Mention(answer_line, "", clean(question or heard))
    said, so_far, asked = tokenize(given[:LONGEST_LINE]), Heard(heard), asked_by(mention.text)
    number = model.identify(mention) if model and said else -1
    if model is None or number < 0:
        return rule(weighed_line(answer_line, asked), said, so_far, asked).judgement
    return Precedents(model.answers, number, mention).rule(given[:LONGEST_LINE], so_far)
