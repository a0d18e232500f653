"""The slow work behind a question, done in threads so that no room waits for it."""

import threading
from contextlib import suppress
from functools import lru_cache

from quizmind.answers.judging import judge
from quizmind.answers.names import Mention
from quizmind.errors import QuizmindError
from quizmind.game.bonus import BonusRound, clues_of_bonus
from quizmind.game.match import AnyRound
from quizmind.game.opponent import Opponent, Thought
from quizmind.game.room import Room
from quizmind.game.seats import OPPONENT
from quizmind.questions import Bonus, Tossup
from quizmind.tossups.trained import Model


class Remembered:
    """A model for the judge, which has looked each question's answer up before anybody buzzes."""

    def __init__(self, model: Model) -> None:
        self.answers, self._identify = model.answers, lru_cache(maxsize=64)(model.identify)

    def identify(self, mention: Mention) -> int:
        return self._identify(mention)


class Thinking:
    def __init__(self, room: Room, opponent: Opponent | None) -> None:
        self._room, self._opponent = room, opponent
        self._thoughts: dict[Tossup | Bonus, Thought] = {}
        self.problem = ""  # with the opponent, for the host

    def about(self, current: AnyRound) -> Thought:
        return self._thoughts.get(current.question) or Thought()

    def keep_up(self) -> None:
        """Start on what is being asked, and drop what is over."""
        current, wanted = self._room.round, []
        if current and not (current.is_done and isinstance(current, BonusRound)):
            wanted.append(current.question)
        # Users' own guessers may be slow, or paid for by the call, so they don't think ahead.
        is_quick = not self._opponent or isinstance(self._opponent.guesser, Model)
        if current and self._room.match and is_quick:
            wanted += self._room.match.tossups[:1]
        for question in self._thoughts.keys() - wanted:
            self._thoughts.pop(question).is_wanted = False
        for question in wanted:
            if question not in self._thoughts:
                thought = self._thoughts[question] = Thought()
                threading.Thread(target=self._think, args=[question, thought], daemon=True).start()

    def stop(self) -> None:
        while self._thoughts:
            self._thoughts.popitem()[1].is_wanted = False

    def _think(self, question: Tossup | Bonus, thought: Thought) -> None:
        def words_read() -> int:
            current = self._room.round
            return current.reading.read if current and current.question == question else 0

        current = self._room.round
        is_others = (
            isinstance(current, BonusRound) and current.side != OPPONENT and not current.bounces
        )
        self._ready_the_judge(question)
        if self._opponent and not (isinstance(question, Bonus) and is_others):
            try:
                self._opponent.think(question, thought, words_read)
                self.problem = ""
            except QuizmindError as error:
                self.problem = f"The opponent failed on a question: {error}"

    def _ready_the_judge(self, question: Tossup | Bonus) -> None:
        if isinstance(question, Tossup):
            mentions = [Mention.of(question)]
        else:
            mentions = [clue.mention for clue in clues_of_bonus(question)]
        for line, _, text in mentions:
            with suppress(QuizmindError):
                judge(line, "anything", question=text, model=self._room.table.knowledge)
