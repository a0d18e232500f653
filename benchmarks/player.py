"""A trained player against recorded games, with its speed. `tfidf.py` measures its rival.

python benchmarks/player.py MODEL games/2023-acf-fall.jsonl.gz ...
"""

import argparse
import subprocess
import sys
import time

import numpy as np

import quizmind
from quizmind.answers.guesses import is_exact
from quizmind.answers.names import Mention
from quizmind.rules.read_aloud import ReadAloud
from quizmind.statistics import Estimate
from quizmind.tossups.levels import LEVELS
from quizmind.tossups.replay import summary
from quizmind.tossups.trained import no_deeper_than
from quizmind.tossups.training.examples import part_texts
from quizmind.tossups.training.family import Depth


def show(name, played):
    row = summary(played, quizmind.Rules())
    won, at_end = (
        Estimate(row[key], *row["intervals"][key]).percent()
        for key in ("share_won", "accuracy_at_end")
    )
    rest = (
        f"{100 * row['negs']:.1f} | {row['points']:.2f} | {at_end} | {100 * row['best_share']:.1f}"
    )
    print(f"| {played[0].tossup.set} | {name} | {won} | {rest} |", flush=True)


def bonus_parts(model):
    bonuses = [question for question in model.play_pool if isinstance(question, quizmind.Bonus)]
    for depth in Depth:
        evaluation = quizmind.evaluate(no_deeper_than(depth, model), bonuses)
        strictly = [
            ruled.right and is_exact(Mention(part.answer, "", ruled.heard), ruled.decision.answer)
            for bonus, rulings in evaluation.bonuses
            for part, ruled in zip(bonus.parts, rulings, strict=True)
        ]
        share = evaluation.accuracy["bonus"].percent()
        print(
            f"Bonus parts, by {depth.name.lower()}: {share}; strictly {100 * np.mean(strictly):.1f}"
        )


def answering_time(folder, tossups):
    """With a model of its own, which remembers no reading."""
    model, times = quizmind.load(folder), []
    model.scorer.load()
    bonuses = [question for question in model.play_pool if isinstance(question, quizmind.Bonus)]
    texts = [tossup.text for tossup in tossups] + [t for b in bonuses[:20] for t in part_texts(b)]
    for text in texts:
        started = time.perf_counter()
        model.decide([ReadAloud(text).text])
        times.append(time.perf_counter() - started)
    median, slow = np.percentile(times, [50, 95])
    print(f"A giveaway or bonus part: median {median:.2f} s, 95th percentile {slow:.2f} s")


def speed(folder, model, tossups):
    model, times = no_deeper_than(Depth.MENTIONS, model), []
    for prefix in (prefix for tossup in tossups for prefix in ReadAloud(tossup.text).prefixes):
        started = time.perf_counter()
        model.decide([prefix])
        times.append(1000 * (time.perf_counter() - started))
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "quizmind", "ask", folder, "This Whig"],
        capture_output=True,
        check=True,
    )
    print(f"Loading and answering once: {time.perf_counter() - started:.1f} s")
    print(
        f"One more word: median {np.median(times):.1f} ms, 95th percentile {np.percentile(times, 95):.1f} ms"
    )


def main():
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("model")
    options.add_argument("games", nargs="+")
    arguments = options.parse_args()

    model = quizmind.load(arguments.model)
    print("| Set | Player | Won | Negs | Points | Right at the end | Best possible |")
    for path in arguments.games:
        by_level = {name: quizmind.replay(model, path, level=name).played for name in LEVELS}
        for name, played in by_level.items():
            show(f"{model.name}, {name}", played)
        games = by_level["full"]
        show(f"{model.name}, strict", [each.strictly for each in games])
        points = [
            (each.decisions[at].confidence, each.is_right(at))
            for each in games
            for at in range(9, len(each.decisions), 20)
        ]
        said, right = np.array(points).T
        bins = (said * 5).astype(int).clip(max=4)
        print(
            "Confidence, and share right:",
            *(f"{said[bins == b].mean():.2f} {right[bins == b].mean():.2f};" for b in set(bins)),
        )
    bonus_parts(model)
    speed(arguments.model, model, [each.tossup for each in games[:8]])
    answering_time(arguments.model, [each.tossup for each in games[:60]])


if __name__ == "__main__":
    main()
