"""Playing recorded games: the model against both teams in each room, word by word."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from quizmind import progress
from quizmind.answers.judging import accepts, accepts_strictly
from quizmind.filters import Filters
from quizmind.formats import Sources
from quizmind.questions import Tossup
from quizmind.statistics import pooled, share
from quizmind.text.cleaning import POWER_MARK
from quizmind.text.markup import plain
from quizmind.tossups.buzzer import Rules
from quizmind.tossups.guesser import Decision, Guesser
from quizmind.tossups.levels import level_named
from quizmind.tossups.models import recorded_games

Ruling = Callable[[str, str, str], bool]  # of an answer line, an answer, and the text heard


@dataclass(frozen=True)
class Played:
    """One tossup. Positions count the words heard."""

    tossup: Tossup
    words: int
    buzz: int  # the last word, if the model never buzzed
    answer: str
    right: bool
    right_at_end: bool
    first_right: int | None  # where its guess was first right
    power: int  # the last word that earns a power

    @property
    def rooms(self) -> list[float]:
        return self.tossup.first_right_buzzes(self.words)

    @property
    def neg(self) -> bool:
        return not self.right and self.buzz < self.words

    def beats(self, position: int | None) -> int:
        """How many rooms a right buzz here would win. Ties go to the room."""
        return 0 if position is None else sum(position < room for room in self.rooms)

    @property
    def won(self) -> int:
        return self.beats(self.buzz) if self.right else 0

    def points(self, rules: Rules) -> float:
        """Averaged over the rooms. A neg counts once, whatever the rooms did."""
        value = rules.power if self.buzz <= self.power else rules.correct
        return rules.neg if self.neg else value * self.won / len(self.rooms)


@dataclass(frozen=True)
class Replay:
    played: list[Played]
    strictly: list[Played]  # the same, needing the underlined words letter for letter
    rules: Rules
    seen_in_training: int

    def as_json(self) -> dict[str, Any]:
        def grouped(played: list[Played], attribute: str) -> dict[str, dict[str, Any]]:
            groups = defaultdict(list)
            for each in played:
                groups[getattr(each.tossup, attribute) or "(none)"].append(each)
            return {name: summary(groups[name], self.rules) for name in sorted(groups)}

        return {
            **summary(self.played, self.rules),
            "seen_in_training": self.seen_in_training,
            "sets": grouped(self.played, "set"),
            "categories": grouped(self.played, "category"),
            "strict": summary(self.strictly, self.rules) | {"sets": grouped(self.strictly, "set")},
        }


def summary(played: Sequence[Played], rules: Rules) -> dict[str, Any]:
    rooms = [len(each.rooms) for each in played]
    won = pooled([each.won for each in played], rooms)
    at_end = share([each.right_at_end for each in played])
    return {
        "tossups": len(played),
        "share_won": won.value,
        "negs": float(np.mean([each.neg for each in played])),
        "points": float(np.mean([each.points(rules) for each in played])),
        "accuracy_at_end": at_end.value,
        "best_share": sum(each.beats(each.first_right) for each in played) / sum(rooms),
        "intervals": {"share_won": won[1:], "accuracy_at_end": at_end[1:]},
    }


def replay(
    model: Guesser,
    games: Sources,
    rules: Rules | None = None,
    level: str = "full",
    *,
    filters: Filters | None = None,
) -> Replay:
    strength = level_named(level)
    tossups = recorded_games(games, filters)
    played, strictly = [], []
    for tossup in progress.track(tossups, "Playing", len(tossups)):
        decisions = strength.apply(model.decide(word_prefixes(tossup)))
        played.append(play(tossup, decisions))
        strictly.append(play(tossup, decisions, accepts_strictly))
    return Replay(
        played, strictly, rules or Rules(), sum(model.trained_on(t.text) for t in tossups)
    )


def word_prefixes(tossup: Tossup) -> list[str]:
    words = plain(tossup.text).split() or [""]
    return [" ".join(words[:count]) for count in range(1, len(words) + 1)]


def play(tossup: Tossup, decisions: Sequence[Decision], ruling: Ruling = accepts) -> Played:
    """``decisions`` are the model's after each word."""
    prefixes = word_prefixes(tossup)
    # Directions like "until read" only ever matter for an answer that is right at one end or the other.
    at_ends = cache(
        lambda given: [ruling(tossup.answer, given, heard) for heard in ("", prefixes[-1])]
    )

    def is_right(count: int) -> bool:
        given = decisions[count - 1].answer
        early, late = at_ends(given)
        return early if early == late else ruling(tossup.answer, given, prefixes[count - 1])

    counts = range(1, len(prefixes) + 1)
    buzz = next((count for count in counts if decisions[count - 1].buzz), counts[-1])
    marks = [count for count, word in enumerate(prefixes[-1].split(), 1) if POWER_MARK.search(word)]
    return Played(
        tossup,
        len(prefixes),
        buzz,
        decisions[buzz - 1].answer,
        is_right(buzz),
        is_right(counts[-1]),
        next(filter(is_right, counts), None),
        marks[-1] if marks else 0,
    )
