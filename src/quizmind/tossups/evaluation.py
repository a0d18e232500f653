"""``evaluate``: from a guesser and some files to its figures."""

from dataclasses import replace
from typing import Any, cast

from quizmind.data.filters import Filters
from quizmind.data.folds import Sources, gather_testing
from quizmind.formats.predictions import planned, save
from quizmind.questions import Bonus, Tossup
from quizmind.rules.scoring import Rules
from quizmind.runtime.places import Source
from quizmind.runtime.store import model_files
from quizmind.tossups.guesser import Guesser
from quizmind.tossups.metrics import Evaluation, measure
from quizmind.tossups.outside.guessers import AnyGuesser, opened
from quizmind.tossups.outside.threshold import dev_tossups, with_threshold


def evaluate(
    model: AnyGuesser,
    questions: Sources,
    *,
    filters: Filters | None = None,
    buzzing: bool = True,
    dev: Sources | None = None,
    threshold: float | None = None,
    rules: Rules | None = None,
    predictions: Source | None = None,
    overwrite: bool = False,
    parser: str | None = None,
    reader: str | None = None,
    device: str = "cpu",
) -> Evaluation:
    """Ask for a guess after every sentence of every tossup, and for every bonus part.

    Args:
        model: A guesser: a model or its folder, a function, an object, "module:function" or a URL.
        questions: Tossups and bonuses. If they have folds, the test fold is taken.
        filters: Which questions to take.
        buzzing: Whether to measure expected wins, which take most of the time.
        dev: Tossups to fit a threshold on. By default, the dev fold of ``questions``.
        threshold: The confidence to buzz at, in place of a fitted one or the model's own choice.
        rules: The points of the game, for the threshold and the predictions.
        predictions: A file for a row for each question and position: CSV, or else JSON Lines.
        overwrite: Allows a file that isn't an earlier report.
        parser, reader, device: As for ``load``, if ``model`` is a folder.
    """
    rules, wanted = rules or Rules(), cast(Any, (Tossup, Bonus))
    output = planned(predictions, questions, dev, model_files(model), overwrite=overwrite)
    _, own_dev, test = gather_testing(questions, wanted, filters)
    tossups = [question for question in test if isinstance(question, Tossup)]
    held_out = dev_tossups(dev or [q for q in own_dev if isinstance(q, Tossup)], tossups)
    with opened(model, output, parser=parser, reader=reader, device=device) as given:
        guesser: Guesser = given
        if buzzing and tossups:
            guesser, threshold = with_threshold(
                given, threshold, sample=tossups[0], dev=held_out, rules=rules
            )
        evaluation = replace(measure(guesser, test, buzzing), threshold=threshold)
        if output:
            save(output, list(evaluation.rows(rules)))
    return evaluation
