"""A match's finished questions and their rulings, for the page and for a spreadsheet."""

from collections import Counter, defaultdict
from typing import Any

from quizmind.formats.documents.delimited import csv_bytes
from quizmind.game.answer_lines import main_answer
from quizmind.game.bonus import BonusRound
from quizmind.game.match import AnyRound, Match
from quizmind.game.seats import Seat, Seats, Side

_HEADER = [
    "tossup",
    "question",
    "answer",
    "category",
    "side",
    "player",
    "word",
    "given",
    "ruling",
    "points",
]


def ruling(played: AnyRound, number: int) -> dict[str, Any]:
    attempt = played.attempts[number]
    side = played.table.seats.name_of(attempt.side)
    return {
        "round": played.number,
        "attempt": number,
        "name": attempt.seat.name if attempt.seat else side,
        "side": side,
        "at": attempt.at,
        "given": attempt.given,
        "right": attempt.right,
        "is_overruled": attempt.is_overruled,
        "points": played.points(attempt),
    }


def scoresheet(match: Match, seats: Seats) -> dict[str, Any]:
    """A row for each tossup, with a cell for each side."""
    sides = _sides(match)
    totals: dict[Side, float] = defaultdict(float)
    rows = []
    for tossup in match.asked:
        if not tossup.is_done:
            continue
        cells: dict[Side, dict[str, Any]] = {side: {"tossup": [], "bonus": []} for side in sides}
        bonuses = [bonus for bonus in match.bonuses_of(tossup) if bonus.counts]
        counted: list[AnyRound] = [] if tossup.is_skipped else [tossup, *bonuses]
        for played in counted:
            for number, attempt in enumerate(played.attempts):
                cells[attempt.side]["tossup" if played is tossup else "bonus"].append(
                    ruling(played, number)
                )
                totals[attempt.side] += played.points(attempt)
        rows.append(
            {
                "place": tossup.place,
                "answer": None if tossup.is_skipped else main_answer(tossup.question.answer).text,
                "cells": [cell | {"total": round(totals[side], 2)} for side, cell in cells.items()],
            }
        )
    return {
        "sides": list(map(seats.name_of, sides)),
        "rows": rows,
        "players": _players(match, seats),
    }


def as_csv(match: Match, seats: Seats) -> bytes:
    """A row for each ruling, or each question that had none, and then each side's total."""
    rows: list[list[object]] = [list(_HEADER)]
    for tossup in match.asked:
        if tossup.is_skipped:
            rows.append([tossup.place, "tossup", "", "", "", "", "", "", "skipped", 0])
        elif tossup.is_done:
            rows += _rows(tossup, tossup.place)
        for bonus in match.bonuses_of(tossup):
            if bonus.is_done and bonus.counts:
                rows += _rows(bonus, tossup.place)
    for side in _sides(match):
        score = match.scores().get(side, 0)
        rows.append(["", "total", "", "", seats.name_of(side), "", "", "", "", _number(score)])
    return csv_bytes(rows)


def _sides(match: Match) -> list[Side]:
    """With those that have played, and since been left empty."""
    return list(dict.fromkeys([*match.scores(), *(attempt.side for attempt, _ in match.rulings())]))


def _rows(played: AnyRound, place: int) -> list[list[object]]:
    rows: list[list[object]] = []
    for number, attempt in enumerate(played.attempts):
        if isinstance(played, BonusRound):
            part = played.clues[attempt.at].part
            if part >= played.settled:
                continue
            question, line, word = (
                f"bonus part {part + 1}",
                played.question.parts[part].answer,
                None,
            )
        else:
            question, line, word = "tossup", played.question.answer, attempt.at
        shown = ruling(played, number)
        verdict = ("right" if attempt.right else "wrong") + (
            ", by the host" if attempt.is_overruled else ""
        )
        about = [place, question, main_answer(line).text, played.question.category]
        who = [shown["side"], attempt.seat.name if attempt.seat else ""]
        rows.append([*about, *who, word, attempt.given, verdict, _number(shown["points"])])
    if not rows and not isinstance(played, BonusRound):
        answer = main_answer(played.question.answer).text
        rows.append([place, "tossup", answer, played.question.category, "", "", "", "", "dead", 0])
    return rows


def _number(points: float) -> float:
    return int(points) if points == int(points) else points


def _players(match: Match, seats: Seats) -> list[dict[str, Any]]:
    """Tossups alone, as a player's line in a tournament's statistics is."""
    lines: dict[Seat, Counter[str]] = {seat: Counter() for seat in seats.players()}
    points: dict[Seat, float] = defaultdict(float)
    for tossup in match.asked:
        for attempt in tossup.attempts if tossup.is_revealed and not tossup.is_skipped else ():
            assert attempt.seat
            earned, line = tossup.points(attempt), lines.setdefault(attempt.seat, Counter())
            points[attempt.seat] += earned
            if attempt is tossup.winner:
                line["powers" if attempt.at <= tossup.aloud.marks.power else "gets"] += 1
            elif earned < 0:
                line["negs"] += 1
    return [
        {"name": seat.name, "team": seat.team, "points": round(points[seat], 2)}
        | {key: line[key] for key in ("powers", "gets", "negs")}
        for seat, line in sorted(lines.items(), key=lambda pair: -points[pair[0]])
    ]
