"""Training, running and evaluating exam models."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from quizmind import progress
from quizmind.cli.options import (
    AsJson,
    DevFiles,
    Device,
    Files,
    KnowledgeFiles,
    OutFolder,
    Overwrite,
    ReaderName,
    RecipeName,
    Seed,
    model_inputs,
    with_filters,
)
from quizmind.cli.output import show, show_json
from quizmind.files import write_bytes
from quizmind.filters import Filters
from quizmind.outputs import Outputs
from quizmind.questions import ExamQuestion

if TYPE_CHECKING:
    from quizmind.exams.solver import Solution

app = Typer(help="Answer multiple-choice exams.", no_args_is_help=True)

ExamModel = Annotated[
    str, Argument(metavar="DIR", help="A trained model's folder, or open-book, which needs none.")
]


@app.command()
@with_filters()
def train(
    files: Files,
    out: OutFolder,
    model: Annotated[
        str,
        Option(
            help="open-book, retrieval, cnn, lstm, cnn-attention, lstm-attention or cnn-lstm-attention."
        ),
    ] = "open-book",
    overwrite: Overwrite = False,
    dev: DevFiles = None,
    knowledge: KnowledgeFiles = None,
    reader: ReaderName = None,
    recipe: RecipeName = None,
    seed: Seed = 0,
    device: Device = "cpu",
    *,
    filters: Filters,
) -> None:
    """Train an exam model."""
    from quizmind import exams

    exams.train(
        files,
        model,
        out=out,
        overwrite=overwrite,
        dev=dev,
        filters=filters,
        knowledge=knowledge or (),
        reader=reader,
        recipe=recipe,
        seed=seed,
        device=device,
    )
    progress.say(f"Saved the model in {out}")


@app.command()
@with_filters()
def answer(
    folder: ExamModel,
    files: Files,
    knowledge: KnowledgeFiles = None,
    reader: ReaderName = None,
    as_json: AsJson = False,
    seed: Seed = 0,
    device: Device = "cpu",
    *,
    filters: Filters,
) -> None:
    """Answer questions, with a probability for each option and the evidence."""
    from quizmind import exams
    from quizmind.formats import gather

    questions = gather(files, ExamQuestion, None, seed, filters)
    solver = exams.load(folder, knowledge=knowledge or (), reader=reader, device=device)
    for solution in solver.answer(questions):
        if as_json:
            show_json(solution.as_json())
        else:
            _show_solution(solution)


@app.command()
@with_filters()
def evaluate(
    folder: ExamModel,
    files: Files,
    knowledge: KnowledgeFiles = None,
    reader: ReaderName = None,
    as_json: AsJson = False,
    seed: Seed = 0,
    device: Device = "cpu",
    *,
    filters: Filters,
) -> None:
    """Measure accuracy on questions with keys."""
    from quizmind import exams

    solver = exams.load(folder, knowledge=knowledge or (), reader=reader, device=device)
    evaluation = exams.evaluate(solver, files, filters=filters, seed=seed)
    if as_json:
        show_json(evaluation.as_json())
        return
    show(f"{evaluation.model} on {len(evaluation.solutions):,} questions")
    show(f"Accuracy, % (95% interval): {evaluation.accuracy.percent()}")
    show(f"Chance, %: {100 * evaluation.chance:.1f}")
    show(f"Seen in training: {evaluation.seen_in_training:,}")


@app.command()
@with_filters()
def audit(
    folder: ExamModel,
    files: Files,
    knowledge: KnowledgeFiles = None,
    reader: ReaderName = None,
    as_json: AsJson = False,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Also write a spreadsheet.")] = None,
    overwrite: Overwrite = False,
    seed: Seed = 0,
    device: Device = "cpu",
    *,
    filters: Filters,
) -> None:
    """Rank doubtful keys, and flag giveaway options, duplicates and gaps in the notes."""
    from quizmind import exams
    from quizmind.exams.auditing import as_csv
    from quizmind.formats import gather

    if csv:
        Outputs(files, knowledge, model_inputs(folder), overwrite=overwrite).check(csv)
    questions = gather(files, ExamQuestion, None, seed, filters)
    findings = exams.audit(
        exams.load(folder, knowledge=knowledge or (), reader=reader, device=device), questions
    )
    if csv:
        write_bytes(csv, as_csv(findings))
    for finding in findings:
        if as_json:
            show_json(finding.as_json())
        elif finding.flags:
            _show_solution(finding.solution, finding.flags)
    progress.say(
        f"Flagged {sum(bool(finding.flags) for finding in findings):,} of {len(findings):,} questions"
    )


def _show_solution(solution: "Solution", flags: Sequence[str] = ()) -> None:
    question = solution.question
    show(f"{question.id}. {question.stem}")
    for at, (label, option) in enumerate(zip(question.labels, question.options, strict=True)):
        mark, key = ">" if at == solution.choice else " ", " (key)" * (at == question.key)
        show(f"  {mark} {solution.probabilities[at]:4.0%}  {label}. {option}{key}")
    for passage in solution.evidence:
        show(f'    "{passage.text}" ({passage.source})')
    for flag in flags:
        show(f"  ! {flag}")
    show()
