"""The table of tossup models, and training and loading by name."""

import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from quizmind import progress, store
from quizmind.answers.canonical import AnswerSet
from quizmind.errors import QuizmindError
from quizmind.filters import Filters
from quizmind.formats import Source, Sources, gather, gather_training
from quizmind.formats.knowledge import Notes, gather_knowledge
from quizmind.formats.quizbowl_records import bonus, is_bonus, tossup
from quizmind.formats.records import BadRecord, Record
from quizmind.outputs import Outputs
from quizmind.questions import Bonus, Tossup
from quizmind.registry import model_class
from quizmind.settings import RecipeSource, chosen
from quizmind.tossups.buzzer import Buzzer, Opponents, Rules
from quizmind.tossups.cost import count_sentences, training_seconds
from quizmind.tossups.examples import Examples, find_labels, label_examples, to_examples
from quizmind.tossups.guesser import KIND, Guesser, Runtime, Training, clue_identity
from quizmind.trees.recipe import LARGE_ENSEMBLE, MANY_CLUES, Recipe, paper_recipe

MODELS = {
    "bow": "bags.BagGuesser",
    "bow-dt": "bags.BagGuesser",
    "dt-rnn": "tree_guesser.TreeGuesser",
    "tree-lstm": "tree_guesser.TreeGuesser",
    "tree-lstm-rel": "tree_guesser.TreeGuesser",
    "tree-lstm-tensor": "tree_guesser.TreeGuesser",
    "retrieval": "retrieval.RetrievalGuesser",
    "ensemble": "ensemble.EnsembleGuesser",
}

_LARGE_SET = 10_000  # tossups for a play pool; tossups and bonuses for the choice of model
_FEWEST_TO_SPARE = 50  # tossups
_PLAY_POOL = 300  # tossups, and as many bonuses


def train(
    questions: Sources,
    model: str | None = None,
    *,
    out: Source | None = None,
    overwrite: bool = False,
    dev: Sources | None = None,
    filters: Filters | None = None,
    recipe: RecipeSource = None,
    vectors: Source | None = None,
    notes: Notes = (),
    games: Sources | None = None,
    rules: Rules | None = None,
    keep_aside: bool = False,
    parser: str | None = None,
    seed: int = 0,
    device: str = "cpu",
) -> Guesser:
    """Train a tossup model on files or records, and save it if ``out`` is given.

    The ``model`` is by default "ensemble", or "retrieval" past 10,000 questions. ``recipe`` is
    "paper", a JSON file of settings, or the settings themselves. ``notes`` add answers. ``games``
    and ``rules`` are what the buzzer is fitted against. ``keep_aside`` spares some questions for
    matches even in a small set. ``overwrite`` allows an ``out`` that holds other files.
    """
    takes_all = model is None or guesser_class(model).learns_from_everything
    if not takes_all and (notes or games or rules not in (None, Rules())):
        raise QuizmindError(
            f"{model} takes no notes, games or scoring rules. Use retrieval or ensemble."
        )
    if out is not None:
        inputs = [questions, dev, recipe, vectors, notes, games]
        store.check_target(Path(out), Outputs(inputs, overwrite=overwrite))
    started = time.perf_counter()
    opponents = Opponents(recorded_games(games) if games else ())
    wanted: Any = (Tossup, Bonus) if takes_all else Tossup
    given, dev_questions = gather_training(questions, wanted, dev, filters=filters)[:2]
    model = model or _default_model(len(given), has_settings=bool(recipe or vectors))
    settings = choose_recipe(recipe, model, given)
    given, pool = _set_aside(given, seed, keep_aside) if takes_all else (given, [])
    about: dict[str, Any] = {"questions": len(given), "dev_questions": len(dev_questions)}
    first_place, passages = given[0].place, gather_knowledge(notes)
    _announce(model, given, settings)

    examples = to_examples(given) + to_examples(passages, about["questions"])
    dev_examples = to_examples(dev_questions, len(examples))
    answers, learned = label_examples(examples + dev_examples if takes_all else examples)
    if len(answers) < 2:
        raise QuizmindError(
            f'{first_place or "training"}: every answer is "{answers[0].name}", so there is '
            "nothing to tell apart. Train on questions with at least two answers."
        )
    progress.say(f"The questions have {len(answers):,} different answers")
    cut = len(examples)
    held = learned[cut:] if takes_all else find_labels(dev_examples, answers)
    del examples  # the labelled copies take their place
    guesser = guesser_class(model).train(
        Training(
            model,
            answers,
            Examples(learned[:cut]),
            Examples(held),
            settings,
            seed,
            Path(vectors) if vectors else None,
            Runtime(device, parser),
            rules or Rules(),
            opponents,
        )
    )
    tracked = progress.track(learned, "Noting what was learned", len(learned))
    clues = (clue for example in tracked if example.type != "note" for clue in example.clues)
    guesser.seen, guesser.play_pool = (
        np.unique(np.fromiter(map(clue_identity, clues), np.uint64)),
        pool,
    )
    guesser.about = about | {
        "fingerprint": store.fingerprint(f"{e.text} {e.line} {e.page}" for e in learned),
        "seed": seed,
        "vectors": Path(vectors).name if vectors else None,
        "seconds": round(time.perf_counter() - started, 1),
    }
    if out is not None:
        guesser.save(out, overwrite=overwrite)
    return guesser


def load(folder: Source, *, device: str = "cpu", parser: str | None = None) -> Guesser:
    """Open a saved tossup model."""
    with store.opened(Path(folder), KIND) as state:
        name = state.about["model"]
        answers = AnswerSet.restore(state.part("answers"))
        runtime = Runtime(device, parser)
        guesser = guesser_class(name).restore(name, state.part("guesser"), answers, runtime)
        guesser.about, guesser.seen = state.about["training"], state.arrays["seen"]
        guesser.buzzer = Buzzer(tuple(state.about["buzzer"]))
        guesser.play_pool = list(_playable(state.data["play_pool"], f"{folder}, play pool"))
        return guesser


def recorded_games(sources: Sources, filters: Filters | None = None) -> list[Tossup]:
    tossups = gather(sources, Tossup, None, filters=filters)
    played = [tossup for tossup in tossups if tossup.rooms]
    if not played:
        raise QuizmindError(
            f'{tossups[0].place}: there are no recorded buzzes. Give each tossup "rooms": a list '
            'of games, each a list of {"word": 57, "points": 10}.'
        )
    if len(played) < len(tossups):
        progress.warn(f"leaving out {len(tossups) - len(played):,} tossups without recorded buzzes")
    return played


def choose_recipe(recipe: RecipeSource, model: str, questions: Sequence[Tossup | Bonus]) -> Recipe:
    [(category, _)] = Counter(question.category for question in questions).most_common(1)
    is_large = model == "ensemble" and count_sentences(questions) > MANY_CLUES
    return chosen(recipe, LARGE_ENSEMBLE if is_large else Recipe(), paper_recipe(model, category))


def guesser_class(name: str) -> type[Guesser]:
    found: type[Guesser] = model_class(MODELS, name, "tossup")
    return found


def _playable(saved: list[Any], place: str) -> Iterator[Tossup | Bonus]:
    """Questions that were given as records may have no words, which mustn't spoil the model."""
    for fields in saved:
        record = Record(fields, place)
        with suppress(BadRecord):
            yield bonus(record) if is_bonus(record) else tossup(record)


def _default_model(questions: int, has_settings: bool) -> str:
    """A recipe or vectors are for the ensemble's Tree-LSTM, so they choose the ensemble."""
    if questions <= _LARGE_SET or has_settings:
        return "ensemble"
    progress.say(
        f"Choosing retrieval, since there are over {_LARGE_SET:,} questions. `--model ensemble` "
        "gains a point or two at most, and takes over ten times as long."
    )
    return "retrieval"


def _announce(model: str, questions: Sequence[Tossup | Bonus], recipe: Recipe) -> None:
    tossups = sum(isinstance(question, Tossup) for question in questions)
    parts = sum(len(question.parts) for question in questions if isinstance(question, Bonus))
    size = f"{tossups:,} tossups" + (f" and {parts:,} bonus parts" if parts else "")
    wait = progress.duration(training_seconds(model, questions, recipe))
    progress.say(f"Training {model} on {size}. That should take {wait}.")


def _set_aside(
    questions: list[Tossup | Bonus], seed: int, always: bool
) -> tuple[list[Tossup | Bonus], list[Tossup | Bonus]]:
    """From a large set, a few questions to play on. Those with full answer lines judge best."""
    rng, aside = random.Random(seed), set()
    tossups = sum(isinstance(question, Tossup) for question in questions)
    if tossups >= (_FEWEST_TO_SPARE if always else _LARGE_SET):
        for kind in (Tossup, Bonus):
            places = [at for at, question in enumerate(questions) if isinstance(question, kind)]
            lined = [at for at in places if not getattr(questions[at], "page", "")]
            choices = lined if len(lined) > 10 * _PLAY_POOL else places
            aside |= set(rng.sample(choices, min(_PLAY_POOL, len(choices) // 10)))
    if aside:
        progress.say(f"Keeping {len(aside)} questions aside, for fair matches")
    return [q for at, q in enumerate(questions) if at not in aside], [
        questions[at] for at in sorted(aside)
    ]
