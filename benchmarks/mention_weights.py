"""Fit the shipped weights that the second look starts from, and that a tiny set keeps.

    python benchmarks/mention_weights.py archive/qbreader.jsonl.gz

Models learn a few hundred tossups of one category, and are asked others of it. Most of those have
no right proposal, so only enough of them are kept to make up a fifth of the cases.
"""

import json
import random
import sys

from softmax_weights import fit_weights

import quizmind
from quizmind.answers.names import Mention
from quizmind.tossups.retrieval.mentions.fitting import SHIPPED_WEIGHTS, judged
from quizmind.tossups.training.family import RECONSIDERED
from quizmind.tossups.training.prefixes import clues_of

CATEGORIES, SIZES, ASKED = ("literature", "history", "science"), (100, 600), 800
FEATURES = """first odds; ranked first; own clues; mentions; votes; votes, relative; second sentence;
last sentence; all sentences, relative; nearest as answer; nearest as mention; nearest of all; questions;
company; company, relative; last company; precision; pmi gap; last pmi gap; coverage; last coverage; known;
type; worst type; name fit; cue fit; last word said; all said; has the noun; lower case; length; title;
number agrees; best first chance"""

rng, tossups = random.Random(0), quizmind.read(sys.argv[1])
names, cases = [name.strip() for name in FEATURES.split(";")], {True: [], False: []}
for category in CATEGORIES:
    own = [tossup for tossup in tossups if tossup.category.lower() == category]
    for size in SIZES:
        rng.shuffle(own)
        model = quizmind.train(own[:size], "retrieval", library=False)
        for tossup in own[size : size + ASKED]:
            heard = clues_of(tossup.text)
            heard = rng.choice([heard, heard[-2:], heard[: 1 + len(heard) // 2]])
            [(clues, first)] = model.rank([" ".join(heard)], RECONSIDERED)
            _, proposals, features = model.scorer.second_look.proposals(clues, first)
            right = judged(proposals, Mention.of(tossup), model.answers.find(Mention.of(tossup)))
            cases[any(right)].append(({"bias": 1} | {n: features[n] for n in names}, right))
weights = fit_weights([*cases[True], *rng.sample(cases[False], len(cases[True]) // 4)], pull=3)
SHIPPED_WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n")
print(len(cases[True]), "cases with a right proposal:", weights)
