"""The table of tossup models, and training and loading by name."""

import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np

from quizmind.answers.canonical import AnswerSet
from quizmind.data.filters import Filters
from quizmind.data.folds import Sources, gather_training
from quizmind.data.games import recorded_games
from quizmind.data.notes import Notes, gather_knowledge
from quizmind.errors import QuizmindError
from quizmind.formats.packets.fields import bonus, is_bonus, tossup
from quizmind.formats.records import BadRecord, Record
from quizmind.questions import Bonus, Passage, Tossup
from quizmind.rules.scoring import Rules
from quizmind.runtime import hub, progress, store
from quizmind.runtime.outputs import Outputs
from quizmind.runtime.places import Source
from quizmind.runtime.settings import RecipeSource, chosen
from quizmind.tossups.buzzer import Buzzer, Opponents
from quizmind.tossups.library.building import LibraryBuilder
from quizmind.tossups.library.reading import Library
from quizmind.tossups.trained import KIND, Model, clue_identity
from quizmind.tossups.training.cost import count_sentences, training_seconds
from quizmind.tossups.training.examples import Examples, find_labels, label_examples, to_examples
from quizmind.tossups.training.family import Runtime, Scorer, Training
from quizmind.tossups.training.recipe import LARGE_ENSEMBLE, MANY_CLUES, Recipe, paper_recipe
from quizmind.tossups.training.subjects import Subjects

# Each is imported when it is needed, since some load PyTorch and others don't.
MODELS = {
    "bow": "paper.bags:BagScorer",
    "bow-dt": "paper.bags:BagScorer",
    "dt-rnn": "paper.trees:TreeScorer",
    "tree-lstm": "paper.trees:TreeScorer",
    "tree-lstm-rel": "paper.trees:TreeScorer",
    "tree-lstm-tensor": "paper.trees:TreeScorer",
    "retrieval": "retrieval.scorer:RetrievalScorer",
    "ensemble": "retrieval.ensemble:EnsembleScorer",
}

_LARGE_SET = 10_000  # tossups for a play pool; tossups and bonuses for the choice of model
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
    library: bool = True,
    parser: str | None = None,
    reader: str | None = None,
    seed: int = 0,
    device: str = "cpu",
) -> Model:
    """Train a tossup model.

    Args:
        questions: Tossups, and for "retrieval" and "ensemble" bonuses too.
        model: Its name. By default "ensemble", or "retrieval" past 10,000 questions.
        out: A folder to save it in.
        overwrite: Allows an ``out`` that holds other files.
        dev: Held-out questions to choose by. By default, the dev fold of ``questions``.
        filters: Which questions to take.
        recipe: "paper", a JSON file of settings, or the settings themselves.
        vectors: A word2vec or GloVe file to start from.
        notes: More to learn from: Wikipedia, textbooks, flashcards or bare names.
        games: Recorded games, to fit the buzzer against.
        rules: The points that the buzzer is fitted for.
        library: Keeps the whole questions, for ``search``, ``frequency_list`` and ``cards``.
        parser: An installed spaCy pipeline, or a folder that holds one.
        reader: As for ``load``. It isn't saved, but any choice spares the default's download.
        seed: The same seed repeats a run.
        device: "cpu", or a GPU such as "cuda".
    """
    takes_all = model is None or scorer_class(model).learns_from_everything
    if not takes_all and (notes or games or rules not in (None, Rules())):
        raise QuizmindError(
            f"{model} takes no notes, games or scoring rules. Use retrieval or ensemble."
        )
    if out is not None:
        inputs = [questions, dev, recipe, vectors, notes, games]
        store.check_target(Path(out), Outputs(inputs, overwrite=overwrite))
    started = time.perf_counter()
    opponents = Opponents(recorded_games(games)[0] if games else ())
    wanted: Any = (Tossup, Bonus) if takes_all else Tossup
    given, dev_questions = gather_training(questions, wanted, dev, filters=filters)[:2]
    model = model or _default_model(len(given), has_settings=bool(recipe or vectors))
    settings = choose_recipe(recipe, model, given)
    given, pool = set_aside(given, seed) if takes_all else (given, [])
    about: dict[str, Any] = {"questions": len(given), "dev_questions": len(dev_questions)}
    first_place, passages = given[0].place, gather_knowledge(notes, Subjects(given).worth)
    _announce(model, [*given, *passages], settings, bool(recipe or vectors))

    with LibraryBuilder() if library else nullcontext() as builder:
        if builder:
            builder.add_questions([*given, *dev_questions] if takes_all else given)
        after_dev = len(given) + len(dev_questions)
        examples = to_examples(given) + to_examples(passages, after_dev)
        dev_examples = to_examples(dev_questions, about["questions"])
        cut = len(examples)
        examples += dev_examples if takes_all else []
        if builder:
            builder.add_texts(examples)
        answers, learned = label_examples(examples)
        _check_answers(answers, first_place)
        if builder:
            builder.add_answers(answers, learned)
        held = learned[cut:] if takes_all else find_labels(dev_examples, answers)
        del examples  # the labelled copies take their place
        training = Training(
            model=model,
            answers=answers,
            train=Examples(learned[:cut]),
            dev=Examples(held),
            recipe=settings,
            seed=seed,
            vectors=Path(vectors) if vectors else None,
            runtime=Runtime(device, parser, reader),
            rules=rules or Rules(),
            opponents=opponents,
            has_settings=bool(recipe or vectors),
        )
        scorer, buzzer = scorer_class(model).train(training)
        kept = builder.library(answers) if builder else None
    tracked = progress.track(learned, "Noting what was learned", len(learned))
    clues = (clue for example in tracked if example.type != "note" for clue in example.clues)
    seen = np.unique(np.fromiter(map(clue_identity, clues), np.uint64))
    about |= {
        "fingerprint": store.fingerprint(f"{e.text} {e.line} {e.page}" for e in learned),
        "seed": seed,
        "vectors": Path(vectors).name if vectors else None,
        "seconds": round(time.perf_counter() - started, 1),
    }
    trained = Model(
        model, answers, scorer, buzzer, about=about, seen=seen, play_pool=pool, library=kept
    )
    if out is not None:
        trained.save(out, overwrite=overwrite)
    _warn_if_unused(reader, scorer)
    if scorer.reads and not reader:  # last, so that a failure or Ctrl-C here loses nothing
        hub.download(hub.DEFAULT_READER)
    return trained


def load(
    folder: Source, *, device: str = "cpu", parser: str | None = None, reader: str | None = None
) -> Model:
    """Open a saved tossup model.

    Args:
        folder: The ``out`` of a training.
        device: "cpu", or a GPU such as "cuda".
        parser: A spaCy pipeline, in place of the one that the model names.
        reader: For an ensemble that reads: another language model's Hugging Face name or folder,
            a chat endpoint as "URL#model", or "none".
    """
    with store.opened(Path(folder), KIND) as state:
        name, runtime = state.about["model"], Runtime(device, parser, reader)
        answers = AnswerSet.restore(state.part("answers"))
        scorer = scorer_class(name).restore(name, state.part("guesser"), answers, runtime)
        _warn_if_unused(reader, scorer)
        return Model(
            name=name,
            answers=answers,
            scorer=scorer,
            buzzer=Buzzer(tuple(state.about["buzzer"])),
            about=state.about["training"],
            seen=state.arrays["seen"],
            play_pool=list(playable(state.data["play_pool"], f"{folder}, play pool")),
            library=Library(state.library, answers) if state.library else None,
        )


def choose_recipe(recipe: RecipeSource, model: str, questions: Sequence[Tossup | Bonus]) -> Recipe:
    [(category, _)] = Counter(question.category for question in questions).most_common(1)
    is_large = model == "ensemble" and count_sentences(questions) > MANY_CLUES
    return chosen(recipe, LARGE_ENSEMBLE if is_large else Recipe(), paper_recipe(model, category))


def scorer_class(name: str) -> type[Scorer]:
    if name not in MODELS:
        raise QuizmindError(f"there is no tossup model {name!r}. Use one of {', '.join(MODELS)}.")
    found: type[Scorer] = resolve_name(f"quizmind.tossups.{MODELS[name]}")
    return found


def playable(saved: list[Any], place: str) -> Iterator[Tossup | Bonus]:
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
        "is stronger, but takes five times as long, and downloads a language model of 3 GB."
    )
    return "retrieval"


def _warn_if_unused(reader: str | None, scorer: Scorer) -> None:
    if reader not in (None, hub.NO_READER) and not scorer.reads:
        progress.warn("this player doesn't use the reader. Only an ensemble of a large set reads")


def _check_answers(answers: AnswerSet, place: str) -> None:
    count = len(answers) - (answers.untitled >= 0)
    if count < 2:
        raise QuizmindError(
            f'{place or "training"}: every answer is "{answers[0].name}", so there is '
            "nothing to tell apart. Train on questions with at least two answers."
        )
    progress.say(f"The questions have {count:,} different answers")


def _announce(
    model: str, questions: Sequence[Tossup | Bonus | Passage], recipe: Recipe, has_settings: bool
) -> None:
    tossups = sum(isinstance(question, Tossup) for question in questions)
    parts = sum(len(question.parts) for question in questions if isinstance(question, Bonus))
    size = f"{tossups:,} tossups" + (f" and {parts:,} bonus parts" if parts else "")
    wait = progress.duration(training_seconds(model, questions, recipe, has_settings))
    progress.say(f"Training {model} on {size}. That should take {wait}.")


def set_aside(
    questions: list[Tossup | Bonus], seed: int
) -> tuple[list[Tossup | Bonus], list[Tossup | Bonus]]:
    """From a large set, a few questions to play on. Those with full answer lines judge best."""
    rng, aside = random.Random(seed), set()
    tossups = sum(isinstance(question, Tossup) for question in questions)
    if tossups >= _LARGE_SET:
        for kind in (Tossup, Bonus):
            places = [at for at, question in enumerate(questions) if isinstance(question, kind)]
            lined = [at for at in places if not getattr(questions[at], "page", "")]
            choices = lined if len(lined) > 10 * _PLAY_POOL else places
            aside |= set(rng.sample(choices, min(_PLAY_POOL, len(choices) // 10)))
    if aside:
        progress.say(f"Keeping {len(aside)} questions aside, to play and measure on")
    kept = [question for at, question in enumerate(questions) if at not in aside]
    return kept, [questions[at] for at in sorted(aside)]
