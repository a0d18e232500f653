"""Playing recorded games: the model against both teams in each room, word by word."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from quizmind.answers.guesses import is_exact, rule_on_guess
from quizmind.answers.names import Mention
from quizmind.answers.ruling import Verdict
from quizmind.data.filters import Filters
from quizmind.data.folds import Sources
from quizmind.data.games import Game, recorded_games
from quizmind.formats.predictions import Row, planned, save
from quizmind.questions import Tossup
from quizmind.rules.read_aloud import ReadAloud
from quizmind.rules.scoring import Rules
from quizmind.runtime import progress
from quizmind.runtime.places import Source
from quizmind.runtime.store import model_files
from quizmind.statistics import pooled, share
from quizmind.tossups.guesser import Decision, Guesser
from quizmind.tossups.levels import Level, level_named
from quizmind.tossups.metrics import Ruled
from quizmind.tossups.outside.guessers import AnyGuesser, opened
from quizmind.tossups.outside.threshold import dev_tossups, with_threshold


@dataclass(frozen=True)
class Played:
    """One tossup. Its lists have an entry for each word that is read aloud."""

    tossup: Tossup
    reading: ReadAloud
    decisions: Sequence[Decision]
    verdicts: Sequence[Verdict]
    is_seen: bool = False  # in training

    @classmethod
    def of(cls, tossup: Tossup, guesser: Guesser, level: Level) -> "Played":
        reading, mention = ReadAloud(tossup.text), Mention.of(tossup)
        decisions = level.apply(guesser.decide(reading.prefixes))
        verdicts = [
            rule_on_guess(mention, decision.answer, reading.heard_with_mark(words))
            for words, decision in enumerate(decisions, 1)
        ]
        return cls(tossup, reading, decisions, verdicts, guesser.trained_on(tossup.text))

    @cached_property
    def strictly(self) -> "Played":
        """The same, needing the underlined words letter for letter."""
        exact = cache(partial(is_exact, Mention.of(self.tossup)))
        verdicts: list[Verdict] = [
            "reject" if verdict == "accept" and not exact(decision.answer) else verdict
            for decision, verdict in zip(self.decisions, self.verdicts, strict=True)
        ]
        return replace(self, verdicts=verdicts)

    @cached_property
    def rooms(self) -> list[float]:
        return self.tossup.first_right_buzzes(self.reading.places[-1])

    @cached_property
    def buzz(self) -> int:
        """Where it answers: at its first buzz, or else at the end."""
        buzzes = (at for at, decision in enumerate(self.decisions) if decision.buzz)
        return next(buzzes, len(self.decisions) - 1)

    @property
    def first_right(self) -> int | None:
        return self.verdicts.index("accept") if "accept" in self.verdicts else None

    @property
    def neg(self) -> bool:
        return not self.is_right(self.buzz) and self.buzz < len(self.decisions) - 1

    def is_right(self, at: int) -> bool:
        return self.verdicts[at] == "accept"

    def won(self, at: int | None) -> int:
        """How many rooms an answer here would win. Ties go to the room."""
        if at is None or not self.is_right(at):
            return 0
        return sum(self.reading.places[at] < room for room in self.rooms)

    def points(self, at: int, rules: Rules) -> float:
        """Averaged over the rooms. A neg counts once, whatever the rooms did."""
        points = rules.points(self.reading.marks, at + 1, right=self.is_right(at))
        return points * self.won(at) / len(self.rooms) if self.is_right(at) else points

    def rows(self, rules: Rules) -> Iterator[Row]:
        for at, word in enumerate(self.reading.words):
            ruled = Ruled(word, self.decisions[at], self.verdicts[at])
            yield ruled.as_row("word", self.reading.places[at], self.points(at, rules)) | {
                "word": word,
                "answers_here": at == self.buzz,
                "won": self.won(at),
                "rooms": len(self.rooms),
                "strict": self.strictly.is_right(at),
                "seen": self.is_seen,
            }


@dataclass(frozen=True)
class Replay:
    """What ``replay`` returns. ``as_json()`` is what ``replay --json`` prints."""

    played: list[Played]
    rules: Rules
    threshold: float | None  # the confidence that it buzzed at, if one was used
    games: Sequence[Game] = ()  # those that came from MODAQ

    def as_json(self) -> dict[str, Any]:
        def grouped(played: list[Played], attribute: str) -> dict[str, dict[str, Any]]:
            groups = defaultdict(list)
            for each in played:
                groups[getattr(each.tossup, attribute) or "(none)"].append(each)
            return {name: summary(groups[name], self.rules) for name in sorted(groups)}

        by_question = {(each.tossup.text, each.tossup.answer): each for each in self.played}
        strictly = [each.strictly for each in self.played]
        return {
            **summary(self.played, self.rules),
            "seen_in_training": sum(each.is_seen for each in self.played),
            "threshold": self.threshold,
            "sets": grouped(self.played, "set"),
            "categories": grouped(self.played, "category"),
            "strict": summary(strictly, self.rules) | {"sets": grouped(strictly, "set")},
            "games": [_in_room(game, by_question, self.rules) for game in self.games],
        }


def _in_room(
    game: Game, by_question: dict[tuple[str, str], Played], rules: Rules
) -> dict[str, Any]:
    """Each team's tossups as played, and what the model would have taken from them as a third side."""
    teams = {team: {"won": 0, "points": 0, "kept": 0} for team in game.teams}
    taken, points = [], 0.0
    for heard in game.tossups:
        if not (played := by_question.get((heard.tossup.text, heard.tossup.answer))):
            continue  # the filters left it out
        here = replace(played, tossup=replace(played.tossup, rooms=(heard.room,)))
        if here.reading.places[here.buzz] < here.rooms[0]:  # or a player had ended it by then
            points += here.points(here.buzz, rules)
        if is_taken := bool(here.won(here.buzz)):
            taken.append(heard.number)
        for seat, buzz in heard.buzzes:
            teams[seat.team]["points"] += buzz.points
            if buzz.points > 0:
                teams[seat.team]["won"] += 1
                teams[seat.team]["kept"] += 0 if is_taken else 1
    return {
        "game": game.name,
        "teams": teams,
        "model": {"won": len(taken), "points": points, "tossups": taken},
    }


def summary(played: Sequence[Played], rules: Rules) -> dict[str, Any]:
    rooms = [len(each.rooms) for each in played]
    won = pooled([each.won(each.buzz) for each in played], rooms)
    at_end = share([each.is_right(-1) for each in played])
    return {
        "tossups": len(played),
        "share_won": won.value,
        "negs": float(np.mean([each.neg for each in played])),
        "points": float(np.mean([each.points(each.buzz, rules) for each in played])),
        "accuracy_at_end": at_end.value,
        "best_share": sum(each.won(each.first_right) for each in played) / sum(rooms),
        "intervals": {"share_won": won[1:], "accuracy_at_end": at_end[1:]},
    }


def replay(
    model: AnyGuesser,
    games: Sources,
    rules: Rules | None = None,
    level: str = "full",
    *,
    filters: Filters | None = None,
    dev: Sources | None = None,
    threshold: float | None = None,
    predictions: Source | None = None,
    overwrite: bool = False,
    parser: str | None = None,
    reader: str | None = None,
    device: str = "cpu",
) -> Replay:
    """Play recorded games word by word, against both teams of each room at once.

    Args:
        model, filters, threshold, predictions, overwrite, parser, reader, device: As for ``evaluate``.
        games: Tossups with players' buzzes, or MODAQ's .qbj files with their packets.
        rules: The points of the game.
        level: "novice", "club", "varsity" or "full".
        dev: Other tossups or games, to fit a threshold on.
    """
    rules, strength = rules or Rules(), level_named(level)
    output = planned(predictions, games, dev, model_files(model), overwrite=overwrite)
    tossups, rooms = recorded_games(games, filters)
    values = {buzz.points for game in rooms for heard in game.tossups for buzz in heard.room}
    if values & {15, 20} == {20} and rules.power == Rules.power:
        progress.warn("the players' powers are worth 20. Give --power 20 to score the model alike")
    held_out = dev_tossups(dev, tossups)
    with opened(model, output, parser=parser, reader=reader, device=device) as given:
        guesser, threshold = with_threshold(
            given, threshold, sample=tossups[0], dev=held_out, rules=rules
        )
        tracked = progress.track(tossups, "Playing", len(tossups))
        played = [Played.of(tossup, guesser, strength) for tossup in tracked]
        if output:
            save(output, [(each.tossup, each.rows(rules)) for each in played])
    return Replay(played, rules, threshold, rooms)
