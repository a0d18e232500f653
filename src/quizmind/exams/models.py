"""The table of exam models, and training and loading by name."""

import random
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from pkgutil import resolve_name

from quizmind.data.filters import Filters
from quizmind.data.folds import Sources, gather_training
from quizmind.data.notes import Notes, gather_knowledge
from quizmind.errors import QuizmindError
from quizmind.exams.family import ExamRuntime, ExamTraining, OptionScorer
from quizmind.exams.knowledge import Knowledge
from quizmind.exams.recipe import ExamRecipe, exam_recipe
from quizmind.exams.supports import as_passages, repeated_supports, without_repeated_supports
from quizmind.exams.trained import KIND, ExamModel, identity
from quizmind.questions import ExamQuestion, Passage
from quizmind.runtime import progress, store
from quizmind.runtime.outputs import Outputs
from quizmind.runtime.places import Source
from quizmind.runtime.settings import RecipeSource

# Each is imported when it is needed, since some load PyTorch and others don't.
MODELS = {
    "cnn": "paper.scorer:NetworkScorer",
    "lstm": "paper.scorer:NetworkScorer",
    "cnn-attention": "paper.scorer:NetworkScorer",
    "lstm-attention": "paper.scorer:NetworkScorer",
    "cnn-lstm-attention": "paper.scorer:NetworkScorer",
    "retrieval": "retrieval:Bm25Scorer",
    "open-book": "open_book:OpenBookScorer",
}

_MOST_HELD_OUT = 1000


def train(
    questions: Sources,
    model: str = "open-book",
    *,
    out: Source | None = None,
    overwrite: bool = False,
    dev: Sources | None = None,
    filters: Filters | None = None,
    knowledge: Notes = (),
    reader: str | None = None,
    recipe: RecipeSource = None,
    seed: int = 0,
    device: str = "cpu",
) -> ExamModel:
    """Train an exam model.

    Args:
        questions: Multiple-choice questions with keys.
        model: Its name.
        out: A folder to save it in.
        overwrite: Allows an ``out`` that holds other files.
        dev: Held-out questions. By default the dev fold of ``questions``, or a tenth of them.
        filters: Which questions to take.
        knowledge: Notes, textbooks or flashcards.
        reader: For "open-book", a language model's Hugging Face name or folder, or URL#model.
        recipe: "paper", a JSON file of settings, or the settings themselves.
        seed: The same seed repeats a run.
        device: "cpu", or a GPU such as "cuda".
    """
    trainer = scorer_class(model)
    settings = exam_recipe(recipe)
    if out is not None:
        inputs = [questions, dev, knowledge, recipe]
        store.check_target(Path(out), Outputs(inputs, overwrite=overwrite))
    started = time.perf_counter()
    given, dev_questions, test = gather_training(questions, ExamQuestion, dev, seed, filters)
    given = without_repeated_supports(given, test)
    require_keys([*given, *dev_questions])
    spared = 0 if dev_questions else min(len(given) // 10, _MOST_HELD_OUT)
    own = random.Random(seed).sample(given, spared)
    held_out = dev_questions or own
    held_identities = set(map(identity, held_out))
    kept = [question for question in given if identity(question) not in held_identities]
    if not kept:
        raise QuizmindError("every training question repeats a dev question. Give separate files.")
    if dev_questions and len(kept) < len(given):
        progress.say(f"Dropped {len(given) - len(kept):,} training questions that repeat dev ones")
    leaking = repeated_supports((question.support for question in kept), held_out)
    passages = gather_knowledge(knowledge) + as_passages(
        q for q in kept if q.support not in leaking
    )
    if model == "retrieval" and not passages:
        raise QuizmindError("retrieval has nothing to search. Give it notes with --knowledge.")
    later = as_passages([*own, *(q for q in kept if q.support in leaking)]) if own else []

    wait = progress.duration(training_seconds(model, len(kept), passages, settings))
    progress.say(
        f"Training {model} on {len(kept):,} questions and {len(passages):,} passages. "
        f"That should take {wait}."
    )
    training = ExamTraining(
        model, kept, held_out, passages, later, settings, seed, ExamRuntime(device, reader)
    )
    scorer = trainer.train(training)
    about = {
        "questions": len(kept),
        "held_out_questions": len(held_out),
        "fingerprint": store.fingerprint(f"{q.stem} {q.options} {q.key}" for q in kept),
        "seed": seed,
        "seconds": round(time.perf_counter() - started, 1),
    }
    solver = ExamModel(model, scorer, about, seen=frozenset(map(identity, [*kept, *own])))
    if out is not None:
        solver.save(out, overwrite=overwrite)
    return solver


def load(
    folder: Source, *, knowledge: Notes = (), reader: str | None = None, device: str = "cpu"
) -> ExamModel:
    """Open a saved exam model.

    Args:
        folder: The ``out`` of a training, or "open-book" for the model that needs none.
        knowledge: Notes, textbooks or flashcards, for "open-book".
        reader: A language model or URL#model, in place of the default or of the one that the model names.
        device: "cpu", or a GPU such as "cuda".
    """
    runtime = ExamRuntime(device, reader)
    if folder == "open-book" and (knowledge or not Path(folder, store.MANIFEST).exists()):
        from quizmind.exams.open_book import OpenBookScorer

        untrained = OpenBookScorer.untrained(Knowledge.of(gather_knowledge(knowledge)), runtime)
        return ExamModel("open-book", untrained, about={}, seen=frozenset())
    if knowledge:
        raise QuizmindError(
            f"{folder}: a trained model holds its own knowledge. To answer from other notes, "
            "train again with them, or put the word open-book in the folder's place."
        )
    with store.opened(Path(folder), KIND) as state:
        name = state.about["model"]
        scorer = scorer_class(name).restore(name, state.part("solver"), runtime)
        seen = frozenset(state.arrays["seen"].tolist())
        return ExamModel(name, scorer, state.about["training"], seen)


def require_keys(questions: Iterable[ExamQuestion]) -> None:
    for question in questions:
        if question.key is None:
            raise QuizmindError(
                f'{question.place}: question "{question.id}" has no key. Add one, or use '
                "`quizmind exam answer`, which needs none."
            )


def training_seconds(
    model: str, questions: int, knowledge: Sequence[Passage], recipe: ExamRecipe
) -> float:
    """Roughly, on two cores with nothing cached."""
    megabytes = sum(len(passage.text) for passage in knowledge) / 1e6
    if model == "retrieval":
        return megabytes
    if model == "open-book":
        return megabytes + 1.2 * min(questions / 10, recipe.fitting_questions)
    batches = recipe.epochs * questions / recipe.batch_size
    pretraining = min(recipe.pretraining_batches, 20_000 * megabytes / recipe.batch_size)
    return (8 + 0.3 * recipe.tuning_passes) * megabytes + 0.1 * batches + 0.3 * pretraining


def scorer_class(name: str) -> type[OptionScorer]:
    if name not in MODELS:
        raise QuizmindError(f"there is no exam model {name!r}. Use one of {', '.join(MODELS)}.")
    found: type[OptionScorer] = resolve_name(f"quizmind.exams.{MODELS[name]}")
    return found
