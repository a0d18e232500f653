"""Training, asking and evaluating tossup models."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import quizmind
from quizmind.cli.options import GUESSER, Files, ModelFolder, OutFolder, with_options
from quizmind.cli.output import prints_to_stderr, show, show_json, show_table
from quizmind.runtime import progress
from quizmind.runtime.outputs import Outputs
from quizmind.runtime.pictures import check_picture

if TYPE_CHECKING:
    from quizmind.tossups.metrics import Evaluation


AnyGuesser = Annotated[str, Argument(metavar="GUESSER", help=GUESSER)]

_MEASURING = "as_json predictions overwrite dev threshold parser reader device rules filters"
_REPLAY_COLUMNS = {
    "tossups": ("Tossups", ","),
    "share_won": ("Won", ".1%"),
    "negs": ("Negs", ".1%"),
    "points": ("Points a tossup", ".2f"),
    "accuracy_at_end": ("Right at the end", ".1%"),
    "best_share": ("Best possible", ".1%"),
}


@with_options(
    "overwrite dev recipe vectors notes games parser reader seed device rules filters",
    without="bonus",
)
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
    library: Annotated[
        bool, Option(help="Keep the whole questions, for search, answers and cards.")
    ] = True,
    **options: Any,
) -> None:
    """Train a tossup model."""
    quizmind.train(files, model, out=out, library=library, **options)
    progress.say(f"Saved the model in {out}")


@with_options("overwrite as_json parser reader device")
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
    *,
    overwrite: bool,
    as_json: bool,
    **runtime: Any,
) -> None:
    """Show a model's top guesses, with their evidence."""
    if not text.strip():
        raise quizmind.QuizmindError("the question is empty. Give some clues in quotation marks.")
    if answer is not None and not explain:
        raise quizmind.QuizmindError("--answer chooses what to draw. Add --explain FILE.")
    if explain:
        check_picture(explain, Outputs(overwrite=overwrite))
    model = quizmind.load(folder, **runtime)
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
    if guesses[0].from_reader:
        show(f"\nThe reader wrote {guesses[0].answer}. The nearest of its past clues:")
    elif guesses[0].clues:
        show(f"\nThe nearest past clues for {guesses[0].answer}:")
    for clue in guesses[0].clues:
        show(f"  {clue.cited}")


@with_options(_MEASURING)
def evaluate(guesser: AnyGuesser, files: Files, *, as_json: bool, **options: Any) -> None:
    """Measure a guesser's accuracy after each sentence of some tossups, and on bonus parts."""
    with prints_to_stderr():
        evaluation = quizmind.evaluate(guesser, files, **options)
    if as_json:
        show_json(evaluation.as_json())
    else:
        show_evaluation(evaluation)


@with_options(_MEASURING, without="bonus")
def replay(
    guesser: AnyGuesser,
    files: Annotated[
        list[Path],
        Argument(
            metavar="FILE...",
            help="Tossups with players' buzzes, or MODAQ's .qbj files and their packets.",
        ),
    ],
    plot: Annotated[
        Path | None,
        Option(metavar="FILE", help="Draw its buzzes and the players': .png, .svg or .pdf."),
    ] = None,
    level: Annotated[str, Option(help="novice, club, varsity or full.")] = "full",
    *,
    as_json: bool,
    **options: Any,
) -> None:
    """Play recorded games, against both teams of each room at once."""
    if plot:
        check_picture(plot, Outputs(files, overwrite=options["overwrite"]))
    with prints_to_stderr():
        result = quizmind.replay(guesser, files, level=level, **options)
    if as_json:
        show_json(result.as_json())
    else:
        _show_replay(result.as_json())
    if plot:
        from quizmind.tossups.replay_plot import plot_replay

        plot_replay(result, plot)


def show_evaluation(evaluation: "Evaluation") -> None:
    from quizmind.tossups.metrics import LABELS

    counts = evaluation.counts
    parts = f" and {counts['bonus_parts']:,} bonus parts" if evaluation.bonuses else ""
    show(f"{evaluation.model} on {counts['questions']:,} tossups{parts}")
    rows = [(LABELS[name], figure.percent()) for name, figure in evaluation.accuracy.items()]
    show_table(["Measure", "% (95% interval)"], rows)
    if counts["unseen_answers"]:
        show(f"Missed, with an answer unseen in training: {counts['unseen_answers']:,}")
    if counts["seen_in_training"]:
        show(f"Question seen in training: {counts['seen_in_training']:,}")


def _show_replay(report: dict[str, Any]) -> None:
    groups = [("All", report), ("All, judged strictly", report["strict"])]
    groups += [*report["sets"].items(), *report["categories"].items()]
    rows = []
    for name, group in groups:
        rows.append([name, *(f"{group[key]:{form}}" for key, (_, form) in _REPLAY_COLUMNS.items())])
    show_table(["", *(title for title, _ in _REPLAY_COLUMNS.values())], rows)
    if report["seen_in_training"]:
        show(f"Seen in training: {report['seen_in_training']:,}")
    for game in report["games"]:
        _show_room(game)


def _show_room(game: dict[str, Any]) -> None:
    model = game["model"]
    rows = [
        (name, team["won"], team["points"], team["kept"]) for name, team in game["teams"].items()
    ]
    show()
    show_table([game["game"], "Tossups won", "Tossup points", "Won before the model"], rows)
    won = progress.counted(model["won"], "tossup")
    which = f" ({', '.join(map(str, model['tossups']))})" if model["won"] else ""
    show(f"The model would have won {won}{which}, for {model['points']:g} points after negs.")
