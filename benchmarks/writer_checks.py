"""Fit the writers' predictions on three sets of games, and measure them on the two ACF sets.

    python benchmarks/writer_checks.py MODEL games

MODEL is trained on the archive. Rewrites the order check's coefficients, which ship with the
package. The share heard doesn't beat its baseline, so it lives only here.
"""

import json
import sys
from itertools import pairwise

import numpy as np
from scipy.stats import spearmanr
from sklearn.linear_model import LogisticRegression, Ridge

import quizmind
from quizmind.answers.names import Mention
from quizmind.rules.phrases import has_for_points
from quizmind.statistics import share
from quizmind.text.markup import plain
from quizmind.tossups.checks.clue_use import SHIPPED_WEIGHTS, ease_features
from quizmind.tossups.training.prefixes import clues_of


def question_features(clues, per_clue):
    """Each feature's highest value so far, averaged over the question's words; and its length."""
    lengths = np.array([len(clue.split()) for clue in clues], float)
    so_far = np.maximum.accumulate(per_clue)
    before = np.vstack([np.zeros_like(so_far[0]), so_far[:-1]])
    return np.hstack([1, lengths @ (so_far + before) / 2 / lengths.sum(), np.log(lengths.sum())])


model, sets = quizmind.load(sys.argv[1]), {}
for tossup in quizmind.read(sys.argv[2]):
    clues, words = clues_of(tossup.text), len(plain(tossup.text).split())
    answer = model.answers.find(Mention(tossup.answer, "", " ".join(clues)))
    per_clue = [ease_features(model, clue, answer) for clue in clues]
    heard = [min([b.word for b in room if b.points > 0] + [words]) / words for room in tossup.rooms]
    before_giveaway = [
        (c, u) for c, u in zip(clues[:-1], per_clue, strict=False) if not has_for_points(c)
    ]
    steps = [
        [*np.subtract(b, a), len(late) - len(early)]
        for (early, a), (late, b) in pairwise(before_giveaway)
    ]
    sets.setdefault(tossup.set, []).append(
        (question_features(clues, per_clue), np.median(heard), steps)
    )


def arrays(rows):
    steps = np.array([step for _, _, own in rows for step in own])
    return np.array([row[0] for row in rows]), np.array([row[1] for row in rows]), steps


features, shares, steps = arrays(
    [row for name, rows in sets.items() if "ACF" not in name for row in rows]
)
# Sets differ in their players, so the fit is within each. The features are weak and much alike, and
# so are shrunk hard.
fitting = [arrays(rows) for name, rows in sets.items() if "ACF" not in name]
within = [
    np.concatenate([own[side] - own[side].mean(axis=0) for own in fitting]) for side in (0, 1)
]
spread = within[0][:, 1:].std(axis=0)
slopes = Ridge(500).fit(within[0][:, 1:] / spread, within[1]).coef_ / spread
heard_weights = np.r_[np.mean(shares - features[:, 1:] @ slopes), slopes]
both_ways = np.vstack([steps[:, :-1], -steps[:, :-1]]), np.arange(2 * len(steps)) < len(steps)
[ease] = LogisticRegression(fit_intercept=False).fit(*both_ways).coef_
SHIPPED_WEIGHTS.write_text(json.dumps({"ease": ease.round(4).tolist()}) + "\n")

for name in filter(lambda name: "ACF" in name, sets):
    features, shares, steps = arrays(sets[name])
    ours, length = (
        spearmanr(values, shares).statistic
        for values in (features @ heard_weights, features[:, -1])
    )
    # A tie, as between two clues that are both new, earns a half.
    order, longer = (
        share((np.sign(values) + 1) / 2).percent()
        for values in (steps[:, :-1] @ ease, steps[:, -1])
    )
    print(f"{name}: rank correlation {ours:.2f}, length alone {length:.2f}")
    print(f"{name}: real order preferred {order}, longer clue later {longer}")
