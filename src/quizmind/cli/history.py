"""Players' results, and importing their real games."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from quizmind.cli.options import with_options
from quizmind.cli.output import show, show_json, show_table
from quizmind.errors import QuizmindError
from quizmind.runtime import progress

_HEADER = ["Tossups", "Won", "Negs", "Points", "Per 20", "Buzzed at"]


@with_options("as_json player history")
def history(
    more_files: Annotated[list[Path] | None, Argument(hidden=True, metavar="")] = None,
    files: Annotated[
        list[Path] | None,
        Option(
            "--import",
            metavar="FILE...",
            help="MODAQ's .qbj files and their packets, or folders of them.",
        ),
    ] = None,
    team: Annotated[
        str | None, Option(metavar="NAME", help="Import or show only this team's players.")
    ] = None,
    date: Annotated[
        datetime | None,
        Option(
            formats=["%Y-%m-%d"],
            help="When the imported games were played.",
            show_default="each file's date",
        ),
    ] = None,
    rename: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="A new name for --player. With another player's, the two become one.",
        ),
    ] = None,
    *,
    as_json: bool,
    player: str | None,
    history: Path | None,
) -> None:
    """Show players' results by category, or import their games."""
    from quizmind.coach.history import History, default_history, opened_history
    from quizmind.coach.importing import import_games
    from quizmind.coach.reports import team_report
    from quizmind.data.games import read_games

    if (more_files or date) and not files:
        raise QuizmindError(
            "files and --date are for importing games. Put --import before the files."
        )
    if files:
        games, noon = read_games([*files, *(more_files or ())]), date and date.replace(hour=12)
        progress.say(str(import_games(History(history or default_history()), games, team, noon)))
    opened = opened_history(history, player) or History(default_history())
    if rename is not None:
        with opened.roster() as roster:
            roster.rename(opened.player.name, rename)
        player = rename
    report = team_report(opened, player=player, team=team)
    if as_json:
        show_json(report)
    elif len(report["players"]) == 1:
        _show_player(report["players"][0])
    elif report["players"]:
        _show_team(report)
    else:
        show("Nobody has played yet. Play in `quizmind serve`, or give --import some games.")


def _cells(row: dict[str, Any]) -> list[object]:
    heard = "" if row["heard"] is None else f"{row['heard']:.0%}"
    return [
        row["tossups"],
        row["won"],
        row["negs"],
        f"{row['points']:g}",
        row["points_per_20"],
        heard,
    ]


def _show_player(player: dict[str, Any]) -> None:
    rows = [("All", player)]
    for row in player["categories"]:
        rows.append((row["category"] or "No category", row))
        rows += [(f"  {part['subcategory']}", part) for part in row["subcategories"]]
    show_table(
        [player["name"], *_HEADER, "To gain"],
        [[name, *_cells(row), row["to_gain"]] for name, row in rows],
    )
    if player["study"]:
        show(f"Study would gain most in: {', '.join(player['study'])}")


def _show_team(report: dict[str, Any]) -> None:
    rows = []
    for player in report["players"]:
        covered = [
            row["category"] for row in player["categories"] if row["covers"] and row["category"]
        ]
        rows.append(
            [player["name"], ", ".join(player["teams"]), *_cells(player), ", ".join(covered)]
        )
    show_table(["Player", "Team", *_HEADER, "Covers"], rows)
    if report["uncovered"]:
        show(f"Nobody covers: {', '.join(report['uncovered'])}")
