"""How questions went for a player, and their sums."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from quizmind.questions import Tossup


class Finished(NamedTuple):
    """How a tossup went for the player."""

    words: int
    buzz_word: int | None
    given: str | None
    won: bool
    points: float
    heard: int | None = None  # the words read before somebody was right


class AnsweredPart(NamedTuple):
    """How a bonus part went for the player's side."""

    part: int  # from 0
    given: str
    won: bool
    points: float


class PlayedPart(NamedTuple):
    text: str
    answer: str
    category: str
    given: str
    won: bool
    points: float


class Played(NamedTuple):
    tossup: Tossup
    finished: Finished
    day: str  # local, as in "2025-03-14"


def totals(played: Sequence[Played]) -> dict[str, Any]:
    """``heard`` is the mean share of the question that the player's right buzzes needed."""
    results = [each.finished for each in played]
    depths = [
        result.buzz_word / result.words for result in results if result.won and result.buzz_word
    ]
    return {
        "tossups": len(results),
        "won": sum(result.won for result in results),
        "negs": sum(result.points < 0 for result in results),
        "points": sum(result.points for result in results),
        "heard": sum(depths) / len(depths) if depths else None,
    }


def bonus_totals(parts: Sequence[PlayedPart], category: str | None = None) -> dict[str, Any]:
    own = [part for part in parts if category in (None, part.category.partition(" - ")[0])]
    return {
        "bonus_parts": len(own),
        "bonus_parts_won": sum(part.won for part in own),
        "bonus_points": sum(part.points for part in own),
    }


def split_by(played: Sequence[Played], field: str) -> dict[str, list[Played]]:
    groups = defaultdict(list)
    for each in played:
        # "Painting - 1945+" is too narrow to have results of its own.
        groups[getattr(each.tossup, field).partition(" - ")[0]].append(each)
    return dict(sorted(groups.items()))
