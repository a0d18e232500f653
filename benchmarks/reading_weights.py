"""Fit the shipped weights that merge the reader's scores with the ensemble's probabilities.

    python benchmarks/reading_weights.py MODEL games/2023-arcadia.jsonl.gz ...

MODEL is an ensemble trained on a large set. The reader is given the games' whole tossups, the
openings of some of them, which can't be told from bonus parts, and bonuses from the model's
library, to which it is made blind. The figures are from five-fold cross-validation.
"""

import argparse
import json
import random
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from softmax_weights import fit_weights

import quizmind
from quizmind.answers.guesses import rule_on_guess
from quizmind.answers.names import Mention
from quizmind.game.pool import Stock
from quizmind.rules.read_aloud import ReadAloud
from quizmind.tossups.metrics import sentence_prefixes
from quizmind.tossups.retrieval.mentions.support import as_matrix
from quizmind.tossups.retrieval.reading.merging import SHIPPED_WEIGHTS, merged, merging_features
from quizmind.tossups.retrieval.reading.stage import may_matter
from quizmind.tossups.training.examples import part_texts, whole_text
from quizmind.tossups.training.family import RECONSIDERED

BONUSES, OPENINGS, FOLDS, PULL = 250, 120, 5, 0.3


def questions(model, games):
    """Each is a kind, the model that may play it, a text and its answer."""
    rng, tossups = random.Random(0), quizmind.read(games)
    for tossup in tossups:
        yield "giveaway", model, ReadAloud(tossup.text).text, Mention.of(tossup)
    for tossup in rng.sample(tossups, OPENINGS):
        yield "opening", model, rng.choice(sentence_prefixes(tossup)[:2]), Mention.of(tossup)
    stock = Stock.of_library(model.library)
    for number in rng.sample(np.flatnonzero(~stock.is_tossup).tolist(), BONUSES):
        for bonus in stock.load(number):
            if blind := model.blind_to(whole_text(bonus)):
                for text, part in zip(part_texts(bonus), bonus.parts, strict=True):
                    yield "bonus", blind, ReadAloud(text).text, Mention(part.answer, "", text)


class Reading(NamedTuple):
    kind: str
    options: list
    reply: object  # None if the question wasn't worth reading
    heard: object
    right: list


def reading_of(kind, model, text, mention):
    [(clues, first)] = model.rank([text], RECONSIDERED)
    look = model.scorer.second_look.look(clues, first)
    options, reply = look.options[:1], None
    if may_matter(look):
        _, options, reply = model.scorer.reading.asked(look)
    right = [rule_on_guess(mention, option.name) == "accept" for option in options]
    return Reading(kind, options, reply, replace(look.heard, sentences=[], nearness=None), right)


def features_of(reading):
    return merging_features(reading.options, reading.reply, reading.heard)


def fit(readings):
    return fit_weights([(features_of(each), each.right) for each in readings], PULL)


def report(readings):
    rows = []  # of a kind, whether it was read, and whether each way of answering is right
    for fold in range(FOLDS):
        weights = fit([r for at, r in enumerate(readings) if r.reply and at % FOLDS != fold])
        for each in readings[fold::FOLDS]:
            picks = [0, 0, 0]
            if each.reply:
                features = as_matrix(features_of(each), len(each.options))
                only_written = merged(each.options, each.reply._replace(scores=()), each.heard)
                logits = features @ list(weights.values())
                picks[1:] = np.argmax(only_written), np.argmax(logits)
            rows.append((each.kind, bool(each.reply), *(each.right[at] for at in picks)))
    print("| Text | Count | Read | Right: unread | With what it writes | With its scores too |")
    for kind in ("giveaway", "bonus", "opening"):
        own = [row[1:] for row in rows if row[0] == kind]
        print(f"| {kind} | {len(own)} |", *(f"{100 * mean:.1f} |" for mean in np.mean(own, axis=0)))


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("model")
    options.add_argument("games", nargs="+")
    arguments = options.parse_args()
    readings = [reading_of(*q) for q in questions(quizmind.load(arguments.model), arguments.games)]
    report(readings)
    shipped = fit([each for each in readings if each.reply])
    SHIPPED_WEIGHTS.write_text(json.dumps(shipped, indent=2) + "\n")
