"""A player's results by subject and over time, and a team's side by side."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from quizmind.coach.history import History
from quizmind.coach.players import Player, name_key
from quizmind.coach.results import Played, PlayedPart, bonus_totals, split_by, totals
from quizmind.errors import QuizmindError

_GAME = 20  # tossups
_POINTS = 10
_MOST_PERIODS = 30
_COVERS = 0.25  # of a category's tossups won
_FEWEST_WON = 2


def team_report(
    history: History, *, player: str | None = None, teams: Sequence[str] = ()
) -> dict[str, Any]:
    """Everybody who has played, or some teams or one player. It is what `history --json` prints."""
    with history.roster() as roster:
        players = [roster.called(player)] if player else roster.players()
        present = sorted({name for each in roster.players() for name in each.teams})
    if lacking := [team for team in teams if name_key(team) not in map(name_key, present)]:
        remedy = (
            f"Choose among {', '.join(present)}." if present else "Teams come from imported games."
        )
        raise QuizmindError(f'there is no team "{lacking[0]}". {remedy}')
    shown = [team for team in present if not teams or name_key(team) in map(name_key, teams)]
    members = [each for each in players if not teams or set(each.teams) & set(shown)]
    histories = [history.of(each.name) for each in members]
    reports = [_player_report(own.player, own.played(), own.bonus_parts()) for own in histories]
    reports = [report for report in reports if report["tossups"] or player]
    sides = {team: [report for report in reports if team in report["teams"]] for team in shown}
    return {
        "players": reports,
        "uncovered": _uncovered(reports),
        "uncovered_by_team": {team: _uncovered(own) for team, own in sides.items() if own},
    }


def _uncovered(reports: Sequence[dict[str, Any]]) -> list[str]:
    rows = [row for report in reports for row in report["categories"] if row["category"]]
    return sorted(
        {row["category"] for row in rows} - {row["category"] for row in rows if row["covers"]}
    )


def _player_report(
    player: Player, played: Sequence[Played], bonus_parts: Sequence[PlayedPart]
) -> dict[str, Any]:
    periods = _periods(sorted({each.day for each in played}))

    def summary(own: Sequence[Played]) -> dict[str, Any]:
        by_period = defaultdict(list)
        for each in own:
            by_period[periods[each.day]].append(each)
        sums = _with_rate(own)
        lost = _POINTS * (sums["tossups"] - sums["won"]) - sum(
            min(each.finished.points, 0) for each in own
        )
        return sums | {
            "to_gain": round(_GAME * lost / max(len(played), 1), 1),
            "covers": sums["won"] >= max(_FEWEST_WON, _COVERS * sums["tossups"]),
            "over_time": [{"day": day, **_with_rate(by_period[day])} for day in sorted(by_period)],
        }

    categories = []
    for category, own in split_by(played, "category").items():
        parts = [
            {"subcategory": name, **summary(part)}
            for name, part in split_by(own, "subcategory").items()
            if name
        ]
        bonuses = bonus_totals(bonus_parts, category)
        categories.append({"category": category, **summary(own), **bonuses, "subcategories": parts})
    gaps = sorted(
        (row for row in categories if row["category"] and row["to_gain"]),
        key=lambda row: -row["to_gain"],
    )
    return {
        "name": player.name,
        "teams": player.teams,
        **summary(played),
        **bonus_totals(bonus_parts),
        "categories": categories,
        "study": [row["category"] for row in gaps[:3]],
    }


def _with_rate(played: Sequence[Played]) -> dict[str, Any]:
    sums = totals(played)
    return sums | {"points_per_20": round(_GAME * sums["points"] / max(sums["tossups"], 1), 1)}


def _periods(days: Sequence[str]) -> dict[str, str]:
    """The day that each is plotted under: itself, or in a long history its week's or month's first."""
    dates = [date.fromisoformat(day) for day in days]
    weeks = [day - timedelta(day.weekday()) for day in dates]
    if len(set(weeks)) > _MOST_PERIODS:
        dates = [day.replace(day=1) for day in dates]
    elif len(dates) > _MOST_PERIODS:
        dates = weeks
    return dict(zip(days, map(str, dates), strict=True))
