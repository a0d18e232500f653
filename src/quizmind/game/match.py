"""A run of tossups and bonuses, with the score."""

import random
import uuid
from collections.abc import Sequence

from quizmind.answers.judging import KnowsAnswers
from quizmind.coach.history import History
from quizmind.errors import QuizmindError
from quizmind.game.rounds import BonusRound, Opponent, Side, TossupRound
from quizmind.questions import Bonus, Tossup
from quizmind.rules.scoring import Rules

_LENGTH = 20  # tossups
_LOOKED_AT = 500


class Match:
    def __init__(
        self,
        tossups: Sequence[Tossup],
        bonuses: Sequence[Bonus],
        opponent: Opponent | None,
        history: History,
        rules: Rules,
        knowledge: KnowsAnswers | None = None,
    ) -> None:
        """``knowledge`` is a model for the judge to consult, even in a solo match."""
        if not tossups:
            raise QuizmindError("No tossups fit that choice. Pick another category or set.")
        self.id = uuid.uuid4().hex
        self.tossups, self.opponent, self.history = list(tossups), opponent, history
        self._bonuses, self._rules, self._knowledge = list(bonuses), rules, knowledge
        self._banked: dict[Side, float] = {"you": 0, "opponent": 0}
        self.number = 1  # of the tossup in play
        self.round: TossupRound | BonusRound = TossupRound(
            self.tossups[0], opponent, rules, knowledge
        )
        self.over = False

    def act(self, action: str, text: str = "", part: int | None = None) -> None:
        current = self.round
        if self.over:
            raise QuizmindError("The match is over. Start another.")
        if action == "answer":
            current.answer(text)
        elif action == "skip" or (action == "next" and current.done):
            self._move_on()
        elif isinstance(current, BonusRound):
            if action == "overrule":
                current.overrule(part)
        elif action == "word":
            current.read_word()
        elif action == "buzz":
            current.buzz()
        elif action == "overrule":
            current.overrule()
        elif action == "finish" and not current.done:
            current.finish()
        # Written before the reply goes out, so that nothing the player saw finish can be lost.
        if isinstance(current, TossupRound) and current.done and current is self.round:
            self.history.record(f"{self.id} {self.number}", current.question, current.result())

    def score(self, side: Side) -> float:
        return self._banked[side] + (0 if self.over else self.round.points(side))

    def _move_on(self) -> None:
        current = self.round
        if current.done or isinstance(current, BonusRound):  # a skipped tossup counts for nothing
            self._banked = {side: self.score(side) for side in self._banked}
        winner = current.winner if isinstance(current, TossupRound) else None
        opponent = self.opponent if winner == "opponent" else None
        fair = (bonus for bonus in self._bonuses if not (opponent and opponent.has_learned(bonus)))
        if winner and (bonus := next(fair, None)):
            self._bonuses.remove(bonus)
            self.round = BonusRound(bonus, opponent, self._rules, self._knowledge)
        elif self.number < len(self.tossups):
            self.round = TossupRound(
                self.tossups[self.number], self.opponent, self._rules, self._knowledge
            )
            self.number += 1
        else:
            self.over = True


def draw(tossups: Sequence[Tossup], opponent: Opponent | None) -> list[Tossup]:
    """A packet's worth at random, taking first those that the opponent can fairly play."""
    chosen = random.sample(tossups, min(len(tossups), _LOOKED_AT))
    if opponent:
        chosen.sort(key=opponent.has_learned)
    return chosen[:_LENGTH]
