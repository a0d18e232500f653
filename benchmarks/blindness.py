"""A blind model beside one that was trained without the questions.

    python benchmarks/blindness.py ARCHIVE [--tossups 300]

Both are trained here. The second lacks all of the sampled tossups at once,
and is given the first one's ranker and buzzer, which every training fits afresh.
"""

import argparse
import random
import time
from dataclasses import replace

import numpy as np

import quizmind
from quizmind.answers.guesses import rule_on_guess
from quizmind.answers.names import Mention
from quizmind.rules.read_aloud import ReadAloud
from quizmind.tossups import models
from quizmind.tossups.trained import no_deeper_than
from quizmind.tossups.training.family import Depth

SHARES = [0.1, 0.25, 0.5, 1.0]  # of a tossup


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("archive")
    options.add_argument("--tossups", type=int, default=300)
    given = options.parse_args()
    models._PLAY_POOL = 0  # so that the two learn the same other questions
    questions = quizmind.read(given.archive)
    tossups = [q for q in questions if isinstance(q, quizmind.Tossup)]
    sample = random.Random(0).sample(tossups, given.tossups)
    texts = {tossup.text for tossup in sample}
    whole = quizmind.train(questions, "retrieval", library=False)
    others = [q for q in questions if getattr(q, "text", None) not in texts]
    retrained = quizmind.train(others, "retrieval", library=False)
    retrained = replace(
        retrained, scorer=replace(retrained.scorer, ranker=whole.scorer.ranker), buzzer=whole.buzzer
    )

    seconds, right, same, gaps = [], {"Not blind": [], "Blind": [], "Retrained": []}, [], []
    for tossup in sample:
        started = time.perf_counter()
        blind = whole.blind_to(tossup.text)
        seconds.append(time.perf_counter() - started)
        aloud = ReadAloud(tossup.text)
        heard = [aloud.heard(round(share * len(aloud))) for share in SHARES]
        made = [
            no_deeper_than(Depth.RANKING, model).decide(heard)
            for model in (whole, blind, retrained)
        ]
        for rows, decisions in zip(right.values(), made, strict=True):
            rows.append(
                [rule_on_guess(Mention.of(tossup), d.answer) == "accept" for d in decisions]
            )
        pairs = list(zip(*made[1:], strict=True))
        same.append([ours.answer == theirs.answer for ours, theirs in pairs])
        gaps.append([abs(ours.confidence - theirs.confidence) for ours, theirs in pairs])

    print("Share heard:", SHARES)
    for name, rows in right.items():
        print(f"{name}, right:", (100 * np.mean(rows, axis=0)).round(1))
    print("Blind and retrained give the same answer:", (100 * np.mean(same, axis=0)).round(1))
    print("Mean gap in confidence:", np.mean(gaps, axis=0).round(4))
    print(f"Blinding takes {1000 * np.median(seconds):.0f} ms")


if __name__ == "__main__":
    main()
