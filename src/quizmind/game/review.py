"""What the opponent thought during a tossup."""

from typing import Any

from quizmind.game.rounds import TossupRound
from quizmind.tossups.checks.clue_use import clue_use
from quizmind.tossups.checks.tossup import known_as, read_through
from quizmind.tossups.guesser import Guesser
from quizmind.tossups.trained import Model

_KNOWN = 0.25  # the cosine from which a past clue counts as the same clue


def review(played: TossupRound, model: Guesser) -> dict[str, Any]:
    """At full strength: its guess after every word, and the past clues behind what it knew."""
    reading = read_through(model, played.question, played.reading)
    known = [
        {"clue": clue, "past": past.text, "source": past.source}
        for clue in reading.clues
        for past, cosine in clue_use(model, clue, reading.answer).found[:1]
        if cosine >= _KNOWN
    ]
    knows_answer = reading.answer >= 0 if isinstance(model, Model) else None
    return {
        "trace": reading.trace,
        "known": known,
        "knows_answer": knows_answer,
        "known_as": known_as(model, reading.answer),
    }
