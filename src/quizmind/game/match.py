"""A run of tossups and bonuses, with the score."""

import uuid
from collections.abc import Iterator, Sequence

from quizmind.errors import QuizmindError
from quizmind.game.bonus import BonusRound
from quizmind.game.rounds import Attempt, Table
from quizmind.game.seats import Side
from quizmind.game.tossup import TossupRound
from quizmind.questions import Bonus, Tossup

AnyRound = TossupRound | BonusRound


class Match:
    """No score is stored: it is always the sum of the rulings as they now stand."""

    def __init__(
        self, table: Table, tossups: Sequence[Tossup], bonuses: Sequence[Bonus], now: float
    ) -> None:
        if not tossups:
            raise QuizmindError("No tossups fit that choice. Loosen a filter.")
        self.id, self._table = uuid.uuid4().hex, table
        self.tossups, self.bonuses = list(tossups), list(bonuses)  # still to come
        self.rounds: list[AnyRound] = []
        self.is_over = False
        self._begin_next(now)

    @property
    def round(self) -> AnyRound:
        return self.rounds[-1]

    @property
    def asked(self) -> list[TossupRound]:
        return [each for each in self.rounds if isinstance(each, TossupRound)]

    def bonuses_of(self, tossup: TossupRound) -> list[BonusRound]:
        """There is more than one if an overruling gave the tossup to another side."""
        return [r for r in self.rounds if isinstance(r, BonusRound) and r.tossup is tossup]

    def rulings(self) -> Iterator[tuple[Attempt, float]]:
        return (
            (attempt, each.points(attempt)) for each in self.rounds for attempt in each.attempts
        )

    def scores(self) -> dict[Side, float]:
        """A side whose players have all left is listed while it has points."""
        sides = self._table.seats.sides()
        scores: dict[Side, float] = dict.fromkeys(sides, 0)
        for attempt, points in self.rulings():
            scores[attempt.side] = round(scores.get(attempt.side, 0) + points, 2)
        return {side: score for side, score in scores.items() if score or side in sides}

    def move_on(self, now: float) -> None:
        self.round.skip()
        self._begin_next(now)

    def end(self) -> None:
        self.round.skip()
        self.is_over = True

    def overrule(self, number: int, at: int, right: bool, now: float) -> None:
        played = next((each for each in self.rounds if each.number == number), None)
        if not played or not 0 <= at < len(played.attempts):
            raise QuizmindError("There is no such ruling in this match.")
        attempt = played.attempts[at]
        if attempt.right == right:
            return
        attempt.right, attempt.is_overruled = right, not attempt.is_overruled
        if self.is_over:
            return
        if played is self.round:
            played.overruled(attempt, now)
            if isinstance(played, TossupRound) and not right:
                played.reopen(now)
        elif isinstance(self.round, BonusRound) and not self.round.counts:
            self.round.skip()

    def _begin_next(self, now: float) -> None:
        """A bonus that an overruling has earned is played at the next chance."""
        for tossup in self.asked if self.bonuses else ():
            if tossup.winner and not any(bonus.counts for bonus in self.bonuses_of(tossup)):
                bonus = self.bonuses.pop(0)
                self.rounds.append(BonusRound(self._table, bonus, tossup, tossup.winner.side, now))
                return
        if self.tossups:
            self.rounds.append(
                TossupRound(self._table, self.tossups.pop(0), len(self.asked) + 1, now)
            )
        else:
            self.is_over = True
