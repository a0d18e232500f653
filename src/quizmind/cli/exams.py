"""Training, running and evaluating exam models."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from quizmind.cli.options import SOLVER, Files, OutFolder, with_options
from quizmind.cli.output import prints_to_stderr, show, show_json
from quizmind.data.filters import Filters
from quizmind.errors import QuizmindError
from quizmind.questions import ExamQuestion
from quizmind.runtime import progress
from quizmind.runtime.files import write_bytes
from quizmind.runtime.outputs import Outputs

if TYPE_CHECKING:
    from quizmind.exams.solver import Solution

app = Typer(help="Answer multiple-choice exams.", no_args_is_help=True)

AnySolver = Annotated[str, Argument(metavar="SOLVER", help=SOLVER)]


@app.command()
@with_options("overwrite dev knowledge reader recipe seed device filters")
def train(
    files: Files,
    out: OutFolder,
    model: Annotated[
        str,
        Option(
            help="open-book, retrieval, cnn, lstm, cnn-attention, lstm-attention or cnn-lstm-attention."
        ),
    ] = "open-book",
    **options: Any,
) -> None:
    """Train an exam model."""
    from quizmind import exams

    exams.train(files, model, out=out, **options)
    progress.say(f"Saved the model in {out}")


@app.command()
@with_options("as_json knowledge reader seed device filters")
def answer(
    solver: AnySolver, files: Files, *, as_json: bool, seed: int, filters: Filters, **options: Any
) -> None:
    """Answer questions, with a probability for each option and the evidence."""
    from quizmind.data.folds import gather
    from quizmind.exams.outside.solvers import opened

    questions = gather(files, ExamQuestion, None, seed, filters)
    with prints_to_stderr(), opened(solver, **options) as model:
        solutions = model.answer(questions)
    for solution in solutions:
        if as_json:
            show_json(solution.as_json())
        else:
            _show_solution(solution)


@app.command()
@with_options("as_json predictions overwrite knowledge reader seed device filters")
def evaluate(solver: AnySolver, files: Files, *, as_json: bool, **options: Any) -> None:
    """Measure accuracy on questions with keys."""
    from quizmind import exams

    with prints_to_stderr():
        evaluation = exams.evaluate(solver, files, **options)
    if as_json:
        show_json(evaluation.as_json())
        return
    show(f"{evaluation.model} on {len(evaluation.solutions):,} questions")
    show(f"Accuracy, % (95% interval): {evaluation.accuracy.percent()}")
    show(f"Chance, %: {100 * evaluation.chance:.1f}")
    show(f"Seen in training: {evaluation.seen_in_training:,}")


@app.command()
@with_options("as_json overwrite knowledge reader seed device filters")
def audit(
    solver: AnySolver,
    files: Files,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Also write a spreadsheet.")] = None,
    bank: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Write the bank, with the solver's answers where it has no keys: .xlsx, .csv, "
            "Moodle's .xml, Canvas's .zip or Blackboard's .txt.",
        ),
    ] = None,
    *,
    as_json: bool,
    overwrite: bool,
    seed: int,
    filters: Filters,
    **options: Any,
) -> None:
    """Flag doubtful keys, duplicates, faulty options and gaps in the notes."""
    from quizmind.data.folds import gather
    from quizmind.exams.auditing import report
    from quizmind.exams.auditing.run import Audit
    from quizmind.exams.outside.solvers import opened
    from quizmind.formats.banks.exports import FORMATS, exported
    from quizmind.runtime.store import model_files

    outputs = Outputs(files, options["knowledge"], model_files(solver), overwrite=overwrite)
    if bank and (bank.suffix.lower() not in FORMATS or (csv and csv.resolve() == bank.resolve())):
        raise QuizmindError(
            f"{bank}: give --bank a file of its own, ending in {', '.join(FORMATS)}."
        )
    for path in filter(None, [csv, bank]):
        outputs.check(path)
    whole = Audit(gather(files, ExamQuestion, None, seed, filters))
    with prints_to_stderr(), opened(solver, csv, **options) as model:
        whole.run(model)
    findings = sorted(whole.findings(), key=lambda finding: -finding.doubt)
    if csv:
        write_bytes(csv, report.as_csv(findings))
    if bank:
        write_bytes(bank, exported(whole.with_draft_keys(), bank.suffix.lower()))
    for finding in findings:
        if as_json:
            show_json(finding.as_json())
        elif finding.flags:
            _show_solution(finding.solution, finding.flags)
    summary = [report.about_keys(whole.questions), report.about_flags(findings)]
    summary += [*report.about_solver(findings), *whole.unchecked]
    if drafts := report.draft_key(whole.findings()):
        summary += [drafts] if bank else [drafts, "--bank FILE writes the bank with these keys."]
    for line in summary:
        if as_json:
            progress.say(line)
        else:
            show(line)


def _show_solution(solution: "Solution", flags: Sequence[str] = ()) -> None:
    question = solution.question
    show(f"{question.id}. {question.stem}")
    for at, (label, option) in enumerate(zip(question.labels, question.options, strict=True)):
        mark = ">" if at == solution.choice else " "
        key = " (key)" if at == question.key else ""
        show(f"  {mark} {solution.probabilities[at]:4.0%}  {label}. {option}{key}")
    for passage in solution.evidence:
        show(f'    "{passage.text}" ({passage.source})')
    for flag in flags:
        show(f"  ! {flag}")
    show()
