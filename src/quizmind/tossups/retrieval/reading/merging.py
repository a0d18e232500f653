"""One set of probabilities from the second look's and the reader's."""

import json
from functools import cache
from pathlib import Path

import numpy as np
from scipy import special

from quizmind.answers.names import name_key
from quizmind.text.term_codes import word_codes
from quizmind.tossups.retrieval.mentions.heard import Heard
from quizmind.tossups.retrieval.mentions.support import Features, as_matrix
from quizmind.tossups.retrieval.reading.readers import Reply
from quizmind.tossups.training.family import Option

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.json")  # see benchmarks/reading_weights.py

_TRUST = 0.8  # in a reader that only writes, as a share of its own confidence
_LEAST_CHANCE = 1e-4
_WORST_SCORE = -25.0


def merged(options: list[Option], reply: Reply, heard: Heard) -> list[float]:
    """``options`` are those that the reader was given, and then what it wrote if that is new."""
    if not reply.scores:
        wrote = is_written(options, reply)
        share = _TRUST * reply.confidence if any(wrote) else 0
        chances = np.array([option.probability for option in options]) * (1 - share)
        chances[np.argmax(wrote)] += share
        return list(chances.tolist())
    features, weights = merging_features(options, reply, heard), _shipped_weights()
    logits = as_matrix(features, len(options)) @ [weights[name] for name in features]
    return list(special.softmax([*logits, 0])[:-1].tolist())  # the last is for none of them


def merging_features(options: list[Option], reply: Reply, heard: Heard) -> Features:
    chances = np.array([option.probability for option in options])
    is_new, wrote = (
        np.arange(len(options)) == len(reply.scores) - 1,
        np.array(is_written(options, reply)),
    )
    scores = np.array([sum(own) for own in reply.scores[: len(options)]]).clip(_WORST_SCORE)
    lengths = np.array([len(own) for own in reply.scores[: len(options)]])
    names = [set(word_codes(option.name)) for option in options]
    written = set(word_codes(reply.written))
    is_said = np.array([name <= heard.codes for name in names])
    return {
        "bias": 1,
        "chance": np.log(chances + _LEAST_CHANCE) * ~is_new,
        "chance of none": np.log(max(1 - chances.sum(), _LEAST_CHANCE)),
        "score": scores / 5,
        "best score": scores.max() / 5,
        "score a token": scores / lengths,
        "first token": [own[0] / 5 for own in reply.scores[: len(options)]],
        "tokens": np.log(lengths),
        "written": wrote,
        "written surely": wrote * reply.confidence,
        "like the written": [bool(name & written - heard.codes) for name in names],
        "said": is_said,
        "known": [option.number >= 0 for option in options],
        "new": is_new,
        "new, surely": is_new * reply.confidence,
        "new, said": is_new * is_said,
    }


def is_written(options: list[Option], reply: Reply) -> list[bool]:
    return [name_key(option.name) == name_key(reply.written) for option in options]


@cache
def _shipped_weights() -> dict[str, float]:
    return dict(json.loads(SHIPPED_WEIGHTS.read_bytes()))
