"""What the model made of a tossup."""

from typing import Any

from quizmind.game.tossup import TossupRound
from quizmind.tossups.checks.clue_use import clue_use
from quizmind.tossups.checks.trace import known_as, knows, read_through
from quizmind.tossups.guesser import Guesser
from quizmind.tossups.trained import Model, fair_for, no_deeper_than
from quizmind.tossups.training.family import Depth

_KNOWN = 0.25  # the cosine from which a past clue counts as the same clue


def review(played: TossupRound, guesser: Guesser) -> dict[str, Any]:
    """At full strength: its guess after every word, and the past clues behind what it knew."""
    quick = no_deeper_than(Depth.MENTIONS, guesser)
    model = fair_for(quick, played.question.text) or quick
    reading = read_through(model, played.question, played.aloud)
    known = [
        {"clue": clue, "past": past.text, "source": past.source}
        for clue in reading.clues
        for past, cosine in clue_use(model, clue, reading.answer).found[:1]
        if cosine >= _KNOWN
    ]
    return {
        "trace": reading.trace,
        "known": known,
        "knows_answer": knows(model, reading.answer) if isinstance(model, Model) else None,
        "known_as": known_as(model, reading.answer),
    }
