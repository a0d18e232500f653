"""Training, asking and evaluating tossup models."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import quizmind
from quizmind import progress
from quizmind.cli.options import (
    AsJson,
    DevFiles,
    Device,
    Files,
    ModelFolder,
    OutFolder,
    Overwrite,
    ParserName,
    RecipeName,
    Seed,
    VectorsFile,
    model_inputs,
    with_filters,
)
from quizmind.cli.output import show, show_json, show_table
from quizmind.files import write_bytes
from quizmind.filters import Filters
from quizmind.outputs import Outputs
from quizmind.pictures import check_picture

if TYPE_CHECKING:
    from quizmind.tossups.metrics import Evaluation


NotesFiles = Annotated[
    list[Path] | None,
    Option(
        "--notes", metavar="FILE", help="More answers: titled articles, flashcards or bare names."
    ),
]
Correct = Annotated[float, Option("--correct", help="Points for a right answer.")]
Power = Annotated[float, Option("--power", help="Points for a right answer before the power mark.")]
Neg = Annotated[float, Option("--neg", max=0, help="Points for a wrong answer before the end.")]


@with_filters()
def train(
    files: Files,
    out: OutFolder,
    model: Annotated[
        str | None,
        Option(
            help="ensemble, retrieval, bow, bow-dt, dt-rnn, tree-lstm, tree-lstm-rel or tree-lstm-tensor.",
            show_default="ensemble, or retrieval past 10,000 questions",
        ),
    ] = None,
    overwrite: Overwrite = False,
    dev: DevFiles = None,
    recipe: RecipeName = None,
    vectors: VectorsFile = None,
    notes: NotesFiles = None,
    games: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Recorded games, to fit the buzzer against.")
    ] = None,
    correct: Correct = 10,
    power: Power = 15,
    neg: Neg = -5,
    parser: ParserName = None,
    seed: Seed = 0,
    device: Device = "cpu",
    *,
    filters: Filters,
) -> None:
    """Train a tossup model."""
    quizmind.train(
        files,
        model,
        out=out,
        overwrite=overwrite,
        dev=dev,
        filters=filters,
        recipe=recipe,
        vectors=vectors,
        notes=notes or (),
        games=games,
        rules=quizmind.Rules(correct, power, neg),
        parser=parser,
        seed=seed,
        device=device,
    )
    progress.say(f"Saved the model in {out}")


def ask(
    folder: ModelFolder,
    text: Annotated[str, Argument(help="A tossup, as far as it has been read, or a bonus part.")],
    top: Annotated[int, Option(min=1, help="How many guesses to show.")] = 5,
    explain: Annotated[
        Path | None,
        Option(metavar="FILE", help="Draw the parse trees, coloured by score: .png, .svg or .pdf."),
    ] = None,
    answer: Annotated[
        str | None, Option(help="The answer to draw for.", show_default="the best guess")
    ] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
    parser: ParserName = None,
    device: Device = "cpu",
) -> None:
    """Show a model's top guesses, with their evidence."""
    if not text.strip():
        raise quizmind.QuizmindError("the question is empty. Give some clues in quotation marks.")
    if answer is not None and not explain:
        raise quizmind.QuizmindError("--answer chooses what to draw. Add --explain FILE.")
    if explain:
        check_picture(explain, Outputs(overwrite=overwrite))
    model = quizmind.load(folder, parser=parser, device=device)
    [guesses] = model.guess([text], top, evidence=True)
    if explain:
        name = quizmind.explain(model, text, explain, answer, overwrite=overwrite)
        progress.say(f"Saved the scores for {name} in {explain}")
    if as_json:
        show_json([asdict(guess) for guess in guesses])
        return
    show_table(
        ["Answer", "Probability", "Because of"],
        [(guess.answer, f"{guess.probability:.1%}", ", ".join(guess.words)) for guess in guesses],
    )
    if guesses[0].clues:
        show(f"\nThe nearest past clues for {guesses[0].answer}:")
    for clue in guesses[0].clues:
        show(f"  {clue.text}" + f" ({clue.source})" * bool(clue.source))


@with_filters()
def evaluate(
    folder: ModelFolder,
    files: Files,
    as_json: AsJson = False,
    parser: ParserName = None,
    device: Device = "cpu",
    *,
    filters: Filters,
) -> None:
    """Measure a model's accuracy after each sentence of some tossups, and on bonus parts."""
    model = quizmind.load(folder, parser=parser, device=device)
    evaluation = quizmind.evaluate(model, files, filters=filters)
    if as_json:
        show_json(evaluation.as_json())
    else:
        show_evaluation(evaluation)


@with_filters()
def replay(
    folder: ModelFolder,
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Tossups with players' buzzes.")],
    as_json: AsJson = False,
    plot: Annotated[
        Path | None,
        Option(metavar="FILE", help="Draw its buzzes and the players': .png, .svg or .pdf."),
    ] = None,
    overwrite: Overwrite = False,
    level: Annotated[str, Option(help="novice, club, varsity or full.")] = "full",
    correct: Correct = 10,
    power: Power = 15,
    neg: Neg = -5,
    parser: ParserName = None,
    device: Device = "cpu",
    *,
    filters: Filters,
) -> None:
    """Play recorded games, against both teams of each room at once."""
    if plot:
        check_picture(plot, Outputs(files, overwrite=overwrite))
    model = quizmind.load(folder, parser=parser, device=device)
    result = quizmind.replay(
        model, files, quizmind.Rules(correct, power, neg), level, filters=filters
    )
    report = result.as_json()
    if as_json:
        show_json(report)
    else:
        rows = [("All", report), ("All, judged strictly", report["strict"])]
        rows += [*report["sets"].items(), *report["categories"].items()]
        show_table(
            ["", "Tossups", "Won", "Negs", "Points a tossup", "Right at the end", "Best possible"],
            [
                (
                    name,
                    row["tossups"],
                    f"{row['share_won']:.1%}",
                    f"{row['negs']:.1%}",
                    f"{row['points']:.2f}",
                    f"{row['accuracy_at_end']:.1%}",
                    f"{row['best_share']:.1%}",
                )
                for name, row in rows
            ],
        )
        show(f"Seen in training: {result.seen_in_training:,}")
    if plot:
        from quizmind.tossups.replay_plot import plot_replay

        plot_replay(result, plot)


@with_filters()
def check(
    folder: ModelFolder,
    files: Files,
    as_json: AsJson = False,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write the report as a page.")] = None,
    overwrite: Overwrite = False,
    parser: ParserName = None,
    device: Device = "cpu",
    *,
    filters: Filters,
) -> None:
    """Check a packet's tossups: where the model buzzes, stock clues, clue order and repeats."""
    from quizmind.tossups import check_report

    if html:
        Outputs(files, model_inputs(folder), overwrite=overwrite).check(html)
    model = quizmind.load(folder, parser=parser, device=device)
    results = quizmind.check(model, files, filters=filters)
    if html:
        page = check_report.as_html(results, ", ".join(file.name for file in files))
        write_bytes(html, page.encode(errors="replace"))
        progress.say(f"Saved the report in {html}")
    if as_json:
        show_json([asdict(r) | {"trace": [step._asdict() for step in r.trace]} for r in results])
    elif not html:
        show(check_report.as_text(results))


def show_evaluation(evaluation: "Evaluation") -> None:
    from quizmind.tossups.metrics import LABELS

    parts = sum(map(len, evaluation.bonuses))
    show(
        f"{evaluation.model} on {len(evaluation.right):,} tossups"
        + f" and {parts:,} bonus parts" * bool(parts)
    )
    rows = [(LABELS[name], figure.percent()) for name, figure in evaluation.accuracy.items()]
    show_table(["Measure", "% (95% interval)"], rows)
    show(f"Answer unseen in training, so counted as wrong: {evaluation.unseen_answers:,}")
    show(f"Question seen in training: {evaluation.seen_in_training:,}")
