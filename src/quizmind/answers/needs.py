"""How much of an answer must be said, when its line has no underlining.

Each word gets the chance that an editor would have underlined it, and what was said gets the chance
that it can't stand alone. ``benchmarks/needed_words.py`` fits the weights of both.
"""

import json
import math
from collections.abc import Collection
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files

from quizmind.answers.asked import Asked
from quizmind.answers.forms import Form
from quizmind.answers.lines import AnswerLine, parse_line
from quizmind.answers.omissions import Features, OtherForms, said_features, word_features
from quizmind.answers.tokens import SMALL_WORDS

WEIGHTS = "need_weights.json"


@lru_cache(maxsize=4096)
def weighed_line(markup: str, asked: Asked) -> AnswerLine:
    return weighed(parse_line(markup), asked)


def weighed(line: AnswerLine, asked: Asked) -> AnswerLine:
    """The line, with an estimated need for each word of the forms that don't show theirs."""
    others = OtherForms(line)

    def weigh(form: Form) -> Form:
        features = {} if form.is_known else word_features(form, others, asked)
        if not features:
            return form
        places = range(len(form.words))
        return form.needing([_chance(features[at]) if at in features else 0 for at in places])

    return replace(
        line,
        accepts=list(map(weigh, line.accepts)),
        prompts=list(map(weigh, line.prompts)),
        swaps=[swap._replace(form=weigh(swap.form)) for swap in line.swaps],
    )


def chance_of_enough(form: Form, said: Collection[int], asked: Asked) -> float:
    """The chance that an editor would take the form's words at these places, without the rest."""
    unsaid = [word for at, word in enumerate(form.words) if at not in said]
    chance = math.prod(1 - word.need for word in unsaid)
    if form.is_known or all(word.text in SMALL_WORDS for word in unsaid):
        return chance
    return chance * (1 - _chance(said_features(form.words, said, asked)))


def _chance(features: Features) -> float:
    weights = _weights()
    return 1 / (1 + math.exp(-sum(weights[name] * value for name, value in features.items())))


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads((files(__package__) / WEIGHTS).read_bytes())
    return weights
