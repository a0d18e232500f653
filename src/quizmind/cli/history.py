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
    more_imports: Annotated[list[Path] | None, Argument(hidden=True, metavar="")] = None,
    imports: Annotated[
        list[Path] | None,
        Option(
            "--import",
            metavar="FILE...",
            help="MODAQ's .qbj files and their packets, or folders of them.",
        ),
    ] = None,
    team: Annotated[
        list[str] | None,
        Option(
            metavar="NAME", help="Import or show only this team. It may be given several times."
        ),
    ] = None,
    date: Annotated[
        datetime | None,
        Option(
            formats=["%Y-%m-%d"],
            help="When the imported games were played.",
            show_default="each file's date",
        ),
    ] = None,
    strangers: Annotated[
        bool,
        Option(
            "--strangers",
            help="Take nobody on a newly imported team for a player who is here already.",
        ),
    ] = False,
    games: Annotated[bool, Option("--games", help="List the imported games.")] = False,
    remove_game: Annotated[
        int | None, Option(metavar="N", help="Take back the game with this number.")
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

    if (more_imports or date) and not imports:
        raise QuizmindError(
            "files and --date are for importing games. Put --import before the files."
        )
    if rename is not None and not player:
        raise QuizmindError("--rename needs to know whom. Add --player NAME.")
    if imports:
        read, day = read_games([*imports, *(more_imports or ())]), date.date() if date else None
        progress.say(
            str(
                import_games(
                    History(history or default_history()), read, team or (), day, strangers
                )
            )
        )
    opened = opened_history(history, player) or History(default_history())
    if rename is not None:
        with opened.roster() as roster:
            player = roster.rename(opened.player.name, rename)
    with opened.games() as saved:
        if remove_game is not None:
            progress.say(f"Removed {saved.remove(remove_game).name}")
        listed = saved.listed()
    if games and as_json:
        show_json([game._asdict() for game in listed])
    elif games:
        rows = [
            (number, day, name, ", ".join(teams), ", ".join(others))
            for number, name, day, teams, others in listed
        ]
        show_table(["Game", "Day", "File", "Teams", "Not imported"], rows)
    else:
        _show_report(team_report(opened, player=player, teams=team or ()), as_json)


def _show_report(report: dict[str, Any], as_json: bool) -> None:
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


def _bonus_parts(row: dict[str, Any]) -> str:
    return f"{row['bonus_parts_won']} of {row['bonus_parts']}" if row.get("bonus_parts") else ""


def _show_player(player: dict[str, Any]) -> None:
    rows = [("All", player)]
    for row in player["categories"]:
        rows.append((row["category"] or "No category", row))
        rows += [(f"  {part['subcategory']}", part) for part in row["subcategories"]]
    show_table(
        [player["name"], *_HEADER, "To gain", "Bonus parts"],
        [[name, *_cells(row), row["to_gain"], _bonus_parts(row)] for name, row in rows],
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
    if not any(row["category"] for player in report["players"] for row in player["categories"]):
        show(
            "These tossups have no categories. A packet gives them in tags, such as <Science - Biology>."
        )
    elif len(report["uncovered_by_team"]) > 1:
        for team, categories in report["uncovered_by_team"].items():
            show(
                f"Nobody on {team} covers: {', '.join(categories)}"
                if categories
                else f"{team} covers every category"
            )
    elif report["uncovered"]:
        show(f"Nobody covers: {', '.join(report['uncovered'])}")
