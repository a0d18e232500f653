"""Move each tossup's last clue before the giveaway to the front, and see whether the checks notice.

    python benchmarks/clue_order.py MODEL games                 measures
    python benchmarks/clue_order.py MODEL games --fit ARCHIVE   first rewrites the shipped weights

MODEL is trained on the archive. The weights are fitted on its own tossups, each hidden from it in
turn, and the limits on the three sets of games that aren't ACF's.
"""

import json
import random
import sys
from dataclasses import replace
from itertools import combinations

import numpy as np
from sklearn.linear_model import LogisticRegression

import quizmind
from quizmind.statistics import share
from quizmind.tossups.checks.ease import SHIPPED_WEIGHTS, Ease, shipped
from quizmind.tossups.checks.order import before_giveaway, giveaway_of, leads
from quizmind.tossups.checks.packets import Entry
from quizmind.tossups.checks.tossup import check_tossup
from quizmind.tossups.training.prefixes import clues_of

FITTED_ON = 2500  # tossups
FALSE_ALARMS = (0.03, 0.005)  # of the first clue, and of the second


def features(model, tossup):
    """Of each clue before the giveaway."""
    [item], blind = Entry(tossup).items, model.blind_to(tossup.text)
    if not (blind and item.clues):
        return []
    answer = blind.identify(item.mention)
    answer = answer if answer >= 0 and blind.scorer.knows(answer) else -1
    ease = Ease(blind, item.mention, answer, item.clues[giveaway_of(item.clues)])
    return [ease.features(item.clues[at]) for at in before_giveaway(item.clues)]


def fit(model, archive, games):
    past = [features(model, tossup) for tossup in random.Random(0).sample(archive, FITTED_ON)]
    names = list(next(filter(None, past))[0])
    pairs = (pair for clues in past for pair in combinations(clues, 2))
    steps = np.array([[late[name] - early[name] for name in names] for early, late in pairs])
    spread, is_forward = steps.std(axis=0), np.arange(2 * len(steps)) < len(steps)
    fitted = LogisticRegression(fit_intercept=False, C=0.03, max_iter=1000)
    slopes = fitted.fit(np.vstack([steps, -steps]) / spread, is_forward).coef_[0] / spread
    weights = dict(zip(names, slopes.round(4).tolist(), strict=True))

    edited = (features(model, tossup) for tossup in games if "ACF" not in tossup.set)
    found = [leads([sum(weights[n] * clue[n] for n in names) for clue in own]) for own in edited]
    limits = [
        round(float(np.quantile([own[at] if own[at:] else -9 for own in found], 1 - rate)), 2)
        for at, rate in enumerate(FALSE_ALARMS)
    ]
    SHIPPED_WEIGHTS.write_text(json.dumps({"limits": limits, "weights": weights}, indent=1) + "\n")
    shipped.cache_clear()


def is_flagged(model, tossup):
    return any(flag.kind in ("order", "stock") for flag in check_tossup(model, Entry(tossup)).found)


def planted(tossup):
    clues = clues_of(tossup.text)
    moved = clues.pop(before_giveaway(clues)[-1])
    return replace(tossup, text=" ".join([moved, *clues]))


player, played = quizmind.load(sys.argv[1]), quizmind.read(sys.argv[2])
if "--fit" in sys.argv:
    fit(player, [q for q in quizmind.read(sys.argv[4]) if isinstance(q, quizmind.Tossup)], played)
for name in dict.fromkeys(tossup.set for tossup in played):
    own = [t for t in played if t.set == name and len(before_giveaway(clues_of(t.text))) > 1]
    clean = share([is_flagged(player, tossup) for tossup in own]).percent()
    caught = share([is_flagged(player, planted(tossup)) for tossup in own]).percent()
    print(f"{name}, {len(own)} tossups: flagged as edited {clean}, caught {caught}", flush=True)
