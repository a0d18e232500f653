"""When a guesser buzzes, if all that it gives is a confidence."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from quizmind.answers.names import Mention
from quizmind.data.folds import Sources, gather
from quizmind.errors import QuizmindError
from quizmind.questions import Tossup
from quizmind.rules.read_aloud import ReadAloud
from quizmind.rules.scoring import Rules
from quizmind.runtime import progress
from quizmind.tossups.buzzer import Buzzer, Opponents
from quizmind.tossups.guesser import Guesser
from quizmind.tossups.metrics import Key, steps
from quizmind.tossups.outside.guessers import OutsideGuesser
from quizmind.tossups.trained import Model

_DEFAULT = 0.6
_MOST_TOSSUPS = 100  # each takes some thirty calls


def with_threshold(
    guesser: Model | OutsideGuesser,
    given: float | None,
    *,
    sample: Tossup,
    dev: Sequence[Tossup],
    rules: Rules,
) -> tuple[Guesser, float | None]:
    """A guesser that buzzes, and its threshold. ``sample`` shows whether it decides for itself."""
    if given is not None and not 0 <= given <= 1:
        raise QuizmindError(f"the threshold is {given}. Give a confidence from 0 to 1.")
    if isinstance(guesser, Model):
        return guesser if given is None else replace(guesser, buzzer=Buzzer.at(given)), given
    if given is None:
        if guesser.decide([ReadAloud(sample.text).text])[0].buzz is not None:
            progress.say(f"{guesser.name} decides for itself when to buzz")
            return guesser, None
        given = fit_threshold(guesser, dev, rules) if dev else _DEFAULT
        how = "which did best on dev" if dev else "for want of dev tossups or a --threshold"
        progress.say(f"Buzzing at a confidence of {given:.3g}, {how}")
    return replace(guesser, threshold=given), given


def fit_threshold(guesser: Guesser, dev: Sequence[Tossup], rules: Rules) -> float:
    """The one that earns the most points against the tossups' recorded rooms, or QANTA's curve."""
    tossups = random.Random(0).sample(list(dev), min(len(dev), _MOST_TOSSUPS))
    opponents, walks = Opponents(tossups), []
    for tossup in progress.track(tossups, "Fitting the threshold on dev", len(tossups)):
        reading, key = ReadAloud(tossup.text), Key(guesser, Mention.of(tossup))
        prefixes, confidences, payoffs = steps(reading.text) or [""], [], []
        for heard, decision in zip(prefixes, guesser.decide(prefixes), strict=True):
            words, right = len(heard.split()), key.rule(heard, decision).right
            points = rules.points(reading.marks, words, right=right)
            confidences.append(decision.confidence if decision.answer else 0)
            payoffs.append(points * opponents.still_open(words / len(reading)))
        walks.append((np.maximum.accumulate(confidences), np.array(payoffs)))
    # Halfway between each two confidences at which some tossup's first buzz would move.
    levels = np.unique(np.concatenate([[0, 1], *(highest for highest, _ in walks)]))
    thresholds = (levels[:-1] + levels[1:]) / 2
    # Without a buzz before its last step, a tossup is answered there.
    totals = sum(payoffs[np.searchsorted(highest[:-1], thresholds)] for highest, payoffs in walks)
    return float(thresholds[np.argmax(totals)])


def dev_tossups(dev: Sources | None, measured: list[Tossup]) -> list[Tossup]:
    """A threshold that was fitted on the questions being measured would flatter its guesser."""
    given = gather(dev, Tossup, "dev") if dev else []
    texts = {tossup.text for tossup in measured}
    others = [tossup for tossup in given if tossup.text not in texts]
    if len(others) < len(given):
        progress.warn(
            f"leaving out {len(given) - len(others):,} dev tossups that are also being measured"
        )
    return others
