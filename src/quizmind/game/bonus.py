"""A bonus in play."""

import re
from itertools import pairwise
from typing import NamedTuple

from quizmind.answers.names import Mention
from quizmind.game.reading import Reading
from quizmind.game.rounds import BREATH, OPPONENTS_PAUSE, Attempt, Round, Table
from quizmind.game.seats import OPPONENT, Seat, Side
from quizmind.game.tossup import TossupRound
from quizmind.questions import Bonus, BonusPart
from quizmind.rules.read_aloud import ReadAloud
from quizmind.text.markup import Styled

_BETWEEN_PARTS = 2.0  # seconds, in which a teammate's late answer does no harm
_VALUE = re.compile(r"[(\[](\d{1,2})[)\]] ?")


class Clue(NamedTuple):
    """What is read before one answer: a whole part or, in a "30-20-10", a third of it."""

    part: int
    share: float  # of the part's value
    words: list[Styled]
    mention: Mention  # its text is all that has been read of the part


def clues_of_bonus(bonus: Bonus) -> list[Clue]:
    clues = []
    for number, part in enumerate(bonus.parts):
        heard = (
            "" if number else ReadAloud(bonus.leadin).text
        )  # it often describes the first answer
        for share, text in _falling_clues(part):
            aloud = ReadAloud(text)
            heard = f"{heard} {aloud.text}".strip()
            clues.append(Clue(number, share, aloud.styled_words, Mention(part.answer, "", heard)))
    return clues


def _falling_clues(part: BonusPart) -> list[tuple[float, str]]:
    """As in "(30) It cries. (20) It coats cans. (10) It is Sn." """
    before, *pieces = _VALUE.split(part.text)
    values = list(map(int, pieces[::2]))
    if before or len(values) < 2 or any(first <= second for first, second in pairwise(values)):
        return [(1, part.text)]
    return [(value / values[0], text) for value, text in zip(values, pieces[1::2], strict=True)]


class BonusRound(Round):
    def __init__(
        self, table: Table, bonus: Bonus, tossup: TossupRound, side: Side, now: float
    ) -> None:
        self.question, self.tossup, self.side = bonus, tossup, side
        self.clues = clues_of_bonus(bonus)
        leadin = [word for word in ReadAloud(bonus.leadin).styled_words if word.text]
        super().__init__(table, Reading(leadin), now)
        self.bounces = table.settings.bounces
        self.starts: dict[int, int] = {}  # of each clue that has begun, in the reading
        self.settled = 0  # parts
        self._begin(0, now)

    @property
    def counts(self) -> bool:
        """Not once an overruling has taken its tossup away from the side."""
        return self.tossup.winner is not None and self.tossup.winner.side == self.side

    @property
    def clue(self) -> int:
        return max(self.starts)

    def value(self, clue: int) -> float:
        part, share, *_ = self.clues[clue]
        return round(share * self.rules.part_value(self.question.parts[part]), 2)

    def attempts_at(self, part: int) -> list[Attempt]:
        return [attempt for attempt in self.attempts if self.clues[attempt.at].part == part]

    def step(self, now: float) -> None:
        if not self.answering:
            later = range(self.clue + 1, len(self.clues))
            self._begin(next(at for at in later if self.clues[at].part >= self.settled), now)
        elif self.reading.is_over:
            self._rule(None, False, now)
        elif self.reading.is_at_end:
            self.reading.finish()
            self._give_time(now)
        else:
            self._wait(self.reading.advance(self.table.settings), now)

    def answer(self, seat: Seat, given: str, now: float) -> None:
        mention = self.clues[self.clue].mention
        right = self._judge(seat, given, mention, mention.text)
        if right is not None:
            self._rule(seat, right, now)
        elif self.reading.is_over:
            self._give_time(now)

    def overruled(self, attempt: Attempt, now: float) -> None:
        if attempt.right and not self.is_done and self.clues[attempt.at].part == self.settled:
            self._settle(now)

    def points(self, attempt: Attempt) -> float:
        rights = (each for each in self.attempts_at(self.clues[attempt.at].part) if each.right)
        return self.value(attempt.at) if self.counts and attempt is next(rights, None) else 0

    def _begin(self, clue: int, now: float) -> None:
        self.starts[clue] = len(self.reading.words)
        self.reading.extend(self.clues[clue].words)
        self._open_turn(self.side, None)
        self._wait(0 if clue else BREATH, now)

    def _give_time(self, now: float) -> None:
        if self.answering and self.answering.side == OPPONENT:
            self._wait(OPPONENTS_PAUSE, now)
        else:
            self._count_down(self.table.settings.bonus_seconds, now)

    def _rule(self, seat: Seat | None, right: bool, now: float) -> None:
        assert self.answering
        turn, side, clue = self.answering, self.answering.side, self.clue
        self.attempts.append(Attempt(side, seat, turn.said, right, clue, bool(turn.prompts)))
        self.reading.finish()
        has_another_clue = any(each.part == self.settled for each in self.clues[clue + 1 :])
        if right:
            self._settle(now)
        elif has_another_clue:
            self.answering = None
            self._wait(_BETWEEN_PARTS, now)
        elif self.bounces and side == self.side and (other := self._next_side()) is not None:
            self._open_turn(other, None)
            self._give_time(now)
        else:
            self._settle(now)

    def _next_side(self) -> Side | None:
        sides = self.table.seats.sides()
        at = sides.index(self.side) if self.side in sides else -1
        others = [*sides[at + 1 :], *sides[: max(at, 0)]]
        return next((s for s in others if not (s == OPPONENT and self.opponent_sits_out)), None)

    def _settle(self, now: float) -> None:
        self.settled += 1
        self.reading.finish()
        self._stop()
        if self.settled < len(self.question.parts):
            self._wait(_BETWEEN_PARTS, now)
