"""The table of tossup models, and training and loading by name."""

import random
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from quizmind import progress, store
from quizmind.answers.canonical import AnswerSet
from quizmind.errors import QuizmindError
from quizmind.formats import Source, Sources, gather, gather_training
from quizmind.formats.knowledge import Notes, gather_knowledge
from quizmind.formats.quizbowl_records import bonus, is_bonus, tossup
from quizmind.formats.records import Record
from quizmind.questions import Bonus, Tossup
from quizmind.registry import model_class
from quizmind.settings import RecipeSource, chosen
from quizmind.tossups.buzzer import Buzzer, Opponents, Rules
from quizmind.tossups.examples import Examples, find_labels, label_examples, to_examples
from quizmind.tossups.guesser import KIND, Guesser, Runtime, Training, clue_identity
from quizmind.trees.recipe import Recipe, paper_recipe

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

_LARGE_SET = 10_000  # tossups
_PLAY_POOL = 300  # tossups, and as many bonuses


def train(
    questions: Sources,
    model: str = "ensemble",
    *,
    out: Source | None = None,
    dev: Sources | None = None,
    recipe: RecipeSource = None,
    vectors: Source | None = None,
    notes: Notes = (),
    games: Sources | None = None,
    rules: Rules | None = None,
    parser: str | None = None,
    seed: int = 0,
    device: str = "cpu",
) -> Guesser:
    """Train a tossup model on files or records, and save it if ``out`` is given.

    ``recipe`` is "paper", a JSON file of settings, or the settings themselves. ``notes`` add
    answers. ``games`` and ``rules`` are what the buzzer is fitted against.
    """
    trainer = guesser_class(model)
    takes_all = trainer.learns_from_everything
    if not takes_all and (notes or games or rules not in (None, Rules())):
        raise QuizmindError(
            f"{model} takes no notes, games or scoring rules. Use retrieval or ensemble."
        )
    if out is not None:
        store.check_target(Path(out))
    started = time.perf_counter()
    opponents = Opponents(recorded_games(games) if games else ())
    wanted: Any = (Tossup, Bonus) if takes_all else Tossup
    given, dev_questions = gather_training(questions, wanted, dev)
    settings = choose_recipe(recipe, model, given)
    kept, pool = _set_aside(given, seed) if takes_all else (given, [])

    examples = to_examples([*kept, *gather_knowledge(notes), *dev_questions])
    cut = len(examples) - sum(len(q.parts) if isinstance(q, Bonus) else 1 for q in dev_questions)
    answers, learned = label_examples(examples if takes_all else examples[:cut])
    held = learned[cut:] if takes_all else find_labels(examples[cut:], answers)
    if len(answers) < 2:
        raise QuizmindError(
            f'{given[0].place or "training"}: every answer is "{answers[0].name}", so there is '
            "nothing to tell apart. Train on questions with at least two answers."
        )
    counts = Counter(example.type for example in learned)
    parts = f" and {counts['bonus']:,} bonus parts" if counts["bonus"] else ""
    progress.say(
        f"Training {model} on {counts['tossup']:,} tossups{parts}, with {len(answers):,} answers"
    )
    guesser = trainer.train(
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
    clues = (clue for example in learned if example.type != "note" for clue in example.clues)
    guesser.seen, guesser.play_pool = (
        np.unique(np.fromiter(map(clue_identity, clues), np.uint64)),
        pool,
    )
    guesser.about = {
        "questions": len(kept),
        "dev_questions": len(dev_questions),
        "fingerprint": store.fingerprint(f"{e.clues} {e.line} {e.page}" for e in learned),
        "seed": seed,
        "vectors": Path(vectors).name if vectors else None,
        "seconds": round(time.perf_counter() - started, 1),
    }
    if out is not None:
        guesser.save(out)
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
        records = [Record(fields, f"{folder}, play pool") for fields in state.data["play_pool"]]
        pool = [bonus(record) if is_bonus(record) else tossup(record) for record in records]
        guesser.play_pool = [question for question in pool if isinstance(question, Tossup | Bonus)]
        return guesser


def recorded_games(sources: Sources) -> list[Tossup]:
    tossups = gather(sources, Tossup, None)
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
    return chosen(recipe, Recipe(), paper_recipe(model, category))


def guesser_class(name: str) -> type[Guesser]:
    found: type[Guesser] = model_class(MODELS, name, "tossup")
    return found


def _set_aside(
    questions: list[Tossup | Bonus], seed: int
) -> tuple[list[Tossup | Bonus], list[Tossup | Bonus]]:
    """From a large set, a few questions to play on. Those with full answer lines judge best."""
    rng, aside = random.Random(seed), set()
    if sum(isinstance(question, Tossup) for question in questions) >= _LARGE_SET:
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
