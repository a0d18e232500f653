"""The table of exam models, and training and loading by name."""

import random
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from quizmind import progress, store
from quizmind.errors import QuizmindError
from quizmind.exams.recipe import ExamRecipe, exam_recipe
from quizmind.exams.solver import KIND, ExamRuntime, ExamTraining, Solver, identity
from quizmind.exams.supports import as_passages, repeated_supports, without_repeated_supports
from quizmind.filters import Filters
from quizmind.formats import Source, Sources, gather_training
from quizmind.formats.knowledge import Notes, gather_knowledge
from quizmind.outputs import Outputs
from quizmind.questions import ExamQuestion, Passage
from quizmind.registry import model_class
from quizmind.settings import RecipeSource

MODELS = {
    "cnn": "network_solver.NetworkSolver",
    "lstm": "network_solver.NetworkSolver",
    "cnn-attention": "network_solver.NetworkSolver",
    "lstm-attention": "network_solver.NetworkSolver",
    "cnn-lstm-attention": "network_solver.NetworkSolver",
    "retrieval": "retrieval.RetrievalSolver",
    "open-book": "open_book.OpenBookSolver",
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
) -> Solver:
    """Train an exam model, and save it if ``out`` is given.

    Without dev questions, a tenth of the training questions are held out in their place.
    """
    trainer = solver_class(model)
    settings = exam_recipe(recipe)
    if out is not None:
        inputs = [questions, dev, knowledge, recipe]
        store.check_target(Path(out), Outputs(inputs, overwrite=overwrite))
    started = time.perf_counter()
    given, dev_questions, test = gather_training(questions, ExamQuestion, dev, seed, filters)
    given = without_repeated_supports(given, test)
    require_keys([*given, *dev_questions])
    own = (
        []
        if dev_questions
        else random.Random(seed).sample(given, min(len(given) // 10, _MOST_HELD_OUT))
    )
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
    runtime = ExamRuntime(device, reader)
    solver = trainer.train(
        ExamTraining(model, kept, held_out, passages, later, settings, seed, runtime)
    )
    solver.seen = frozenset(map(identity, [*kept, *own]))
    solver.about = {
        "questions": len(kept),
        "held_out_questions": len(held_out),
        "fingerprint": store.fingerprint(f"{q.stem} {q.options} {q.key}" for q in kept),
        "seed": seed,
        "seconds": round(time.perf_counter() - started, 1),
    }
    if out is not None:
        solver.save(out, overwrite=overwrite)
    return solver


def load(
    folder: Source, *, knowledge: Notes = (), reader: str | None = None, device: str = "cpu"
) -> Solver:
    """Open a saved exam model, or with the word "open-book", the one that needs no training."""
    runtime = ExamRuntime(device, reader)
    if folder == "open-book" and (knowledge or not Path(folder, store.MANIFEST).exists()):
        from quizmind.exams.open_book import OpenBookSolver

        return OpenBookSolver.untrained(gather_knowledge(knowledge), runtime)
    if knowledge:
        raise QuizmindError(
            f"{folder}: a trained model holds its own knowledge. To answer from other notes, "
            "train again with them, or put the word open-book in the folder's place."
        )
    with store.opened(Path(folder), KIND) as state:
        name = state.about["model"]
        solver = solver_class(name).restore(name, state.part("solver"), runtime)
        solver.about, solver.seen = (
            state.about["training"],
            frozenset(state.arrays["seen"].tolist()),
        )
        return solver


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
        return megabytes + 0.7 * min(questions / 10, recipe.fitting_questions)
    batches = recipe.epochs * questions / recipe.batch_size
    pretraining = min(recipe.pretraining_batches, 20_000 * megabytes / recipe.batch_size)
    return 8 * megabytes + (0.25 if model == "lstm-attention" else 0.1) * (batches + pretraining)


def solver_class(name: str) -> type[Solver]:
    found: type[Solver] = model_class(MODELS, name, "exam")
    return found
